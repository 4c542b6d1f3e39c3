// Bad arguments are refused with their cause, and leave the output alone.

#include "vector/operations.hpp"

namespace verglas::test {
namespace {

using VectorErrors = VectorLaws;
VERGLAS_ON_EACH_BACKEND(VectorErrors);

using Refusal = std::pair<std::string, std::function<void()>>;

void expect_refusals(const Placed& data, const std::vector<Refusal>& refusals) {
  for (const auto& [words, call] : refusals) EXPECT_TRUE(refuses(call, words)) << words;
  EXPECT_TRUE(data.unchanged());
}

TEST_P(VectorErrors, MismatchedLengthsAndOverlaps) {
  for_each_field([&](const VectorOperations& ops) {
    const Placed data{ctx(), ops.field, ops.field.uniform(12, 1)};
    const Array out = data->slice(0, 6);
    const Array in = data->slice(6, 6);
    const Array one = out.slice(0, 1);
    const Context& on = ctx();
    const std::string overlaps = "the output overlaps";
    expect_refusals(
        data,
        {{"add: b has 5 elements and the output 6",
          [&] { ops.combine(on, Sign::plus, {in}, {in.slice(0, 5)}, out); }},
         {"divide: a has 1 elements", [&] { ops.combine(on, Sign::over, {in.slice(0, 1)}, {in}, out); }},
         {"has 6 elements, not 1", [&] { ops.accumulate(on, {in, Argument::broadcast}, out); }},
         {overlaps, [&] { ops.accumulate(on, {one, Argument::broadcast}, out); }},
         {overlaps, [&] { ops.invert(on, data->slice(1, 6), out); }},
         {"power: the input has 1 elements", [&] { ops.power(on, one, 2, out); }},
         {overlaps, [&] { ops.prefix(on, Sign::plus, true, data->slice(0, 6, 2), out); }},
         {overlaps, [&] { ops.fold(on, Sign::plus, out, one); }},
         {"2 vectors, but room for 6", [&] { ops.fold(on, Sign::times, in.batch(2, Layout::rows), out); }},
         {"length 6 and b 2", [&] { ops.inner_product(on, in, in.slice(0, 2), one); }},
         {"not a power of two", [&] { ops.bit_reverse(on, in, out); }},
         {"3 vectors and the output 1", [&] { ops.bit_reverse(on, in.batch(3, Layout::rows), out); }},
         {overlaps, [&] { ops.bit_reverse(on, out.batch(3, Layout::rows), out.batch(3, Layout::columns)); }},
         {"do not divide into 4 rows", [&] { ops.transpose(on, in, 4, out); }},
         {"index 6 is beyond", [&] { ops.gather(on, in, Indices{0, 1, 2, 6, 4, 5}, out); }},
         {overlaps, [&] { ops.gather(on, out, Indices(6), out); }}});
  });
}

TEST_P(VectorErrors, Conversions) {
  for_each_field([&](const VectorOperations& ops) {
    const std::size_t degree = ops.field.degree();
    const Placed data{ctx(), ops.field, ops.field.uniform(12, 2)};
    const Array out = data->slice(0, 6);
    const Array words{out.data, 12 * degree, ops.prime.element_bytes(), 1, out.location};
    const Context& on = ctx();
    expect_refusals(
        data, {{"5 integers for 6 elements", [&] { ops.from_integers(on, words.slice(0, 5), out); }},
               {"overlaps", [&] { ops.from_integers(on, words.slice(1, 6 * degree), out); }},
               {"overlaps", [&] { ops.to_integers(on, data->slice(0, 6, 2), words.slice(0, 6 * degree)); }}});
    if (degree == 1) return;
    expect_refusals(
        data, {{"must be contiguous", [&] { ops.to_integers(on, data->slice(0, 6, 2)); }},
               {"3 integers do not divide", [&] { ops.from_integers(on, words.slice(0, 3)); }},
               {"b has 5 elements", [&] { ops.combine(on, Sign::times, {out}, {words.slice(0, 5)}, out); }},
               {"overlaps b", [&] { ops.combine(on, Sign::over, {out}, {words.slice(0, 6)}, out); }}});
  });
}

TEST_P(VectorErrors, SparseMatrices) {
  for_each_field([&](const VectorOperations& ops) {
    const Placed data{ctx(), ops.field, ops.field.uniform(12, 3)};
    const auto product = [&](const Indices& starts, const Indices& columns) {
      return [&, starts, columns] {
        ops.sparse_product(ctx(), 6, starts, columns, data->slice(6, 2), data->slice(6, 6),
                           data->slice(0, 6));
      };
    };
    const std::string rise = "row_starts must rise";
    expect_refusals(data, {{rise, product({}, {0, 1})},
                           {rise, product({1, 2}, {0, 1})},
                           {rise, product({0, 1}, {0, 1})},
                           {rise, product({0, 3, 2}, {0, 1})},
                           {"column 6 is beyond", product({0, 2}, {0, 6})},
                           {"1 column indices for 2", product({0, 2}, {0})},
                           {"the matrix is 1 by 6", product({0, 2}, {0, 1})}});
  });
}

}  // namespace
}  // namespace verglas::test

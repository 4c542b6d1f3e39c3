// The vector operations against plain loops, on both back ends.

#include "verglas/vector.hpp"

#include <array>
#include <functional>
#include <numeric>
#include <vector>

#include "instance.hpp"
#include "support/backends.hpp"
#include "testkit/polynomials.hpp"

namespace verglas::test {
namespace {

using F = detail::Instance;
using Elements = std::vector<F>;
using Indices = std::vector<std::uint64_t>;
using testkit::tabulate;

using Vector = OnBackend;
VERGLAS_ON_EACH_BACKEND(Vector);

/// Either side of each length at which another level or share begins.
constexpr std::array<std::size_t, 10> lengths = {0, 1, 2, 15, 31, 32, 33, 511, 513, 9001};

/// Uniform, with zeros and the modulus's neighbours among them.
Elements hard_elements(std::size_t count, std::uint64_t seed) {
  return tabulate(count, [&](std::size_t i) {
    SeededRandom random{seed, i};
    return random() % 4 == 0 ? F{static_cast<int>(random() % 3) - 1} : F::random(random);
  });
}

/// Runs operation(input, output) on the host and on the device, strided and not, in place and not.
void expect_everywhere(const Context& ctx, const Elements& input, const Elements& expected,
                       const std::function<void(View<const F>, View<F>)>& operation) {
  const std::size_t n = input.size();
  Elements host(2 * n + 1);
  Buffer<F> device{ctx, 3 * n + 1};
  const View<F> places[] = {view(host).slice(1, n, 2), view(device).first(n),
                            view(device).slice(n + 1, n, 2)};
  for (const View<F>& from : places) {
    for (const View<F>& to : places) {
      fill_zero(ctx, to);
      copy(ctx, input, from);
      operation(from, to);
      ASSERT_TRUE(download(ctx, to) == expected)
          << n << " from place " << &from - places << " to " << &to - places;
      ASSERT_TRUE(&from == &to || download(ctx, from) == input) << "the input changed";
    }
  }
}

TEST_P(Vector, ArithmeticOnArraysAndSingleElements) {
  using Operand = vec::Operand<F>;
  const auto check = [&](auto on_vectors, const std::function<F(F, F)>& on_elements) {
    for (const std::size_t n : lengths) {
      const Elements a = hard_elements(n, 1);
      const Elements b = hard_elements(n, 2);
      const auto expect = [&](const Operand& other, const std::function<F(std::size_t)>& other_at) {
        expect_everywhere(ctx(), a,
                          tabulate(n, [&](std::size_t i) { return on_elements(a[i], other_at(i)); }),
                          [&](View<const F> in, View<F> out) { on_vectors(ctx(), in, other, out); });
        expect_everywhere(ctx(), a,
                          tabulate(n, [&](std::size_t i) { return on_elements(other_at(i), a[i]); }),
                          [&](View<const F> in, View<F> out) { on_vectors(ctx(), other, in, out); });
      };
      expect(b, [&](std::size_t i) { return b[i]; });
      for (const F& element : {F{}, F{1}, random_element<F>(3)})
        expect(element, [&](std::size_t) { return element; });
    }
  };
  check(vec::add<View<F>&>, std::plus<>{});
  check(vec::subtract<View<F>&>, std::minus<>{});
  check([](const Context& on, const Operand& a, const Operand& b,
           View<F> out) { vec::multiply(on, a, b, out); },
        std::multiplies<>{});
  check(vec::divide<View<F>&>, std::divides<>{});
}

TEST_P(Vector, AZeroDoesNotPoisonAnInversion) {
  Elements values = {F{2}, F{0}, F{3}};
  vec::invert(ctx(), values, values);
  EXPECT_EQ(values, (Elements{F{2}.inverse(), F{0}, F{3}.inverse()}));
}

TEST_P(Vector, NegationAccumulationAndPowers) {
  const Elements a = hard_elements(70, 4);
  const auto each = [&](const std::function<F(F)>& map) {
    return tabulate(a.size(), [&](std::size_t i) { return map(a[i]); });
  };
  expect_everywhere(ctx(), a, each(std::negate<>{}),
                    [&](View<const F> in, View<F> out) { vec::negate(ctx(), in, out); });
  for (const F::Integer& exponent : {F::Integer{}, F::Integer{5}, F::Integer{0, 1}, F::modulus()}) {
    expect_everywhere(ctx(), a, each([&](F x) { return power(x, exponent); }),
                      [&](View<const F> in, View<F> out) { vec::power(ctx(), in, exponent, out); });
  }
  Elements total = a;
  vec::accumulate(ctx(), upload(ctx(), a), total);
  vec::accumulate(ctx(), F{1}, total);
  EXPECT_EQ(total, each([](F x) { return x + x + F{1}; }));
}

TEST_P(Vector, PowersOfOneElement) {
  for (const std::size_t n : lengths) {
    for (const F& base : {F{}, random_element<F>(5)}) {
      Buffer<F> out{ctx(), n};
      vec::powers(ctx(), base, out, F{7});
      EXPECT_TRUE(download(ctx(), out) == tabulate(n, [&](std::size_t i) { return F{7} * power(base, i); }))
          << n;
    }
  }
}

TEST_P(Vector, ConversionFromAndToIntegers) {
  const F::Integer p = F::modulus();
  const F::Integer one{1};
  const std::vector<F::Integer> integers = {{}, one, p - one, p, p + one, F::Integer{} - one};
  Buffer<F> elements{ctx(), integers.size()};
  vec::from_integers(ctx(), integers, elements);
  EXPECT_EQ(download(ctx(), elements),
            (Elements{F{0}, F{1}, F{-1}, F{0}, F{1}, power(F{2}, F::Integer::bit_count) - F{1}}));
  std::vector<F::Integer> back(5);
  vec::to_integers(ctx(), elements.view().first(5), back);
  EXPECT_EQ(back, (std::vector<F::Integer>{{}, one, p - one, {}, one}));
}

TEST_P(Vector, SumsProductsAndInnerProductsOfBatches) {
  for (const std::size_t n : lengths) {
    const Elements a = random_elements<F>(3 * n, 6);
    const Elements b = hard_elements(n, 7);
    const Buffer<F> resident = upload(ctx(), a);
    for (const auto& batch : {rows(a, 3), columns(resident, 3)}) {
      Elements sums(3);
      Elements products(3);
      Elements inner(3);
      vec::sum(ctx(), batch, sums);
      vec::product(ctx(), batch, products);
      vec::inner_product(ctx(), batch, b, inner);
      for (std::size_t v = 0; v < 3; ++v) {
        const Elements x = download(ctx(), batch[v]);
        EXPECT_EQ(sums[v], std::accumulate(x.begin(), x.end(), F{})) << n;
        EXPECT_EQ(products[v], std::accumulate(x.begin(), x.end(), F{1}, std::multiplies<>{})) << n;
        EXPECT_EQ(inner[v], std::inner_product(x.begin(), x.end(), b.begin(), F{})) << n;
      }
      EXPECT_EQ(vec::sum(ctx(), batch[1]), sums[1]);
      EXPECT_EQ(vec::product(ctx(), batch[1]), products[1]);
      EXPECT_EQ(vec::inner_product(ctx(), batch[1], b), inner[1]);
    }
  }
}

TEST_P(Vector, Prefixes) {
  for (const std::size_t n : lengths) {
    const Elements a = random_elements<F>(n, 8);
    Elements sums = {F{0}};
    Elements products = {F{1}};
    for (const F& x : a) {
      sums.push_back(sums.back() + x);
      products.push_back(products.back() * x);
    }
    for (const vec::Prefix kind : {vec::Prefix::inclusive, vec::Prefix::exclusive}) {
      const auto part = [&](const Elements& all) {
        return tabulate(n, [&](std::size_t i) { return all[kind == vec::Prefix::inclusive ? i + 1 : i]; });
      };
      expect_everywhere(ctx(), a, part(sums),
                        [&](View<const F> in, View<F> out) { vec::prefix_sum(ctx(), in, out, kind); });
      expect_everywhere(ctx(), a, part(products),
                        [&](View<const F> in, View<F> out) { vec::prefix_product(ctx(), in, out, kind); });
    }
  }
}

TEST_P(Vector, LongerThanTheDeviceHasShares) {
  constexpr std::size_t n = (1 << 21) + 77777;
  const F base = random_element<F>(9);
  Buffer<F> terms{ctx(), n};
  Buffer<F> other{ctx(), n};
  vec::powers(ctx(), base, terms);
  const auto geometric_sum = [&](std::size_t count) { return (power(base, count) - F{1}) / (base - F{1}); };
  EXPECT_EQ(vec::sum(ctx(), terms), geometric_sum(n));
  vec::prefix_sum(ctx(), terms, other);
  for (const std::size_t i : {n / 3, n - 1})
    EXPECT_EQ(download(ctx(), view(other).slice(i, 1))[0], geometric_sum(i + 1));
  vec::invert(ctx(), terms, other);
  EXPECT_EQ(vec::inner_product(ctx(), terms, other), F{n});
}

TEST_P(Vector, BitReversalInEitherLayout) {
  for (const std::size_t n : {1U, 2U, 8U, 1024U}) {
    const Elements a = random_elements<F>(3 * n, 10);
    expect_everywhere(
        ctx(), a,
        tabulate(3 * n, [&](std::size_t i) { return a[i / n * n + testkit::bit_reversed(i % n, n)]; }),
        [&](View<const F> in, View<F> out) { vec::bit_reverse(ctx(), rows(in, 3), rows(out, 3)); });
    expect_everywhere(
        ctx(), a,
        tabulate(3 * n, [&](std::size_t i) { return a[3 * testkit::bit_reversed(i / 3, n) + i % 3]; }),
        [&](View<const F> in, View<F> out) { vec::bit_reverse(ctx(), columns(in, 3), columns(out, 3)); });
  }
}

Elements transposed(const Elements& matrix, std::size_t height) {
  const std::size_t width = matrix.size() / height;
  return tabulate(matrix.size(), [&](std::size_t i) { return matrix[i % height * width + i / height]; });
}

TEST_P(Vector, TransposesOfAnyShape) {
  for (const auto [height, width] :
       {std::array<std::size_t, 2>{1, 1}, {1, 9}, {9, 1}, {8, 8}, {17, 5}, {5, 0}}) {
    const Elements a = random_elements<F>(height * width, 11);
    expect_everywhere(ctx(), a, transposed(a, height), [&, count = height](View<const F> in, View<F> out) {
      vec::transpose(ctx(), in, count, out);
    });
  }
  constexpr std::size_t beyond_a_grid = (1 << 21) + 1;
  const Elements a = testkit::uniform_elements<F>(3 * beyond_a_grid, 12);
  Elements out(a.size());
  for (const std::size_t height : {beyond_a_grid, std::size_t{3}}) {
    vec::transpose(ctx(), a, height, out);
    EXPECT_TRUE(out == transposed(a, height)) << height;
  }
}

TEST_P(Vector, Gather) {
  const Elements a = random_elements<F>(100, 13);
  const Indices indices = tabulate(5000, [](std::size_t i) { return SeededRandom{14, i}() % 100; });
  Elements out(indices.size());
  vec::gather(ctx(), a, upload(ctx(), indices), out);
  EXPECT_TRUE(out == tabulate(out.size(), [&](std::size_t i) { return a[indices[i]]; }));
}

TEST_P(Vector, SparseMatricesWithEmptyAndLongRows) {
  const Indices starts = {0, 0, 3, 3, 5000, 5001, 5001};
  const Indices column_indices = tabulate(5001, [](std::size_t i) { return SeededRandom{15, i}() % 6; });
  const Elements values = hard_elements(5001, 16);
  const Elements x = random_elements<F>(6, 17);
  Elements expected(6);
  for (std::size_t row = 0; row < 6; ++row) {
    for (std::size_t k = starts[row]; k < starts[row + 1]; ++k)
      expected[row] += values[k] * x[column_indices[k]];
  }
  const vec::SparseMatrix<F> matrix{ctx(), 6, starts, column_indices, values};
  expect_everywhere(ctx(), x, expected,
                    [&](View<const F> in, View<F> out) { vec::multiply(ctx(), matrix, in, out); });
  const vec::SparseMatrix<F> zero{ctx(), 6, Indices(7), {}, {}};
  expect_everywhere(ctx(), x, Elements(6),
                    [&](View<const F> in, View<F> out) { vec::multiply(ctx(), zero, in, out); });
}

TEST_P(Vector, BadArgumentsAreRefusedAndLeaveTheOutputAlone) {
  const Elements original = random_elements<F>(12, 18);
  Buffer<F> buffer = upload(ctx(), original);
  const View<F> data = buffer;
  const View<F> out = data.first(6);
  const View<F> in = data.slice(6, 6);
  EXPECT_TRUE(
      refuses([&] { vec::add(ctx(), in, in.first(5), out); }, "add: b has 5 elements and the output 6"));
  EXPECT_TRUE(refuses([&] { vec::invert(ctx(), data.slice(1, 6), out); }, "the output overlaps"));
  EXPECT_TRUE(refuses([&] { vec::prefix_sum(ctx(), data.slice(0, 6, 2), out); }, "the output overlaps"));
  EXPECT_TRUE(refuses([&] { vec::sum(ctx(), out, out.first(1)); }, "the output overlaps"));
  EXPECT_TRUE(refuses([&] { vec::sum(ctx(), rows(in, 2), out); }, "2 vectors, but room for 6"));
  EXPECT_TRUE(refuses([&] { vec::inner_product(ctx(), in, in.first(2)); }, "length 6 and b 2"));
  EXPECT_TRUE(refuses([&] { vec::bit_reverse(ctx(), in, out); }, "not a power of two"));
  EXPECT_TRUE(
      refuses([&] { vec::bit_reverse(ctx(), rows(out, 3), columns(out, 3)); }, "the output overlaps"));
  EXPECT_TRUE(refuses([&] { vec::transpose(ctx(), in, 4, out); }, "do not divide into 4 rows"));
  EXPECT_TRUE(refuses([&] { vec::gather(ctx(), in, Indices{0, 1, 2, 6, 4, 5}, out); }, "index 6 is beyond"));
  EXPECT_TRUE(refuses([&] { vec::gather(ctx(), out, Indices(6), out); }, "the output overlaps"));

  const auto sparse = [&](const Indices& starts, const Indices& indices) {
    return vec::SparseMatrix<F>{ctx(), 6, starts, indices, in.first(2)};
  };
  for (const Indices& starts : {Indices{}, Indices{1, 2}, Indices{0, 1}, Indices{0, 3, 2}}) {
    EXPECT_TRUE(refuses([&] { sparse(starts, {0, 1}); }, "row_starts must rise"));
  }
  EXPECT_TRUE(refuses([&] { sparse({0, 2}, {0, 6}); }, "column 6 is beyond"));
  EXPECT_TRUE(refuses([&] { sparse({0, 2}, {0}); }, "1 column indices for 2"));
  EXPECT_TRUE(
      refuses([&] { vec::multiply(ctx(), sparse({0, 2}, {0, 1}), in, out); }, "the matrix is 1 by 6"));
  EXPECT_TRUE(download(ctx(), buffer) == original);
}

}  // namespace
}  // namespace verglas::test

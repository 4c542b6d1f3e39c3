// The operations that move elements.

#include <cstring>
#include <set>

#include "vector/operations.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

using Permutations = VectorLaws;
VERGLAS_ON_EACH_BACKEND(Permutations);

using Source = std::function<std::size_t(std::size_t)>;

Elements permuted(const Elements& elements, const Source& source) {
  return table(elements.size(), [&](std::size_t i) { return elements[source(i)]; });
}

Elements bit_reversed(const Elements& batch, std::size_t count, Layout from, Layout to) {
  return permuted(batch, [&](std::size_t k) {
    const std::size_t n = batch.size() / count;
    const std::size_t v = to == Layout::rows ? k / n : k % count;
    const std::size_t i = mirrored(to == Layout::rows ? k % n : k / count, n);
    return from == Layout::rows ? v * n + i : i * count + v;
  });
}

TEST_P(Permutations, BitReversalFromAndToEitherLayout) {
  for_each_field([&](const VectorOperations& ops) {
    using Shape = std::array<std::size_t, 2>;
    for (const Shape shape :
         {Shape{0, 1}, {1, 1}, {3, 2}, {1, 8}, {5, 8}, {8, 16}, {3, 32}, {2, 128}, {1, 2048}}) {
      const std::size_t count = shape[0];
      const std::size_t n = shape[1];
      const Elements a = ops.field.hostile(count * n, 1);
      for (int turn = 0; turn < (count > 1 ? 4 : 1); ++turn) {
        SCOPED_TRACE(testing::Message() << count << " of length " << n << ", layouts " << turn);
        const Layout from = turn % 2 == 0 ? Layout::rows : Layout::columns;
        const Layout to = turn / 2 == 0 ? Layout::rows : Layout::columns;
        const Elements expected = bit_reversed(a, count, from, to);
        const auto reverse = [&](const Array& in, const Array& out) {
          ops.bit_reverse(ctx(), in.batch(count, from), out.batch(count, to));
        };
        expect_everywhere(ctx(), ops.field, a, expected, reverse, from == to);
      }
    }
  });
}

TEST_P(Permutations, TransposesOfAnyShape) {
  for_each_field([&](const VectorOperations& ops) {
    using Shape = std::array<std::size_t, 2>;
    for (const Shape shape : {Shape{1, 1}, {1, 9}, {9, 1}, {8, 8}, {17, 5}, {5, 0}, {36, 12}, {70, 7}}) {
      const std::size_t height = shape[0];
      const std::size_t width = shape[1];
      const Elements a = ops.field.hostile(height * width, 2);
      expect_everywhere(ctx(), ops.field, a,
                        permuted(a, [&](std::size_t i) { return i % height * width + i / height; }),
                        [&](const Array& in, const Array& out) { ops.transpose(ctx(), in, height, out); });
    }
  });
}

/// Element i has i in its lowest word, which makes it a stored form in every field.
Stored numbered(std::size_t count, std::size_t width, const Source& source) {
  Stored stored(count * width);
  for (std::size_t i = 0; i < count; ++i) {
    const auto number = static_cast<std::uint32_t>(source(i));
    std::memcpy(&stored[i * width], &number, sizeof number);
  }
  return stored;
}

TEST_P(Permutations, MoreRowsOrColumnsThanAGridHasBlocks) {
  std::set<std::size_t> widths = {4, 8, on_cuda() ? 32U : 8U};
  for_each_field([&](const VectorOperations& ops) {
    const std::size_t width = ops.field.element_bytes();
    if (widths.erase(width) == 0) return;
    constexpr std::size_t side = (1 << 21) + 1;
    const Stored original = numbered(3 * side, width, [](std::size_t i) { return i; });
    Buffer<std::byte> from = upload(ctx(), original);
    Buffer<std::byte> to{ctx(), from.size()};
    const Array in{from.data(), 3 * side, width, 1, from.view().location()};
    const Array out{to.data(), 3 * side, width, 1, to.view().location()};
    ops.transpose(ctx(), in, side, out);
    EXPECT_TRUE(download(ctx(), to) ==
                numbered(3 * side, width, [](std::size_t i) { return i % side * 3 + i / side; }));
    fill_zero(ctx(), from);
    ops.transpose(ctx(), out, 3, in);
    EXPECT_TRUE(download(ctx(), from) == original);

    constexpr std::size_t length = 1 << 17;
    ops.bit_reverse(ctx(), in.slice(0, length), in.slice(0, length));
    EXPECT_TRUE(download(ctx(), from.view().first(length * width)) ==
                numbered(length, width, [](std::size_t i) { return mirrored(i, length); }));
  });
}

TEST_P(Permutations, Gather) {
  for_each_field([&](const VectorOperations& ops) {
    const Elements a = ops.field.hostile(100, 3);
    Indices indices(501);
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = SeededRandom{4, i}() % a.size();
    const Buffer<std::uint64_t> resident = upload(ctx(), indices);
    expect_everywhere(
        ctx(), ops.field, a, table(indices.size(), [&](std::size_t i) { return a[indices[i]]; }),
        [&](const Array& in, const Array& out) { ops.gather(ctx(), in, resident, out); }, false);
  });
}

}  // namespace
}  // namespace verglas::test

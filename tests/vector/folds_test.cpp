// Sums, products, inner products, prefixes and sparse matrices, against GMP.

#include <algorithm>

#include "vector/operations.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

using Folds = VectorLaws;
VERGLAS_ON_EACH_PATH(Folds);
using Scans = VectorLaws;
VERGLAS_ON_EACH_SHAPE(Scans);

struct Shape {
  std::size_t vectors;
  std::size_t length;
};

/// Empty, with partial runs, with several levels, and with columns either side of what fills the lanes.
constexpr std::array<Shape, 8> shapes = {
    {{0, 0}, {2, 0}, {1, 1}, {3, 7}, {1, 2101}, {3, 130}, {19, 35}, {1030, 1}}};

/// A batch's elements, in the layout of its memory.
struct Matrix {
  Shape shape;
  Layout layout;
  const Elements& elements;

  /// Each vector's terms, combined from `start`.
  Elements fold(const Element& start,
                const std::function<Element(const Element&, const Element&, std::size_t)>& step) const {
    return table(shape.vectors, [&](std::size_t v) {
      Element total = start;
      for (std::size_t i = 0; i < shape.length; ++i) {
        total =
            step(total, elements[layout == Layout::rows ? v * shape.length + i : i * shape.vectors + v], i);
      }
      return total;
    });
  }
};

/// Calls check(batch, expect(matrix), place) for each shape and layout, in two places.
void for_each_batch(const Context& ctx, const FieldOracle& field, bool zeros,
                    const std::function<Elements(const Matrix&)>& expect,
                    const std::function<void(const Array&, const Elements&, Place)>& check) {
  std::size_t turn = 0;
  for (const Shape shape : shapes) {
    const std::size_t size = shape.vectors * shape.length;
    const Elements elements = zeros ? field.hostile(size, 1) : field.uniform(size, 1);
    const Stored stored = field.encode(elements, StoredWords::unreduced);
    for (const Layout layout : {Layout::rows, Layout::columns}) {
      if (shape.vectors == 1 && layout == Layout::columns) continue;
      const Elements expected = expect({shape, layout, elements});
      for (const Place place : {Place::device, array_places[1 + turn++ % 3]}) {
        SCOPED_TRACE(testing::Message() << shape.vectors << " of length " << shape.length << ", layout "
                                        << static_cast<int>(layout) << ", place " << static_cast<int>(place));
        const Placed a{ctx, stored, field.element_bytes(), place};
        check(a->batch(shape.vectors, layout), expected, place);
      }
    }
  }
}

void expect_folds(const Context& ctx, const VectorOperations& ops, Sign sign) {
  const FieldOracle& field = ops.field;
  const bool sums = sign == Sign::plus;
  const auto expect = [&](const Matrix& matrix) {
    return matrix.fold(field.from(sums ? 0 : 1), [&](const Element& total, const Element& x, std::size_t) {
      return sums ? field.add(total, x) : field.multiply(total, x);
    });
  };
  for_each_batch(ctx, field, sums, expect, [&](const Array& a, const Elements& expected, Place place) {
    const Placed out{ctx, field, a.vectors, place};
    ops.fold(ctx, sign, a, out);
    EXPECT_TRUE(out.holds(field.encode(expected)));
    EXPECT_TRUE(a.vectors != 1 || ops.fold(ctx, sign, a) == expected[0]);
  });
}

TEST_P(Folds, SumsOfBatches) {
  for_each_field([&](const VectorOperations& ops) { expect_folds(ctx(), ops, Sign::plus); });
}

TEST_P(Scans, ProductsOfBatches) {
  for_each_field([&](const VectorOperations& ops) {
    expect_folds(ctx(), ops, Sign::times);
    const Placed with_zero{ctx(), ops.field, Elements{ops.field.from(2), {}, {}, ops.field.from(3)}};
    EXPECT_TRUE(ops.fold(ctx(), Sign::times, with_zero).is_zero());
  });
}

void expect_inner_products(const Context& ctx, const VectorOperations& ops, const FieldOracle& left,
                           const FieldOracle& right) {
  const FieldOracle& field = ops.field;
  Elements b;
  const auto expect = [&](const Matrix& matrix) {
    const std::size_t length = matrix.shape.length;
    b = length == 1 ? right.uniform(1, 2) : right.hostile(length, 2);
    return matrix.fold({}, [&](const Element& total, const Element& x, std::size_t i) {
      return field.add(total, field.multiply(x, b[i]));
    });
  };
  for_each_batch(ctx, left, true, expect, [&](const Array& a, const Elements& expected, Place place) {
    const Placed factors{ctx, right, b, place};
    const Placed out{ctx, field, a.vectors, place};
    ops.inner_product(ctx, a, factors, out);
    EXPECT_TRUE(out.holds(field.encode(expected)));
    EXPECT_TRUE(a.vectors != 1 || &left != &right || ops.inner_product(ctx, a, factors) == expected[0]);
  });
}

TEST_P(Folds, InnerProductsOverTheFieldAndItsPrimeField) {
  for_each_field([&](const VectorOperations& ops) {
    expect_inner_products(ctx(), ops, ops.field, ops.field);
    if (ops.field.degree() == 1) return;
    expect_inner_products(ctx(), ops, ops.prime, ops.field);
    expect_inner_products(ctx(), ops, ops.field, ops.prime);
  });
}

TEST_P(Scans, Prefixes) {
  for_each_field([&](const VectorOperations& ops) {
    const FieldOracle& field = ops.field;
    for (const Sign sign : {Sign::plus, Sign::times}) {
      const bool sums = sign == Sign::plus;
      const Elements a = sums ? field.hostile(1101, 3) : field.uniform(1101, 3);
      Elements totals = {field.from(sums ? 0 : 1)};
      for (const Element& x : a) {
        totals.push_back(sums ? field.add(totals.back(), x) : field.multiply(totals.back(), x));
      }
      for (const std::ptrdiff_t n : {0, 1, 16, 17, 33, 1101}) {
        for (const int inclusive : {0, 1}) {
          expect_everywhere(
              ctx(), field, {a.begin(), a.begin() + n},
              {totals.begin() + inclusive, totals.begin() + inclusive + n},
              [&](const Array& in, const Array& out) { ops.prefix(ctx(), sign, inclusive != 0, in, out); });
        }
      }
    }
  });
}

TEST_P(Scans, SparseMatricesWithEmptyAndLongRows) {
  for_each_field([&](const VectorOperations& ops) {
    const FieldOracle& field = ops.field;
    const Indices starts = {0, 0, 3, 3, 600, 601, 601};
    Indices columns(starts.back());
    for (std::size_t k = 0; k < columns.size(); ++k) columns[k] = SeededRandom{4, k}() % 6;
    const Elements values = field.hostile(columns.size(), 5);
    const Elements x = field.uniform(6, 6);
    Elements expected(6);
    for (std::size_t row = 0; row < 6; ++row) {
      for (std::size_t k = starts[row]; k < starts[row + 1]; ++k) {
        expected[row] = field.add(expected[row], field.multiply(values[k], x[columns[k]]));
      }
    }
    const Placed entries{ctx(), field, values, Place::host};
    expect_everywhere(ctx(), field, x, expected, [&](const Array& in, const Array& out) {
      ops.sparse_product(ctx(), 6, starts, columns, entries, in, out);
    });
    expect_everywhere(ctx(), field, x, Elements(6), [&](const Array& in, const Array& out) {
      ops.sparse_product(ctx(), 6, Indices(7), {}, entries->slice(0, 0), in, out);
    });
  });
}

/// A geometric sequence has every answer in closed form.
TEST_P(Folds, LongerThanTheDeviceHasShares) {
  for_each_field([&](const VectorOperations& ops) {
    const FieldOracle& field = ops.field;
    const std::size_t n =
        on_cuda() ? (1 << 21) + 77777 : 70001 * 8 / std::max<std::size_t>(field.element_bytes(), 8);
    const Element base = field.uniform(1, 7)[0];
    const Element one = field.from(1);
    const Element scale = field.inverse(field.subtract(base, one));
    const auto sum_below = [&](std::size_t count) {
      return field.multiply(field.subtract(field.power(base, count), one), scale);
    };
    const std::size_t width = field.element_bytes();
    Buffer<std::byte> memory{ctx(), 2 * (n + 1) * width};
    const Array all{memory.data(), 2 * (n + 1), width, 1, memory.view().location()};
    const Array terms = all.slice(0, n);
    const Array other = all.slice(n + 1, n);

    ops.powers(ctx(), single(field, base), single(field, one), terms);
    EXPECT_EQ(ops.fold(ctx(), Sign::plus, terms), sum_below(n));
    EXPECT_EQ(ops.fold(ctx(), Sign::times, terms), field.power(base, n * (n - 1) / 2));
    ops.prefix(ctx(), Sign::plus, true, terms, other);
    for (const std::size_t i : {n / 3, n - 1}) {
      EXPECT_EQ(ops.fold(ctx(), Sign::plus, other.slice(i, 1)), sum_below(i + 1));
    }
    ops.invert(ctx(), terms, other);
    EXPECT_EQ(ops.inner_product(ctx(), terms, other), field.from(n));
    ops.combine(ctx(), Sign::times, {terms}, {other}, other);
    EXPECT_EQ(ops.fold(ctx(), Sign::plus, other), field.from(n));

    constexpr std::size_t vectors = 9;
    const std::size_t length = n / vectors;
    const Placed sums{ctx(), field, vectors};
    ops.fold(ctx(), Sign::plus, terms.slice(0, vectors * length).batch(vectors, Layout::columns), sums);
    const Element first = field.multiply(sum_below(vectors * length), field.inverse(sum_below(vectors)));
    EXPECT_TRUE(sums.holds(field.encode(
        table(vectors, [&](std::size_t v) { return field.multiply(first, field.power(base, v)); }))));
  });
}

}  // namespace
}  // namespace verglas::test

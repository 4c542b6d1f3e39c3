// Scalars times one point, from a table of every digit's multiple in every window.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <vector>

#include "points/convert.hpp"
#include "points/membership.hpp"
#include "points/scalar_array.hpp"
#include "runtime/queue.hpp"

namespace verglas::detail {

/// Entry `index` of a table is digit(index) 2^first_bit(index) times the base.
struct FixedWindows {
  int scalar_bits;
  int width;

  /// The width that needs the fewest additions, among those whose table has at most `most_entries`.
  static FixedWindows best(int scalar_bits, std::size_t scalars, std::size_t most_entries) {
    constexpr int widest = 20;
    constexpr double additions_per_entry = 4;
    const auto cost = [&](const FixedWindows& windows) {
      return windows.count() * static_cast<double>(scalars) +
             additions_per_entry * static_cast<double>(windows.entries());
    };
    FixedWindows best{scalar_bits, 2};
    for (FixedWindows next{scalar_bits, 3}; next.width <= widest && next.entries() <= most_entries;
         ++next.width) {
      if (cost(next) < cost(best)) best = next;
    }
    return best;
  }

  VERGLAS_HD int count() const { return divide_up(scalar_bits, width); }
  VERGLAS_HD std::size_t entries() const { return index(count(), 1); }
  VERGLAS_HD int first_bit(std::size_t index) const { return static_cast<int>(index >> (width - 1)) * width; }
  VERGLAS_HD std::uint64_t digit(std::size_t index) const { return (index & low_bits(width - 1)) + 1; }

  VERGLAS_HD std::size_t index(int window, int digit) const {
    return (static_cast<std::size_t>(window) << (width - 1)) + static_cast<std::size_t>(digit - 1);
  }
};

template <class G>
struct MultiplyBase {
  ScalarArray<typename G::Scalar> scalars;
  Strided<const Affine<G>> table;
  FixedWindows windows;
  Strided<Jacobian<G>> products;

  VERGLAS_HD void operator()(std::size_t i) const {
    const auto scalar = scalars[i];
    Jacobian<G> sum{};
    VERGLAS_NO_UNROLL
    for (int window = 0, first = 0; first < windows.scalar_bits; ++window, first += windows.width) {
      const int digit = signed_digit(scalar.magnitude, first, windows.width);
      if (digit == 0) continue;
      const Affine<G> entry = table[windows.index(window, digit < 0 ? -digit : digit)];
      sum += (digit < 0) != scalar.negative ? -entry : entry;
    }
    products.set(i, sum);
  }
};

template <class Integer, class Scalar>
struct FillScalars {
  Scalar scalar;
  std::size_t first;
  Strided<Integer> out;

  VERGLAS_HD void operator()(std::size_t i) const { out.set(i, scalar(first + i)); }
};

/// out[i] = scalar(i) times the base of a resident table, where scalar(i) gives a plain integer.
template <class G, class Scalar>
void multiply_base(const Context& ctx, const char* name, const Scalar& scalar, View<const Affine<G>> table,
                   FixedWindows windows, const PointBatch& out) {
  using W = Working<G>;
  using Integer = typename G::Scalar::Integer;
  write_in_pieces(ctx, name, out, transfer<W>, [&](PointCall& call, Range piece, const PointArray& work) {
    Integer* scalars = call.scratch<Integer>(piece.count).data();
    for_each(ctx, piece.count, FillScalars<Integer, Scalar>{scalar, piece.first, {scalars}});
    for_each(ctx, piece.count,
             MultiplyBase<W>{{{scalars}, false}, {working(table).data()}, windows, work.as<Jacobian<W>>()});
  });
}

/// Where it overflows, in the top window, no scalar has that digit.
template <class Integer>
struct EntryScalar {
  FixedWindows windows;

  VERGLAS_HD Integer operator()(std::size_t index) const {
    return Integer{windows.digit(index)} << windows.first_bit(index);
  }
};

template <class F>
struct RandomScalar {
  std::uint64_t seed;

  VERGLAS_HD typename F::Integer operator()(std::size_t i) const {
    return points::random_logarithm<F>(seed, i).integer();
  }
};

/// A table by one chain of additions, which one core runs faster than a card.
template <class G>
std::vector<Affine<G>> serial_table(const Affine<G>& base, FixedWindows windows) {
  std::vector<Jacobian<G>> multiples(windows.entries(), Jacobian<G>::from(base));
  for (std::size_t i = 1; i < multiples.size(); ++i) {
    const std::size_t digit = windows.digit(i);
    multiples[i] = multiples[i - 1] + multiples[digit == 1 ? i - 1 : i + 1 - digit];
  }
  return normalize(multiples);
}

template <class G>
points::FixedBase<G> Points<G>::fix(const Context& ctx, const Affine<G>& base,
                                    const points::FixedBaseOptions& options) {
  using W = Working<G>;
  const Call call{ctx, "FixedBase"};
  const points::Flaw flaw = Membership<W>::get().flaw(same_bytes<Affine<W>>(base), points::Check::subgroup);
  require(flaw == points::Flaw::none, "FixedBase: the base ", points::describe(flaw));
  const std::size_t free = Queue::of(ctx).room(std::numeric_limits<std::size_t>::max());
  // Half of the room stays for building it.
  const std::size_t allowance = std::min(options.max_bytes.value_or(free / 4), free / 2);
  const auto windows =
      FixedWindows::best(G::Scalar::bit_count, options.expected_scalars, allowance / sizeof(Affine<G>));

  // A narrow table makes each entry of a wide one in a few additions.
  constexpr int widest_serial = 6;
  const FixedWindows narrow{windows.scalar_bits,
                            windows.width <= widest_serial + 1 ? windows.width : widest_serial};
  const std::vector<Affine<W>> entries = serial_table(same_bytes<Affine<W>>(base), narrow);
  Buffer<Affine<G>> table = upload(ctx, retyped<const Affine<G>>(view(entries)));
  if (narrow.width < windows.width) {
    Buffer<Affine<G>> wide{ctx, windows.entries()};
    multiply_base<G>(ctx, "FixedBase", EntryScalar<typename G::Scalar::Integer>{windows}, table, narrow,
                     output(wide));
    table = std::move(wide);
  }
  ctx.synchronize();

  points::FixedBase<G> fixed;
  fixed.table_ = std::make_shared<const Buffer<Affine<G>>>(std::move(table));
  fixed.window_bits_ = windows.width;
  fixed.device_ = ctx.device();
  return fixed;
}

template <class G>
void Points<G>::multiply(const Context& ctx, const Multipliers& scalars, const points::FixedBase<G>& base,
                         const PointBatch& out) {
  using W = Working<G>;
  const Call whole{ctx, "multiply"};
  require(base.table_ != nullptr, "multiply: the FixedBase has been moved from");
  whole.require_device(base.device(), "the FixedBase");
  whole.use(base.table_->view(), "the FixedBase");
  require_scalars_for(scalars, out);
  write_in_pieces(ctx, "multiply", out, transfer<W>,
                  [&](PointCall& call, Range piece, const PointArray& work) {
                    for_each(ctx, piece.count,
                             MultiplyBase<W>{ScalarArray<typename G::Scalar>::of(call, scalars, piece),
                                             {working(base.table_->view()).data()},
                                             {G::Scalar::bit_count, base.window_bits_},
                                             work.as<Jacobian<W>>()});
                  });
}

template <class G>
void Points<G>::random(const Context& ctx, std::uint64_t seed, const PointBatch& out) {
  const auto base = fix(ctx, Affine<G>::generator(), {.expected_scalars = out.bytes.count});
  multiply_base<G>(ctx, "random", RandomScalar<typename G::Scalar>{seed}, *base.table_,
                   {G::Scalar::bit_count, base.window_bits_}, out);
}

}  // namespace verglas::detail

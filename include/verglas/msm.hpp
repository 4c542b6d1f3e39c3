// Multi-scalar multiplication.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>

#include "verglas/curve/affine.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas {

struct MsmOptions {
  /// A promise that every scalar is below 2^max_scalar_bits, which saves work in proportion. Of a scalar that
  /// breaks it, only the low max_scalar_bits bits count.
  std::optional<int> max_scalar_bits = std::nullopt;
  /// A hint: the share of the scalars' bits that are significant, from 0 to 1. It is about 0.1 if nine
  /// scalars in ten are 0 or 1. A card plans by it, and a wrong one costs only time.
  std::optional<double> density = std::nullopt;
};

struct BasesOptions {
  /// The most memory that the points and their multiples may take. The points themselves are always kept, so
  /// 0 means no precomputation. The default is a quarter of what the context has free; but on the CPU, where
  /// precomputing takes as long as dozens of sums, it is 0 beyond 2^14 points.
  std::optional<std::size_t> max_bytes = std::nullopt;
  /// A hint: the terms of each sum, if a sum takes only some of the points. Shorter sums want more multiples.
  std::optional<std::size_t> sum_length = std::nullopt;
};

/// An array or Batch of field elements F, or of plain integers F::Integer, which may have any value and act
/// modulo r. Callers pass those and never name this type.
template <class F>
class Scalars {
  using Integer = typename F::Integer;

 public:
  template <std::convertible_to<Batch<const Integer>> Array>
  Scalars(const Array& integers) : words_{integers}, montgomery_{false} {}

  template <std::convertible_to<Batch<const F>> Array>
  Scalars(const Array& elements) : words_{stored_form(elements)}, montgomery_{true} {}

  const Batch<const Integer>& words() const { return words_; }
  bool montgomery() const { return montgomery_; }

 private:
  static Batch<const Integer> stored_form(const Batch<const F>& batch) {
    const View<const F>& all = batch.elements();
    return {{reinterpret_cast<const Integer*>(all.data()), all.size(), all.location(), all.stride()},
            batch.count(),
            batch.layout()};
  }

  Batch<const Integer> words_;
  bool montgomery_;
};

template <class G>
class Bases;

namespace detail {

/// Points with their multiples: 2^(k span_bits) times point i lies copy_stride k elements after point i.
template <class G>
struct PointTable {
  View<const Affine<G>> points;
  int copies = 1;
  int span_bits = G::Scalar::bit_count;
  std::size_t copy_stride = 0;
};

/// Lets tests force the choices that are otherwise made from size and device; 0 leaves a choice alone.
struct MsmOverrides {
  int window_bits = 0;            ///< The widest signed digit.
  std::size_t piece_length = 0;   ///< The most points of one sum that are handled at once.
  std::size_t piece_sums = 0;     ///< The most sums of a batch that are handled at once.
  int affine_levels = 0;          ///< On a card, rounds of batch-affine additions; -1 for none.
  int endomorphism = 0;           ///< 1 to split the scalars in two, -1 not to.
  std::size_t slice_entries = 0;  ///< On a card, the most digits that go through the affine levels at once.
};

template <class G>
struct Msm {
  static Bases<G> prepare(const Context& ctx, View<const Affine<G>> points, const BasesOptions& options);
  static PointTable<G> table(const Context& ctx, const Bases<G>& bases);
  static PointTable<G> table(const Context& /*ctx*/, View<const Affine<G>> points) { return {points}; }
  static void run(const Context& ctx, const Scalars<typename G::Scalar>& scalars, const PointTable<G>& table,
                  View<Affine<G>> sums, const MsmOptions& options, const MsmOverrides& overrides = {});
};

template <class Points>
using GroupOf = typename std::conditional_t<requires { typename Points::value_type; }, Points,
                                            View<std::remove_extent_t<Points>>>::value_type::Group;

}  // namespace detail

/// Points that stay on a device, with precomputed multiples that make every later `msm` faster. It is
/// immutable, and its copies and slices share the memory.
template <class G>
class Bases {
 public:
  using value_type = Affine<G>;

  /// Copies `points`, from the host or the device, and waits until the table is ready.
  Bases(const Context& ctx, View<const Affine<G>> points, const BasesOptions& options = {})
      : Bases{detail::Msm<G>::prepare(ctx, points, options)} {}

  std::size_t size() const { return table_.points.size(); }
  Device device() const { return device_; }
  /// What the whole table takes, for a slice too.
  std::size_t memory_bytes() const { return storage_->size() * sizeof(Affine<G>); }

  Bases slice(std::size_t first, std::size_t count) const {
    Bases part = *this;
    part.table_.points = table_.points.slice(first, count);
    return part;
  }

  Bases first(std::size_t count) const { return slice(0, count); }

 private:
  friend struct detail::Msm<G>;
  Bases() = default;

  std::shared_ptr<const Buffer<Affine<G>>> storage_;
  detail::PointTable<G> table_;
  Device device_;
};

/// One sum for each vector of `scalars`: sums[v] is the sum over i of scalars[v][i] times point i. `points`,
/// a Bases or an array of Affine, holds k sets that are each as long as a vector, and vector v takes set v
/// mod k. So all share one set, or each has its own, or k divides their number. Each array may be on the host
/// or on the device; the inputs are left as they were.
///
/// Every point must lie in the group, infinity included: see is_in_subgroup. Any other gives a meaningless
/// sum, but touches no memory out of bounds. The time depends on the scalars.
template <class Points, class G = detail::GroupOf<Points>>
void msm(const Context& ctx, const detail::Converted<Scalars<typename G::Scalar>>& scalars,
         const Points& points, detail::Converted<View<Affine<G>>> sums, const MsmOptions& options = {}) {
  detail::Msm<G>::run(ctx, scalars, detail::Msm<G>::table(ctx, points), sums, options);
}

/// The sum of scalars[i] times point i; infinity for none. It waits for the device.
template <class Points, class G = detail::GroupOf<Points>>
Affine<G> msm(const Context& ctx, const detail::Converted<Scalars<typename G::Scalar>>& scalars,
              const Points& points, const MsmOptions& options = {}) {
  Affine<G> sum{};
  msm(ctx, scalars, points, View<Affine<G>>{&sum, 1}, options);
  return sum;
}

}  // namespace verglas

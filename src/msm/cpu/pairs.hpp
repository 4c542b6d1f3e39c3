// What the CPU's MSM asks of a lane type: to add many pairs of points at once.
#pragma once

#include <cstddef>
#include <cstdint>

#include "msm/backend.hpp"
#include "verglas/curve/affine.hpp"

namespace verglas::detail {

/// A finite point or its opposite, as an address with two flags in its low bits. `PointRef{}` is infinity.
template <class G>
class PointRef {
 public:
  PointRef() = default;

  /// An `owned` point lies in a cell of the buckets, which is free once the point has been added.
  PointRef(const Affine<G>* point, bool negated, bool owned = false)
      : bits_{reinterpret_cast<std::uintptr_t>(point) | (negated ? negated_flag : 0) |
              (owned ? owned_flag : 0)} {}

  bool is_infinity() const { return bits_ == 0; }
  bool negated() const { return (bits_ & negated_flag) != 0; }
  bool owned() const { return (bits_ & owned_flag) != 0; }
  PointRef borrowed() const { return {address(), negated()}; }
  Affine<G> value() const { return negated() ? -*address() : *address(); }

  /// Only an owned point may be written.
  Affine<G>* address() const {
    return reinterpret_cast<Affine<G>*>(bits_ & ~(negated_flag | owned_flag));  // NOLINT(*-no-int-to-ptr)
  }

  /// This if `keep`, else infinity, without a branch.
  PointRef kept_if(bool keep) const {
    PointRef result = *this;
    result.bits_ &= 0 - static_cast<std::uintptr_t>(keep);
    return result;
  }

 private:
  static constexpr std::uintptr_t negated_flag = 1;
  static constexpr std::uintptr_t owned_flag = 2;

  std::uintptr_t bits_;
};

template <class G>
struct PointPair {
  PointRef<G> a;
  PointRef<G> b;
  /// Receives a + b, or its opposite if `a` is negated. It may be where any pair's term lies.
  Affine<G>* sum;
  std::uint32_t bucket;
  /// Set if the sum is infinity, and `*sum` then means nothing.
  bool cancelled;
};

template <class G>
struct MsmKernel {
  /// For one pair or more. All share one inversion.
  void (*add_pairs)(PointPair<G>* pairs, std::size_t count);
  /// As many pairs as suit the cache.
  std::size_t batch;
};

/// It needs InstructionSet::ifma.
template <class G>
MsmKernel<G> ifma_msm_kernel();

/// msm_on_cpu, on a given kernel.
template <class G>
void msm_on_cpu(const Context& ctx, const MsmJob<G>& job, const MsmKernel<G>& kernel);

}  // namespace verglas::detail

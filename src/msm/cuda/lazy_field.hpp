// A prime field for the innermost loops, whose products are inlined and skip their final subtraction.
#pragma once

#include <type_traits>

#include "verglas/field/prime_field.hpp"

namespace verglas::detail {

/// Holds x R mod p in [0, 2p), so an element of F is also one of these, in the same bytes. It needs 5p < R.
template <class F>
class LazyField {
  using Integer = typename F::Integer;
  using Engine = LimbArithmetic<Relaxed<typename F::Constants>>;
#ifdef __CUDA_ARCH__
  using Products = Engine;
#else
  using Products = Called<Engine, Integer>;  // Only tests run it on the host.
#endif

 public:
  LazyField() = default;

  VERGLAS_INLINE static LazyField one() { return {F::one().montgomery()}; }

  /// Nearly always decided by the lowest word.
  VERGLAS_INLINE bool is_zero() const {
    const Integer p = F::modulus();
    if (stored_.word[0] != 0 && stored_.word[0] != p.word[0]) return false;
    return stored_.is_zero() || stored_ == p;
  }

  /// The same value in [0, p), which makes it an element of F.
  friend VERGLAS_INLINE LazyField canonical(const LazyField& a) {
    return {LimbArithmetic<typename F::Constants>::add(a.stored_, Integer{})};
  }

  friend VERGLAS_INLINE LazyField operator+(const LazyField& a, const LazyField& b) {
    return {Engine::add(a.stored_, b.stored_)};
  }

  friend VERGLAS_INLINE LazyField operator-(const LazyField& a, const LazyField& b) {
    return {Engine::subtract(a.stored_, b.stored_)};
  }

  friend VERGLAS_INLINE LazyField operator*(const LazyField& a, const LazyField& b) {
    return {Products::multiply(a.stored_, b.stored_)};
  }

  friend VERGLAS_INLINE LazyField sum_of_products(const LazyField& a, const LazyField& b, const LazyField& c,
                                                  const LazyField& d) {
    return {Products::sum_of_products(a.stored_, b.stored_, c.stored_, d.stored_)};
  }

  VERGLAS_INLINE LazyField operator-() const { return LazyField{} - *this; }
  VERGLAS_INLINE LazyField& operator-=(const LazyField& other) { return *this = *this - other; }
  VERGLAS_INLINE LazyField& operator*=(const LazyField& other) { return *this = *this * other; }
  VERGLAS_INLINE LazyField doubled() const { return *this + *this; }
  VERGLAS_INLINE LazyField squared() const { return {Products::square(stored_)}; }

  VERGLAS_INLINE LazyField inverse() const {
    return {F::from_montgomery(canonical(*this).stored_).inverse().montgomery()};
  }

 private:
  VERGLAS_INLINE LazyField(const Integer& stored) : stored_{stored} {}

  Integer stored_;
};

template <class F>
VERGLAS_INLINE F canonical(const F& already) {
  return already;
}

template <class F>
struct LazyTwin {
  using type = F;
};

/// A loop of longer products would not fit the instruction cache, so those stay calls.
template <class Params>
  requires(!is_long<Modulus<Params>>)
struct LazyTwin<PrimeField<Params>> {
  using Exact = PrimeField<Params>;
  using type = std::conditional_t<Exact::Constants::headroom >= 5, LazyField<Exact>, Inlined<Exact>>;
};

/// G with the fastest coordinates that its field has the room for. Their points have the same layout.
template <class G>
struct LazyGroup {
  using Field = typename LazyTwin<typename G::Field>::type;
};

}  // namespace verglas::detail

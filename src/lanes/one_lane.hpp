// The lane type of width one, which also states the interface of every lane type.
#pragma once

#include <limits>

#include "lanes/fixed_factor.hpp"
#include "lanes/target.hpp"
#include "verglas/field/prime_field.hpp"

VERGLAS_BEGIN_LANE_CODE

/// Bit i is about lane i.
using LaneMask = unsigned;

/// `width` elements of the prime field F, which every operation treats alike. `OneLane{}` is zero.
template <class F, template <class> class Factor = PlainFactor>
class OneLane {
  using Value = Inlined<F>;

 public:
  using Element = F;
  static constexpr int width = 1;

  OneLane() = default;

  /// Lane i is *at[i].
  VERGLAS_INLINE static OneLane load(const F* const* at) { return all(*at[0]); }
  VERGLAS_INLINE static OneLane all(const F& value) { return OneLane{cast<Value>(value)}; }
  VERGLAS_INLINE void store(F* const* at) const { *at[0] = cast<F>(value_); }

  VERGLAS_INLINE LaneMask zeros() const { return value_.is_zero() ? 1 : 0; }

  /// `chosen` in the lanes of `mask`, and this in the others.
  VERGLAS_INLINE OneLane replaced(LaneMask mask, const OneLane& chosen) const {
    const Value* const both[] = {&value_, &chosen.value_};  // A branch would be mispredicted.
    return OneLane{cast<Value>(*both[mask & 1])};
  }

  VERGLAS_INLINE OneLane operator+(const OneLane& other) const { return OneLane{value_ + other.value_}; }
  VERGLAS_INLINE OneLane operator-(const OneLane& other) const { return OneLane{value_ - other.value_}; }
  VERGLAS_INLINE OneLane operator*(const OneLane& other) const { return OneLane{value_ * other.value_}; }
  VERGLAS_INLINE OneLane operator-() const { return OneLane{-value_}; }
  VERGLAS_INLINE OneLane doubled() const { return OneLane{value_.doubled()}; }
  VERGLAS_INLINE OneLane squared() const { return OneLane{value_.squared()}; }

  /// This times b, plus c d.
  VERGLAS_INLINE OneLane times_plus(const OneLane& b, const OneLane& c, const OneLane& d) const {
    return OneLane{sum_of_products(value_, b.value_, c.value_, d.value_)};
  }

  /// This times factor / factor_unit(), which a lane type may find cheaper than the plain product.
  VERGLAS_INLINE OneLane scaled(const OneLane& factor) const { return *this * factor; }
  static constexpr F factor_unit() { return F::one(); }

  /// Values between butterflies. From `loose()`, they may go through `loose_stages` of them before
  /// `reduced()` or `scaled()`. Only the first `unit_stages` may be without a twiddle.
  using Loose = OneLane;
  static constexpr int loose_stages = std::numeric_limits<int>::max();
  static constexpr int unit_stages = loose_stages;

  VERGLAS_INLINE const Loose& loose() const { return *this; }
  VERGLAS_INLINE static OneLane reduced(const Loose& value) { return value; }
  VERGLAS_INLINE static OneLane scaled(const Loose& value, const OneLane& factor) { return value * factor; }

  /// A multiplier made ready for many butterflies, from its value times twiddle_unit().
  using Twiddle = Factor<Value>;
  VERGLAS_INLINE Twiddle twiddle() const { return Twiddle{value_}; }
  static constexpr F twiddle_unit() { return cast<F>(Twiddle::unit()); }

  /// (a, b) = (a + b, a - b), with b first multiplied by the twiddle if there is one.
  VERGLAS_INLINE static void butterfly(Loose& a, Loose& b) { spread(a, b, OneLane{cast<Value>(b.value_)}); }
  VERGLAS_INLINE static void butterfly(Loose& a, Loose& b, const Twiddle& twiddle) {
    spread(a, b, OneLane{twiddle.times(b.value_)});
  }

 private:
  VERGLAS_INLINE explicit OneLane(const Value& value) : value_{value} {}

  template <class To, class From>
  VERGLAS_INLINE static constexpr To cast(const From& value) {
    return To::from_montgomery(value.montgomery());
  }

  VERGLAS_INLINE static void spread(Loose& a, Loose& b, const OneLane& term) {
    b = a - term;
    a = a + term;
  }

  Value value_;
};

/// What QuadraticExtension asks of its base.
template <class Lanes>
  requires(Lanes::width > 0)
inline Lanes sum_of_products(const Lanes& a, const Lanes& b, const Lanes& c, const Lanes& d) {
  return a.times_plus(b, c, d);
}

VERGLAS_END_LANE_CODE

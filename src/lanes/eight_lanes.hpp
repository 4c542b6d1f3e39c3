// The lane type of width eight, on 52-bit multipliers.
#pragma once

#include <cstdint>

#include "lanes/limbs.hpp"
#include "lanes/one_lane.hpp"
#include "lanes/target.hpp"

VERGLAS_BEGIN_LANE_CODE

/// The interface and the contracts of OneLane. Lanes hold F's own stored form, tidy and below p, so a load
/// converts nothing. What QuadraticExtension calls is not VERGLAS_INLINE, since that is not lane code.
template <class F, class Words>
class EightLanes {
  using Product = LimbProduct<F, Words>;

 public:
  using Element = F;
  using Loose = Limbs<F, Words>;
  static constexpr int width = 8;

  EightLanes() = default;

  static EightLanes load(const F* const* at) { return EightLanes{Loose::load(at)}; }
  static EightLanes all(const F& value) { return EightLanes{Loose::all(value.montgomery())}; }
  void store(F* const* at) const { limbs_.store(at); }

  LaneMask zeros() const {
    Words any = limbs_.limb[0];
    VERGLAS_UNROLL
    for (int i = 1; i < Loose::count; ++i) any = any | limbs_.limb[i];
    return any.zeros();
  }

  EightLanes replaced(LaneMask mask, const EightLanes& chosen) const {
    return EightLanes{limbs_.replaced(mask, chosen.limbs_)};
  }

  EightLanes operator+(const EightLanes& other) const {
    return EightLanes{(limbs_ + other.limbs_).reduced_once()};
  }

  EightLanes operator-(const EightLanes& other) const { return EightLanes{(limbs_ - other.limbs_).lifted()}; }
  EightLanes operator-() const { return EightLanes{} - *this; }
  EightLanes doubled() const { return *this + *this; }

  EightLanes operator*(const EightLanes& other) const {
    return EightLanes{Product{limbs_.shifted(spare_bits), other.limbs_}.divided().reduced_once()};
  }

  EightLanes squared() const {
    return EightLanes{Product::square(limbs_.shifted(spare_bits / 2)).divided().reduced_once()};
  }

  EightLanes times_plus(const EightLanes& b, const EightLanes& c, const EightLanes& d) const {
    if constexpr (F::Constants::headroom < 2) return *this * b + c * d;
    Product sum{limbs_.shifted(spare_bits), b.limbs_};
    sum.add(c.limbs_.shifted(spare_bits), d.limbs_);
    return EightLanes{sum.divided().reduced_once()};
  }

  EightLanes scaled(const EightLanes& factor) const {
    return EightLanes{Product{limbs_, factor.limbs_}.divided().reduced_once()};
  }

  static constexpr F factor_unit() {
    constexpr F unit{std::uint64_t{1} << spare_bits};
    return unit;
  }

  /// A butterfly adds at most 2p to a value, and to a limb less than 2^52 for each product in its column.
  static constexpr int loose_stages =
      static_cast<int>(lesser<DoubleWord>((Loose::headroom - 2) / 2, 2048 / (4 * Loose::count + 4)));
  static constexpr int unit_stages = 2;

  VERGLAS_INLINE const Loose& loose() const { return limbs_; }
  static EightLanes reduced(const Loose& value) { return EightLanes{value.reduced()}; }

  static EightLanes scaled(const Loose& value, const EightLanes& factor) {
    return EightLanes{value.carried()}.scaled(factor);
  }

  /// As in ShiftedFactor, each limb of a value has its own copy, but the top two share one.
  struct Twiddle {
    Loose copies[Loose::count - 1];
  };

  VERGLAS_INLINE Twiddle twiddle() const {
    Twiddle result;
    result.copies[Loose::count - 2] = limbs_;
    Product quotient;
    quotient.add(limbs_);
    VERGLAS_UNROLL
    for (int i = 0; i < Loose::count - 2; ++i) {
      quotient.clear_column(i);
      result.copies[Loose::count - 3 - i] = quotient.from_column(i + 1).carried();
    }
    return result;
  }

  static constexpr F twiddle_unit() { return factor_unit(); }

  VERGLAS_INLINE static void butterfly(Loose& a, Loose& b) { spread(a, b, Loose{b}); }

  VERGLAS_INLINE static void butterfly(Loose& a, Loose& b, const Twiddle& twiddle) {
    const Loose value = b.carried();
    Product sum;
    VERGLAS_UNROLL
    for (int i = 0; i < Loose::count - 1; ++i) sum.add_row(0, value.limb[i], twiddle.copies[i]);
    sum.clear_column(0);
    sum.add_row(1, value.limb[Loose::count - 1], twiddle.copies[Loose::count - 2]);
    sum.clear_column(1);
    spread(a, b, sum.from_column(2));
  }

 private:
  static constexpr int spare_bits = Loose::spare_bits;

  VERGLAS_INLINE explicit EightLanes(const Loose& limbs) : limbs_{limbs} {}

  /// `term` lies in [0, 2p).
  VERGLAS_INLINE static void spread(Loose& a, Loose& b, const Loose& term) {
    const Loose kept = a;
    a = kept + term;
    b = kept + Loose::template modulus<2>() - term;
  }

  Loose limbs_;
};

VERGLAS_END_LANE_CODE

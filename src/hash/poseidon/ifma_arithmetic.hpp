// The wide fields' Arithmetic (see thread_arithmetic.hpp) for eight states, on 52-bit multipliers.
#pragma once

#include "lanes/eight_lanes.hpp"
#include "lanes/limbs.hpp"

VERGLAS_BEGIN_LANE_CODE

template <class F, class LimbWords>
struct IfmaArithmetic {
  using Value = EightLanes<F, LimbWords>;
  static constexpr int lanes = Value::width;

  /// Of up to 33 terms, whose total then stays below 20 p.
  class Sum {
    using Number = Limbs<F, LimbWords>;
    static_assert(F::Constants::headroom >= 2 && Number::headroom > 21);

   public:
    VERGLAS_INLINE Sum(const Value& value, const F& constant)
        : start_{value.loose() + Number::all(constant.montgomery())} {}

    /// The products are divided by more than R, so the factor is first multiplied by the excess.
    VERGLAS_INLINE void add(const Value& value, const F& factor) {
      Number shifted;
      shifted.limb[0] = LimbWords::all(factor.montgomery().word[0] << Number::spare_bits);
      VERGLAS_UNROLL
      for (int i = 1; i < Number::count; ++i) {
        const int first = Number::limb_bits * i - Number::spare_bits;
        shifted.limb[i] = LimbWords::all(factor.montgomery().bits(first, Number::limb_bits));
      }
      products_.add(value.loose(), shifted);
    }

    VERGLAS_INLINE Value total() { return Value::reduced(products_.divided() + start_); }

   private:
    Number start_;
    LimbProduct<F, LimbWords> products_;
  };

  static Value value_of(const F& constant) { return Value::all(constant); }

  static Value load(const F* from) {
    const F* at[lanes];
    for (int i = 0; i < lanes; ++i) at[i] = from + i;
    return Value::load(at);
  }

  static void store(const Value& value, F* to) {
    F* at[lanes];
    for (int i = 0; i < lanes; ++i) at[i] = to + i;
    value.store(at);
  }
};

VERGLAS_END_LANE_CODE

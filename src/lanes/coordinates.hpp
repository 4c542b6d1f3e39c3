// Lanes of a curve's coordinates, which lie in a prime field or in its quadratic extension.
#pragma once

#include "lanes/one_lane.hpp"
#include "lanes/target.hpp"
#include "verglas/field/quadratic_extension.hpp"

VERGLAS_BEGIN_LANE_CODE

/// `Value` is lanes of Field, and has its operators. The functions here are the rest of the lane interface.
template <class Field, class Lanes>
struct Coordinates {
  using Value = Lanes;

  VERGLAS_INLINE static Value load(const Field* const* at) { return Lanes::load(at); }
  VERGLAS_INLINE static void store(const Value& a, Field* const* at) { a.store(at); }
  VERGLAS_INLINE static Value one() { return Lanes::all(Field::one()); }
  VERGLAS_INLINE static LaneMask zeros(const Value& a) { return a.zeros(); }
  VERGLAS_INLINE static Value scaled(const Value& a, const Lanes& factor) { return a.scaled(factor); }

  VERGLAS_INLINE static Value replaced(const Value& a, LaneMask mask, const Value& chosen) {
    return a.replaced(mask, chosen);
  }

  /// a / b is times_conjugate(a, b) / norm(b), so only the prime field ever has to invert.
  VERGLAS_INLINE static Lanes norm(const Value& b) { return b; }
  VERGLAS_INLINE static Value times_conjugate(const Value& a, const Value& /*b*/) { return a; }
};

template <class F, int NonResidue, class Lanes>
struct Coordinates<QuadraticExtension<F, NonResidue>, Lanes> {
  using Field = QuadraticExtension<F, NonResidue>;
  using Value = QuadraticExtension<Lanes, NonResidue>;

  VERGLAS_INLINE static Value load(const Field* const* at) {
    const F* parts[2][Lanes::width];
    for (int i = 0; i < Lanes::width; ++i) {
      parts[0][i] = &at[i]->c0;
      parts[1][i] = &at[i]->c1;
    }
    return {Lanes::load(parts[0]), Lanes::load(parts[1])};
  }

  VERGLAS_INLINE static void store(const Value& a, Field* const* at) {
    F* parts[2][Lanes::width];
    for (int i = 0; i < Lanes::width; ++i) {
      parts[0][i] = &at[i]->c0;
      parts[1][i] = &at[i]->c1;
    }
    a.c0.store(parts[0]);
    a.c1.store(parts[1]);
  }

  VERGLAS_INLINE static Value one() { return {Lanes::all(F::one()), Lanes{}}; }
  VERGLAS_INLINE static LaneMask zeros(const Value& a) { return a.c0.zeros() & a.c1.zeros(); }

  VERGLAS_INLINE static Value scaled(const Value& a, const Lanes& factor) {
    return {a.c0.scaled(factor), a.c1.scaled(factor)};
  }

  VERGLAS_INLINE static Value replaced(const Value& a, LaneMask mask, const Value& chosen) {
    return {a.c0.replaced(mask, chosen.c0), a.c1.replaced(mask, chosen.c1)};
  }

  VERGLAS_INLINE static Lanes norm(const Value& b) {
    return sum_of_products(b.c0, b.c0, times<-NonResidue>(b.c1), b.c1);
  }

  VERGLAS_INLINE static Value times_conjugate(const Value& a, const Value& b) {
    return {sum_of_products(a.c0, b.c0, times<-NonResidue>(a.c1), b.c1),
            sum_of_products(a.c1, b.c0, -a.c0, b.c1)};
  }
};

VERGLAS_END_LANE_CODE

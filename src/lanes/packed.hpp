// Several elements of a WordField, one in each lane.
#pragma once

#include "lanes/word_engines.hpp"
#include "lanes/words.hpp"

VERGLAS_BEGIN_LANE_CODE

/// Every lane is below p. `Packed{}` is zero.
template <class F>
struct Packed {
  using Engine = LaneEngine<typename F::Engine>;
  using Stored = Words<typename F::Word>;

  static constexpr int count = Stored::count;

  Stored stored;

  /// These take the unreduced words that F does.
  VERGLAS_INLINE static Packed from_stored(Stored words) { return {Engine::reduce(words)}; }
  VERGLAS_INLINE static Packed all(F element) { return {Stored::all(element.reduced().stored())}; }
  VERGLAS_INLINE static Packed load(const F* from) { return from_stored(Stored::load(from)); }

  VERGLAS_INLINE static Packed load_first(const F* from, int lanes) {
    return from_stored(Stored::load_first(from, lanes));
  }

  VERGLAS_INLINE void store(F* to) const { stored.store(to); }
  VERGLAS_INLINE void store_first(F* to, int lanes) const { stored.store_first(to, lanes); }
  VERGLAS_INLINE F operator[](int lane) const { return F::from_stored(stored[lane]); }

  VERGLAS_INLINE Packed operator+(Packed other) const { return {Engine::add(stored, other.stored)}; }
  VERGLAS_INLINE Packed operator-(Packed other) const { return {Engine::subtract(stored, other.stored)}; }
  VERGLAS_INLINE Packed operator*(Packed other) const { return {Engine::multiply(stored, other.stored)}; }
  VERGLAS_INLINE Packed operator-() const { return Packed{} - *this; }
  VERGLAS_INLINE Packed& operator+=(Packed other) { return *this = *this + other; }
  VERGLAS_INLINE Packed& operator-=(Packed other) { return *this = *this - other; }
  VERGLAS_INLINE Packed& operator*=(Packed other) { return *this = *this * other; }
  VERGLAS_INLINE Packed doubled() const { return *this + *this; }
  VERGLAS_INLINE Packed squared() const { return *this * *this; }
};

/// a b + c d, with one reduction where the field has room for it.
template <class F>
VERGLAS_INLINE Packed<F> sum_of_products(Packed<F> a, Packed<F> b, Packed<F> c, Packed<F> d) {
  return {Packed<F>::Engine::sum_of_products(a.stored, b.stored, c.stored, d.stored)};
}

VERGLAS_END_LANE_CODE

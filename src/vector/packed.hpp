// The small fields' vector operations on the CPU, in SIMD lanes.
#pragma once

#include <cstddef>

#include "runtime/shares.hpp"
#include "vector/values.hpp"

namespace verglas::detail {

/// Whether PackedVectors suit arrays of this length better than functors do.
inline bool worth_packing(const Context& ctx, std::size_t length) {
  constexpr std::size_t least = 64;
  return length >= least && !works_as_card(ctx);
}

/// Each does what its namesake in `vec` does, for arguments that have been checked.
template <class F>
struct PackedVectors {
  /// For any operator but division.
  static void combine(const Context& ctx, Operator op, const Values<F>& a, const Values<F>& b,
                      std::size_t length, Strided<F> out);
  static void divide(const Context& ctx, const Values<F>& a, Strided<const F> b, std::size_t length,
                     Strided<F> out);
  static void power(const Context& ctx, Strided<const F> a, const vec::Exponent<F>& exponent,
                    std::size_t length, Strided<F> out);
  static void powers(const Context& ctx, const F& base, const F& first, std::size_t length, Strided<F> out);

  /// The elements of `a` have `a_degree` coefficients: 1, or as many as those of F. Its strides count
  /// coefficients.
  static void inner_product(ArrayCall& call, Strided<const PrimeOf<F>> a, std::size_t a_degree,
                            std::size_t vectors, const Values<F>& b, std::size_t length, Strided<F> out);
};

}  // namespace verglas::detail

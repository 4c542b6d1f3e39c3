// How a transform of points is cut into passes, and what each thread of a pass reads.
//
// A product is over a thousand dependent field products, so a transform too small to fill the device takes as
// long as its number of passes. A pass of radix R does log2(R) stages with products that are all independent,
// for about R^2 / 3 of them among R points where butterflies take R log2(R) / 2. So idle threads buy depth,
// and a device that is full runs radix 2.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "verglas/base/bits.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::detail {

/// A pass of Stockham's self-sorting transform, by decimation in time. With m = 2^done_bits and R = 2^bits,
///
///     output[k + m q][u] = the sum over j below R of x^j input[k R + j][u], where x = g w^(k + m q),
///
/// for k below m, q below R and u below `width`. Here w has order m R, and g is the coset to the power n / (m
/// R).
///
/// The products are called terms. If j is an odd multiple of R / 2^(l + 1), then adding 2^l to q negates x^j.
/// So level l has 2^l values of j with 2^l terms each. A slot is one of those for every k and u. The levels'
/// slots come in order, and then one for j = 0.
struct PointPass {
  int done_bits;
  int bits;
  std::size_t width;

  struct Term {
    std::size_t input;
    std::uint64_t output_row;  ///< k + m q.
    std::uint64_t j;
    std::size_t u;
  };

  VERGLAS_HD static std::size_t first_slot(int level) { return low_bits(2 * level) / 3; }
  VERGLAS_HD std::size_t slot_size() const { return width << done_bits; }
  /// The terms that come before those of j = 0.
  VERGLAS_HD std::size_t products() const { return first_slot(bits) * slot_size(); }
  VERGLAS_HD std::size_t terms() const { return products() + slot_size(); }

  VERGLAS_HD Term term(std::size_t index) const {
    const std::size_t row = index / width;
    const std::size_t u = index % width;
    const std::size_t slot = row >> done_bits;
    const std::size_t k = row & low_bits(done_bits);
    const int level = (bit_length(3 * slot + 1) - 1) / 2;
    const std::size_t within = slot - first_slot(level);
    const std::size_t j = level == bits ? 0 : (2 * (within >> level) + 1) << (bits - level - 1);
    return {((k << bits) + j) * width + u, k + ((within & low_bits(level)) << done_bits), j, u};
  }

  /// Calls add(index of a term, whether to negate it) for the terms of an output, but for that of j = 0.
  template <class Add>
  VERGLAS_INLINE void for_each_product(std::size_t output, const Add& add) const {
    const std::size_t q = output / slot_size();
    VERGLAS_NO_UNROLL
    for (std::size_t n = 1; n >> bits == 0; ++n) {
      const int level = bit_length(n) - 1;
      const std::size_t slot = first_slot(level) + ((n & low_bits(level)) << level) + (q & low_bits(level));
      add(slot * slot_size() + output % slot_size(), (q >> level & 1) != 0);
    }
  }
};

/// How many products the device makes in the time of one.
std::size_t parallel_products(const Context& ctx);

/// The widest pass whose products all run at once, among `items` points.
int widest_pass_bits(std::size_t items, std::size_t parallel);

/// The fewest passes of at most `max_bits`. With `free_start`, the first is a plain stage, whose twiddles
/// are 1.
std::vector<PointPass> point_passes(int log_length, std::size_t vectors, int max_bits, bool free_start);

}  // namespace verglas::detail

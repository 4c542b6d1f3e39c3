// The loops over contiguous elements of a WordField from which the CPU builds its vector operations.
#pragma once

#include <cstddef>

#include "lanes/target.hpp"

namespace verglas::detail {

/// Inputs may be unreduced. Unless it says otherwise, a loop's output may be one of its inputs.
template <class F>
struct WordKernels {
  using Binary = void (*)(const F* a, const F* b, F* out, std::size_t count);

  Binary add;
  Binary subtract;
  Binary multiply;
  /// out = a b + c d.
  void (*sum_of_products)(const F* a, const F* b, const F* c, const F* d, F* out, std::size_t count);
  /// totals += a x + b y.
  void (*add_multiples)(const F* a, F x, const F* b, F y, F* totals, std::size_t count);
  F (*inner_product)(const F* a, const F* b, std::size_t count);

  /// These copy `count` elements of an extension of degree 2 or 4, to and from an array for each coefficient.
  /// Those start `pitch` apart, and overlap nothing.
  void (*split)(const F* elements, std::size_t degree, F* planes, std::size_t pitch, std::size_t count);
  void (*join)(const F* planes, std::size_t pitch, F* elements, std::size_t degree, std::size_t count);
};

template <class F, LaneTarget Target>
const WordKernels<F>& word_kernels();

}  // namespace verglas::detail

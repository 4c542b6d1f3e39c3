// Arrays whose every element tells where it came from.
#pragma once

#include <numeric>
#include <vector>

#include "runtime/kernels.hpp"

namespace verglas::test {

using WordVector = std::vector<Word>;

/// first, first + 1, and so on.
inline WordVector counting(std::size_t count, Word first = 0) {
  WordVector words(count);
  std::iota(words.begin(), words.end(), first);
  return words;
}

inline Buffer<Word> zeros(const Context& ctx, std::size_t count) {
  Buffer<Word> words{ctx, count};
  fill_zero(ctx, words);
  return words;
}

}  // namespace verglas::test

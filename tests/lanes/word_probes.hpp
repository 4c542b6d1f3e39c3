// The operations on words and on packed fields behind plain pointers, so that one suite checks every target.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "lanes/target.hpp"

namespace verglas::test {

/// `run` reads a vector from each of `a` and `b`, and writes one, whose lane i is `expected` of lanes i.
struct LanewiseProbe {
  std::string name;
  std::size_t word_bytes;
  std::uint64_t largest_operand;
  std::uint64_t modulus;  ///< 0 for plain words.
  void (*run)(const void* a, const void* b, void* result);
  std::uint64_t (*expected)(std::uint64_t a, std::uint64_t b);
};

/// The operations that move words. Strides are in bytes.
struct MovingProbes {
  std::size_t word_bytes;
  void (*copy_first)(const void* from, void* loaded, void* stored, int lanes);
  void (*gather)(const void* from, std::size_t stride, void* to, int lanes);
  void (*scatter)(const void* from, void* to, std::size_t stride, int lanes);
  void (*load_transposed)(const void* from, std::size_t stride, void* to);
  void (*store_transposed)(const void* from, void* to, std::size_t stride);
  void (*shuffle_transposed)(void* square);  ///< By the shuffles that only the wide targets otherwise use.
  void (*indices)(void* to);
};

struct WordProbes {
  std::size_t vector_bytes;
  std::vector<LanewiseProbe> lanewise;
  std::vector<MovingProbes> moving;
};

template <detail::LaneTarget Target>
WordProbes word_probes();

}  // namespace verglas::test

// The CPU's side of the sponge: a block of states, laid out so that a vector holds one element of several.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "hash/elements.hpp"
#include "hash/messages.hpp"
#include "hash/permutation.hpp"

namespace verglas::detail {

/// The states of `count` neighbouring messages, for run_sponge.
class BlockState {
 public:
  BlockState(const AnyPermutation& permutation, std::size_t count)
      : permutation_{permutation}, count_{count}, unit_{permutation.field.size} {
    if (count % widest_lanes != 0) clear();
  }

  std::size_t unit() const { return unit_; }
  void permute() { permutation_.permute_block(elements_, count_); }

  void clear() {
    for (int i = 0; i < permutation_.width; ++i) {
      std::memset(element(i), 0, round_up(count_, widest_lanes) * unit_);
    }
  }

  void overwrite(int first, int count, const Run& run) {
    copy({element(first), block_states * unit_, unit_}, {run.data, run.stride, run.message_pitch}, count);
  }

  void emit(int first, int count, const Output& to) {
    copy({to.data, to.stride, to.pitch}, {element(first), block_states * unit_, unit_}, count);
  }

  void add(int first, int count, const Run& run) {
    const AnyField field{permutation_.field};
    for (int i = 0; i < count; ++i) {
      std::byte* sum = element(first + i);
      const std::byte* term = run.data + static_cast<std::size_t>(i) * run.stride;
      for (std::size_t s = 0; s < count_; ++s) {
        std::byte* place = sum + s * unit_;
        field.write(place, field.add(field.read(place), field.read(term + s * run.message_pitch)));
      }
    }
  }

 private:
  template <class Byte>
  struct Grid {
    Byte* data;
    std::size_t element_pitch;
    std::size_t state_pitch;
  };

  std::byte* element(int i) { return elements_ + static_cast<std::size_t>(i) * block_states * unit_; }

  void copy(Grid<std::byte> to, Grid<const std::byte> from, int elements) const {
    const auto count = static_cast<std::size_t>(elements);
    switch (unit_) {
      case 4:
        return copy_units<4>(to, from, count);
      case 8:
        return copy_units<8>(to, from, count);
      default:
        for (std::size_t offset = 0; offset < unit_; offset += 8, to.data += 8, from.data += 8) {
          copy_units<8>(to, from, count);
        }
    }
  }

  template <std::size_t Size>
  void copy_units(Grid<std::byte> to, Grid<const std::byte> from, std::size_t elements) const {
    const std::size_t states = count_;
    for (std::size_t i = 0; i < elements; ++i) {
      std::byte* target = to.data + i * to.element_pitch;
      const std::byte* source = from.data + i * from.element_pitch;
#pragma GCC unroll 8
      for (std::size_t s = 0; s < states; ++s) {
        std::memcpy(target + s * to.state_pitch, source + s * from.state_pitch, Size);
      }
    }
  }

  const AnyPermutation& permutation_;
  std::size_t count_;
  std::size_t unit_;
  alignas(64) std::byte elements_[max_state_width * block_states * sizeof(AnyElement)];
};

}  // namespace verglas::detail

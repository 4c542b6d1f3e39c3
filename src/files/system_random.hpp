// Randomness that must stay secret or unpredictable: blinding, and the weights of batched checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace verglas::detail {

/// Fills `bytes` from the operating system's generator, or throws ErrorCode::system_failure.
void fill_system_random(std::span<std::byte> bytes);

/// A uniform element of a prime field.
template <class F>
F system_random_element() {
  auto next_word = [] {
    std::uint64_t word = 0;
    fill_system_random(std::as_writable_bytes(std::span{&word, 1}));
    return word;
  };
  return F::random(next_word);
}

}  // namespace verglas::detail

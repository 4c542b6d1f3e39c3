// Small kernels for the runtime's tests, run through for_each.
#pragma once

#include <cstdint>

#include "verglas/runtime/buffer.hpp"

namespace verglas::test {

using Word = std::uint64_t;

/// words[i] += i + addend.
void add_index(const Context& ctx, Buffer<Word>& words, Word addend = 0);

/// Keeps a card's stream busy for some tens of milliseconds, so that missing order shows. No-op on the CPU.
void stall(const Context& ctx);

}  // namespace verglas::test

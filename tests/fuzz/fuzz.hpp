// The entry point of a fuzzer. Its one source includes this and defines `parse`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "verglas/base/error.hpp"

/// Reads `input` as a user's file, and then touches all that the parser vouched for.
void parse(std::span<const std::byte> input);

/// Ends the run with a report if a parser broke its promise.
inline void promise(bool kept) {
  if (!kept) std::abort();
}

/// `part` must be `length` bytes of `input`.
inline void promise_part(std::span<const std::byte> input, std::span<const std::byte> part,
                         std::size_t length) {
  promise(part.size() == length);
  if (length == 0) return;
  promise(&part.front() >= &input.front() && &part.back() <= &input.back());
}

/// The one way in which a parser may fail is to refuse its argument.
// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's name, in one source.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    parse(std::as_bytes(std::span{data, size}));
  } catch (const verglas::Error& error) {
    promise(error.code() == verglas::ErrorCode::invalid_argument);
  }
  return 0;
}

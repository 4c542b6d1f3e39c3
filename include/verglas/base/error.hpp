// The one channel through which the library reports failure.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace verglas {

enum class ErrorCode {
  invalid_argument = 1,    ///< The call can never succeed with these arguments.
  out_of_memory = 2,       ///< The budget or the device has too little room. The context stays usable.
  device_unavailable = 3,  ///< No driver, no such card, no code for it, or a build without CUDA.
  device_failure = 4,      ///< The CUDA runtime reported a fault.
  system_failure = 5,      ///< The operating system refused something, such as a file.
  unsatisfied = 6,         ///< No valid proof came of the witness.
};

/// The message names the argument and the cause.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error{message}, code_{code} {}

  ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

namespace detail {

/// Throws an Error whose message is the concatenation of `parts`.
template <class... Parts>
[[noreturn]] __attribute__((cold, noinline)) void fail(ErrorCode code, const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  throw Error{code, message.str()};
}

/// Checks a condition on a caller's arguments.
template <class... Parts>
constexpr void require(bool holds, const Parts&... parts) {
  if (!holds) fail(ErrorCode::invalid_argument, parts...);
}

}  // namespace detail
}  // namespace verglas

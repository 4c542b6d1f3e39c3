// Lets a primitive's refusal say which file or argument it was about.
#pragma once

#include <string_view>

#include "verglas/base/error.hpp"

namespace verglas::detail {

/// Returns work(). If that refuses an argument, the message starts with `subject`.
template <class Work>
auto naming(std::string_view subject, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid_argument) throw;
    fail(error.code(), subject, ": ", error.what());
  }
}

}  // namespace verglas::detail

#include "support/backends.hpp"

#include <cstdlib>

namespace verglas::test {

void OnBackend::SetUp() {
  if (!on_cuda()) return;
  static const std::string obstacle = why_no_cuda();
  if (!obstacle.empty()) {
    const char* required = std::getenv("VERGLAS_REQUIRE_GPU");
    if (required != nullptr && std::string_view{required} == "1") FAIL() << obstacle;
    GTEST_SKIP() << obstacle;
  }
  ctx_ = Context{GetParam()};
}

testing::AssertionResult refuses(const std::function<void()>& call, std::string_view words, ErrorCode code) {
  try {
    call();
  } catch (const Error& error) {
    if (error.code() == code && std::string_view{error.what()}.find(words) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "error " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "the call succeeded";
}

}  // namespace verglas::test

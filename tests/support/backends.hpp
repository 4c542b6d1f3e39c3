// Runs a suite once on each back end, and checks errors.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "verglas/base/error.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::test {

/// The parameter is a device's name. With no GPU the CUDA cases are skipped, unless VERGLAS_REQUIRE_GPU=1.
class OnBackend : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;

  const Context& ctx() const { return ctx_; }
  static bool on_cuda() { return GetParam() == "cuda"; }
  /// Another context on the same device.
  static Context context_with(const ContextOptions& options) { return Context{GetParam(), options}; }

 private:
  Context ctx_{"cpu"};
};

/// Whether `call` throws an Error with this code and with `words` in its message.
testing::AssertionResult refuses(const std::function<void()>& call, std::string_view words,
                                 ErrorCode code = ErrorCode::invalid_argument);

}  // namespace verglas::test

/// Cases are named Suite.Test/cpu and Suite.Test/cuda.
#define VERGLAS_ON_BACKENDS(Suite, ...)                           \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(__VA_ARGS__), \
                           [](const auto& backend) { return backend.param; })
#define VERGLAS_ON_EACH_BACKEND(Suite) VERGLAS_ON_BACKENDS(Suite, "cpu", "cuda")

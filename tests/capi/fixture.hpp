// Calls the C interface on C++ arrays, so that its results can be compared with the C++ interface's.
#pragma once

#include <verglas.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/backends.hpp"
#include "verglas/verglas.hpp"

namespace verglas::test {

using bn254::Fr;
using bn254::G1;

/// Each frees the status.
inline testing::AssertionResult succeeds(verglas_status status) {
  const std::string message = verglas_status_message(status);
  verglas_status_free(status);
  return status == nullptr ? testing::AssertionSuccess() : testing::AssertionFailure() << message;
}

inline testing::AssertionResult fails(verglas_status status, std::string_view words,
                                      int code = VERGLAS_INVALID_ARGUMENT) {
  const std::string message = verglas_status_message(status);
  const int found = verglas_status_code(status);
  verglas_status_free(status);
  if (found == code && message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "code " << found << ": " << message;
}

#define EXPECT_OK(call) EXPECT_TRUE(succeeds(call))

inline verglas_type type_named(const char* name) {
  verglas_type type = 0;
  EXPECT_OK(verglas_type_named(name, &type));
  return type;
}

template <class T>
verglas_array array(const char* type, const std::vector<T>& elements, std::size_t vectors = 1,
                    std::uint32_t layout = VERGLAS_ROWS) {
  verglas_array made{};
  made.data = const_cast<T*>(elements.data());
  made.length = elements.size();
  made.vectors = vectors;
  made.type = type_named(type);
  made.layout = layout;
  return made;
}

/// A struct that can grow, with its defaults.
template <class T>
T sized() {
  T value{};
  value.size = sizeof value;
  return value;
}

class CInterface : public OnBackend {
 protected:
  void SetUp() override {
    OnBackend::SetUp();
    if (!IsSkipped())
      c = opened(
          [](verglas_handle* out) { return verglas_context_create(GetParam().c_str(), nullptr, out); });
  }

  /// The context goes first, before all that was made through it.
  void TearDown() override {
    for (const verglas_handle handle : open_) EXPECT_OK(verglas_close(handle));
  }

  /// The handle that `create` returns, which is closed after the test.
  verglas_handle opened(const std::function<verglas_status(verglas_handle*)>& create) {
    verglas_handle handle = 0;
    EXPECT_OK(create(&handle));
    return kept(handle);
  }

  verglas_handle kept(verglas_handle handle) { return open_.emplace_back(handle); }

  /// A copy in a new buffer on the device.
  verglas_array resident(const verglas_array& host, std::size_t element_bytes) {
    verglas_array device = host;
    device.data = nullptr;
    device.owner = opened([&](verglas_handle* out) {
      return verglas_buffer_create(c, host.length * element_bytes, VERGLAS_DEVICE, out);
    });
    EXPECT_OK(verglas_copy(c, host, device));
    return device;
  }

  template <class T>
  std::vector<T> fetched(const verglas_array& from) const {
    std::vector<T> elements(from.length);
    verglas_array to = array("u8", elements);
    to.type = from.type;
    EXPECT_OK(verglas_copy(c, from, to));
    return elements;
  }

  verglas_context c = 0;

 private:
  std::vector<verglas_handle> open_;
};

}  // namespace verglas::test

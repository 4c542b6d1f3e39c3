#include "capi/boundary.hpp"

#include <algorithm>
#include <new>
#include <string>

#include "verglas/build_options.hpp"

struct verglas_failure {  // NOLINT(readability-identifier-naming)
  std::int32_t code;
  std::string message;
};

namespace verglas::capi {
namespace {

/// Reporting this needs no memory.
verglas_status host_out_of_memory() {
  static verglas_failure failure{VERGLAS_OUT_OF_MEMORY, "out of memory"};
  return &failure;
}

std::uint32_t declared_size(const void* growing, const char* what) {
  // No struct will come near this, so a larger size is one that was never set.
  constexpr std::uint32_t largest = 4096;
  const auto size = element_at<std::uint32_t>(growing, what);
  require(size >= sizeof size && size <= largest, what, ": its size is ", size,
          ", and must be the struct's sizeof");
  return size;
}

}  // namespace

verglas_status current_failure() noexcept {
  try {
    try {
      throw;
    } catch (const Error& error) {
      return new verglas_failure{static_cast<std::int32_t>(error.code()), error.what()};
    } catch (const std::bad_alloc&) {
      return host_out_of_memory();
    } catch (const std::length_error&) {
      return host_out_of_memory();
    } catch (const std::exception& error) {
      return new verglas_failure{VERGLAS_SYSTEM_FAILURE, error.what()};
    }
  } catch (...) {
    return host_out_of_memory();
  }
}

void refuse_null(const char* argument) {
  detail::fail(ErrorCode::invalid_argument, "the pointer to ", argument, " is null");
}

void require_choice(std::uint32_t value, std::size_t count, const char* argument) {
  require(value < count, argument, " is ", value, ", and must be below ", count);
}

void read_growing(const void* from, void* to, std::size_t known_size) {
  if (from == nullptr) return;
  const std::span given{static_cast<const std::byte*>(from), declared_size(from, "the options")};
  const std::size_t shared = std::min(given.size(), known_size);
  require(std::ranges::all_of(given.subspan(shared), [](std::byte byte) { return byte == std::byte{}; }),
          "the options set members that Verglas ", version, " does not have");
  std::memcpy(to, from, shared);
}

void write_growing(const void* from, void* to, std::size_t known_size) {
  const std::size_t size = declared_size(to, "the info");
  constexpr std::size_t first = sizeof(std::uint32_t);
  std::memset(static_cast<std::byte*>(to) + first, 0, size - first);
  std::memcpy(static_cast<std::byte*>(to) + first, static_cast<const std::byte*>(from) + first,
              std::min(size, known_size) - first);
}

}  // namespace verglas::capi

const char* verglas_version() { return verglas::version; }
int32_t verglas_status_code(verglas_status status) { return status == nullptr ? VERGLAS_OK : status->code; }
const char* verglas_status_message(verglas_status status) {
  return status == nullptr ? "" : status->message.c_str();
}

void verglas_status_free(verglas_status status) {
  if (status != verglas::capi::host_out_of_memory()) delete status;
}

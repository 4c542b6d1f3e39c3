#include "files/system_random.hpp"

#include <sys/random.h>

#include <cerrno>
#include <system_error>

#include "verglas/base/error.hpp"

namespace verglas::detail {

void fill_system_random(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t filled = getrandom(bytes.data(), bytes.size(), 0);
    if (filled >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(filled));
    } else if (errno != EINTR) {
      fail(ErrorCode::system_failure, "getrandom: ", std::generic_category().message(errno));
    }
  }
}

}  // namespace verglas::detail

#include "files/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "verglas/base/error.hpp"

namespace verglas::detail {
namespace {

class Descriptor {
 public:
  /// Without O_NONBLOCK, opening a named pipe would wait for a writer.
  explicit Descriptor(const char* path) : number_{open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)} {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }

 private:
  int number_;
};

[[noreturn]] void refuse(const std::filesystem::path& path, int error) {
  fail(ErrorCode::system_failure, path.native(), ": ", std::generic_category().message(error));
}

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path) {
  const Descriptor file{path.c_str()};
  struct stat status = {};
  if (file.number() < 0 || fstat(file.number(), &status) != 0) refuse(path, errno);
  if (S_ISDIR(status.st_mode)) refuse(path, EISDIR);
  if (!S_ISREG(status.st_mode)) fail(ErrorCode::system_failure, path.native(), ": Not a regular file");

  size_ = static_cast<std::size_t>(status.st_size);
  if (size_ == 0) return;
  address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (address_ == MAP_FAILED) refuse(path, errno);
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) munmap(address_, size_);
}

}  // namespace verglas::detail

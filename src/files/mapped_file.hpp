// A file's bytes, without reading it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

namespace verglas::detail {

/// A regular file of any size, mapped read-only. Nobody may shorten it while it is mapped.
class MappedFile {
 public:
  /// Throws ErrorCode::system_failure, with the path and the system's reason.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::span<const std::byte> bytes() const { return {static_cast<const std::byte*>(address_), size_}; }

 private:
  void* address_ = nullptr;  ///< Null for an empty file.
  std::size_t size_ = 0;
};

}  // namespace verglas::detail

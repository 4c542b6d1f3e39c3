// An output that is whole or not there.
#pragma once

#include <filesystem>
#include <string>

namespace verglas::cli {

/// Its contents wait in a file beside the path until `commit` renames that. A path that is no regular file,
/// such as a pipe, is written by `commit` itself.
class StagedFile {
 public:
  StagedFile(const std::string& path, std::string contents);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void commit();

 private:
  void write(const std::filesystem::path& to) const;

  std::string name_;
  std::string contents_;
  std::filesystem::path path_;
  std::filesystem::path staged_;  ///< Empty once there is nothing to remove.
};

}  // namespace verglas::cli

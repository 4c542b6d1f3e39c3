#include "cli/staged_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace verglas::cli {

namespace fs = std::filesystem;

StagedFile::StagedFile(const std::string& path, std::string contents)
    : name_{path}, contents_{std::move(contents)} {
  if (fs::is_directory(path)) throw std::system_error{EISDIR, std::generic_category(), name_};
  if (fs::is_other(path)) return;
  path_ = fs::weakly_canonical(path);
  const fs::path staged = path_.string() + '.' + std::to_string(getpid()) + ".partial";
  try {
    write(staged);
  } catch (const std::system_error&) {
    std::error_code ignored;
    fs::remove(staged, ignored);
    throw;
  }
  staged_ = staged;
}

StagedFile::~StagedFile() {
  std::error_code ignored;
  if (!staged_.empty()) fs::remove(staged_, ignored);
}

void StagedFile::commit() {
  if (staged_.empty()) return write(name_);
  fs::rename(staged_, path_);
  staged_.clear();
}

void StagedFile::write(const fs::path& to) const {
  std::FILE* file = std::fopen(to.c_str(), "wb");
  const bool written =
      file != nullptr && std::fwrite(contents_.data(), 1, contents_.size(), file) == contents_.size();
  if (file == nullptr || std::fclose(file) != 0 || !written)
    throw std::system_error{errno, std::generic_category(), name_};
}

}  // namespace verglas::cli

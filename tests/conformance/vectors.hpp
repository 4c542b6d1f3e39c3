// Published test vectors, which are kept outside the repository.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "support/backends.hpp"

namespace verglas::test {

using Bytes = std::vector<std::uint8_t>;

Bytes from_hex(const std::string& hex);

struct PrecompileCase {
  std::string name;
  Bytes input;
  Bytes expected;
  std::string expected_error;  ///< Empty for a valid input.
};

/// Vectors are read from VERGLAS_VECTORS, by default ../shared/vectors. Where that folder is absent the cases
/// are skipped, unless VERGLAS_REQUIRE_VECTORS=1.
class OnVectors : public OnBackend {
 protected:
  void SetUp() override;

  static std::filesystem::path path(const std::string& file);
  /// These two throw if the file is missing.
  static std::ifstream open(const std::string& file);
  static std::vector<std::byte> read_bytes(const std::string& file);
  /// Ethereum's precompile cases. Throws if the file is missing or has no cases.
  static std::vector<PrecompileCase> read_cases(const std::string& file);
  /// The lines that follow the first `skipped`, from hex and end to end. Throws if the file is missing.
  static Bytes read_hex_lines(const std::string& file, int skipped);
};

}  // namespace verglas::test

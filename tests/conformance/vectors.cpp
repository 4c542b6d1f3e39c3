#include "conformance/vectors.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace verglas::test {
namespace {

std::string environment(const char* variable, const char* fallback) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : fallback;
}

std::filesystem::path folder() { return environment("VERGLAS_VECTORS", "../shared/vectors"); }

}  // namespace

Bytes from_hex(const std::string& hex) {
  Bytes bytes(hex.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(std::stoul(hex.substr(2 * i, 2), nullptr, 16));
  }
  return bytes;
}

void OnVectors::SetUp() {
  if (!std::filesystem::is_directory(folder())) {
    const std::string obstacle =
        "there are no test vectors in " + folder().string() + "; set VERGLAS_VECTORS";
    if (environment("VERGLAS_REQUIRE_VECTORS", "") == "1") FAIL() << obstacle;
    GTEST_SKIP() << obstacle;
  }
  OnBackend::SetUp();
}

std::filesystem::path OnVectors::path(const std::string& file) {
  return std::filesystem::absolute(folder() / file);
}

std::vector<std::byte> OnVectors::read_bytes(const std::string& file) {
  std::vector<std::byte> bytes(std::filesystem::file_size(path(file)));
  open(file).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

std::ifstream OnVectors::open(const std::string& file) {
  std::ifstream stream{folder() / file};
  if (!stream) throw std::runtime_error{"cannot read " + (folder() / file).string()};
  return stream;
}

std::vector<PrecompileCase> OnVectors::read_cases(const std::string& file) {
  std::vector<PrecompileCase> cases;
  for (const nlohmann::json& entry : nlohmann::json::parse(open(file))) {
    cases.push_back({entry.at("Name"), from_hex(entry.at("Input")), from_hex(entry.value("Expected", "")),
                     entry.value("ExpectedError", "")});
  }
  if (cases.empty()) throw std::runtime_error{file + " has no cases"};
  return cases;
}

Bytes OnVectors::read_hex_lines(const std::string& file, int skipped) {
  std::ifstream stream = open(file);
  std::string hex;
  for (std::string line; stream >> line; --skipped) {
    if (skipped <= 0) hex += line;
  }
  return from_hex(hex);
}

}  // namespace verglas::test

#include "files/mapped_file.hpp"
#include "groth16/files.hpp"
#include "verglas/groth16.hpp"

namespace verglas::groth16 {

KeyInfo describe_zkey(const std::filesystem::path& file) {
  const detail::MappedFile mapped{file};
  const detail::ZkeyFile key{mapped.bytes(), file.string()};
  return {key.curve.name, key.signals, key.public_inputs, key.domain_size};
}

}  // namespace verglas::groth16

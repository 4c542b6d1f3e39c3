#include "kzg/ptau_file.hpp"

#include <cstdint>

#include "verglas/base/error.hpp"

namespace verglas::detail {

PtauFile::PtauFile(std::span<const std::byte> bytes, const std::string& name) {
  const Container file{bytes, "ptau", 1, name};
  ByteCursor header = file.section(1, "the header");
  curve = read_base_modulus(header);
  const auto power = header.read<std::uint32_t>();
  header.take_last(sizeof(std::uint32_t));  // The power of the ceremony that it was cut from.
  require(power >= 1 && power <= static_cast<std::uint32_t>(curve.two_adicity), name, ": its power, ", power,
          ", is not from 1 to ", curve.two_adicity);

  const std::uint64_t size = std::uint64_t{1} << power;
  g1_powers = file.section(2, "the powers in G1").take_last(2 * size - 1, curve.g1_bytes);
  g2_powers = file.section(3, "the powers in G2").take_last(size, curve.g2_bytes);
  // A last basis of twice that size follows. It was made with a power missing, and serves Groth16 alone.
  if (file.has(12))
    g1_bases = file.section(12, "the Lagrange bases in G1").take(2 * size - 1, curve.g1_bytes);
}

std::span<const std::byte> PtauFile::lagrange(std::size_t size) const {
  return g1_bases.empty() ? g1_bases : g1_bases.subspan((size - 1) * curve.g1_bytes, size * curve.g1_bytes);
}

}  // namespace verglas::detail

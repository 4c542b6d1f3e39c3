#include "groth16/files.hpp"

#include <bit>

#include "verglas/base/error.hpp"

namespace verglas::detail {
namespace {

void require_groth16(const Container& file) {
  const auto protocol = file.section(1, "the protocol").read<std::uint32_t>();
  require(protocol != 2 && protocol != 10, file.name(), ": it is a key for ",
          protocol == 2 ? "PLONK" : "FFLONK", ", not for Groth16");
  require(protocol == 1, file.name(), ": its protocol is ", protocol, ", and Groth16's is 1");
}

}  // namespace

ZkeyFile::ZkeyFile(Bytes bytes, const std::string& name) {
  const Container file{bytes, "zkey", 1, name};
  require_groth16(file);
  ByteCursor header = file.section(2, "the header");
  curve = read_base_modulus(header);
  require(read_scalar_modulus(header).name == std::string_view{curve.name}, name,
          ": its two moduli are of different curves");
  signals = header.read<std::uint32_t>();
  public_inputs = header.read<std::uint32_t>();
  domain_size = header.read<std::uint32_t>();
  require(public_inputs < signals, name, ": it has ", public_inputs, " public inputs among ", signals,
          " signals");
  require(std::has_single_bit(domain_size) && std::countr_zero(domain_size) <= curve.two_adicity, name,
          ": its domain's size, ", domain_size, ", is not a power of two up to 2^", curve.two_adicity);
  alpha_g1 = header.take(curve.g1_bytes);
  beta_g1 = header.take(curve.g1_bytes);
  beta_g2 = header.take(curve.g2_bytes);
  gamma_g2 = header.take(curve.g2_bytes);
  delta_g1 = header.take(curve.g1_bytes);
  delta_g2 = header.take_last(curve.g2_bytes);

  ic = file.section(3, "the points IC").take_last(public_inputs + 1, curve.g1_bytes);
  ByteCursor matrices = file.section(4, "the matrices");
  entries = matrices.take_last(matrices.read<std::uint32_t>(), entry_bytes());
  a = file.section(5, "the points A").take_last(signals, curve.g1_bytes);
  b_g1 = file.section(6, "the points B1").take_last(signals, curve.g1_bytes);
  b_g2 = file.section(7, "the points B2").take_last(signals, curve.g2_bytes);
  c = file.section(8, "the points C").take_last(signals - public_inputs - 1, curve.g1_bytes);
  h = file.section(9, "the points H").take_last(domain_size, curve.g1_bytes);
}

ZkeyFile::Entry ZkeyFile::entry(std::size_t index) const {
  const auto found = unaligned_item<Entry>(entries.subspan(index * entry_bytes()));
  require(found.matrix < 2 && found.row < domain_size && found.signal < signals, "entry ", index,
          " is for matrix ", found.matrix, ", row ", found.row, " and signal ", found.signal,
          ", and there are 2, ", domain_size, " and ", signals);
  return found;
}

WitnessFile::WitnessFile(std::span<const std::byte> bytes, const std::string& name) {
  const Container file{bytes, "wtns", 2, name};
  ByteCursor header = file.section(1, "the header");
  curve = read_scalar_modulus(header);
  const auto count = header.read<std::uint32_t>();
  header.require_end();
  values = file.section(2, "the values").take_last(count, curve.scalar_bytes);
}

}  // namespace verglas::detail

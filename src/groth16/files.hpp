// The sections of .zkey and .wtns files, as snarkjs 0.7.6 writes them. Neither class owns any of the bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "files/curves.hpp"

namespace verglas::detail {

/// Its sections have the lengths that its header promises.
struct ZkeyFile {
  using Bytes = std::span<const std::byte>;

  /// An entry of the matrix A or B. Its value follows it, times R^2.
  struct Entry {
    std::uint32_t matrix;
    std::uint32_t row;
    std::uint32_t signal;
  };

  /// It reads only the header.
  ZkeyFile(Bytes bytes, const std::string& name);

  std::size_t entry_count() const { return entries.size() / entry_bytes(); }
  /// Refuses an entry that lies outside the matrices.
  Entry entry(std::size_t index) const;
  Bytes value(std::size_t index) const {
    return entries.subspan(index * entry_bytes() + sizeof(Entry), curve.scalar_bytes);
  }

  FileCurve curve{};
  std::size_t signals = 0;
  std::size_t public_inputs = 0;  ///< Fewer than the signals.
  std::size_t domain_size = 0;    ///< A power of two within the curve's two-adicity.
  Bytes alpha_g1, beta_g1, beta_g2, gamma_g2, delta_g1, delta_g2;
  Bytes ic;
  Bytes entries;
  Bytes a, b_g1, b_g2;  ///< A point for each signal.
  Bytes c;              ///< A point for each private signal.
  Bytes h;              ///< The odd Lagrange points of twice the domain, over delta.

 private:
  std::size_t entry_bytes() const { return sizeof(Entry) + curve.scalar_bytes; }
};

struct WitnessFile {
  WitnessFile(std::span<const std::byte> bytes, const std::string& name);

  FileCurve curve{};
  std::span<const std::byte> values;  ///< Plain integers.
};

}  // namespace verglas::detail

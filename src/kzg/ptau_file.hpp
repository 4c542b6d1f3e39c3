// The sections of a .ptau file, as snarkjs 0.7.6 writes them.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "files/curves.hpp"

namespace verglas::detail {

/// Its sections have the lengths that the header promises. It owns none of the bytes, and reads no point.
struct PtauFile {
  PtauFile(std::span<const std::byte> bytes, const std::string& name);

  std::size_t power_count() const { return g1_powers.size() / curve.g1_bytes; }
  /// The Lagrange basis of snarkjs's root of order `size`, a power of two within the powers. It is empty
  /// unless the file is prepared.
  std::span<const std::byte> lagrange(std::size_t size) const;

  FileCurve curve{};
  std::span<const std::byte> g1_powers;
  std::span<const std::byte> g2_powers;  ///< At least two.
  std::span<const std::byte> g1_bases;   ///< Of 1, 2, 4 points and so on.
};

}  // namespace verglas::detail

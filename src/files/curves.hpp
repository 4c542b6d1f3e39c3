// snarkjs's files name a curve by its moduli, each a u32 length and that many little-endian bytes.
#pragma once

#include <cstddef>
#include <string_view>

#include "files/container.hpp"

namespace verglas::detail {

/// One of PairingCurves. Its points lie in a file as they do in memory, but at any address.
struct FileCurve {
  const char* name;
  std::size_t scalar_bytes;
  std::size_t g1_bytes;
  std::size_t g2_bytes;
  int two_adicity;

  /// Refuses a file of another curve than the caller's.
  void require_to_be(std::string_view expected, std::string_view file) const;
};

/// These read a modulus, and refuse one that no curve of this build has.
FileCurve read_base_modulus(ByteCursor& cursor);
FileCurve read_scalar_modulus(ByteCursor& cursor);

}  // namespace verglas::detail

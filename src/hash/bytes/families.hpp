// The byte hashes' code, by family.
#pragma once

#include "hash/bytes/blake.hpp"
#include "hash/bytes/keccak.hpp"
#include "hash/bytes/sha256.hpp"

namespace verglas::detail {

/// Returns use(Family{}).
template <class Use>
auto on_family(ByteFamily family, const Use& use) {
  if (family == ByteFamily::keccak) return use(Keccak{});
  if (family == ByteFamily::sha256) return use(Sha256{});
  if (family == ByteFamily::blake2s) return use(Blake2s{});
  return use(Blake3{});
}

}  // namespace verglas::detail

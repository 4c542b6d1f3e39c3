#include "ethereum/challenges.hpp"

#include <string_view>
#include <vector>

#include "ethereum/items.hpp"
#include "verglas/field/bytes.hpp"

namespace verglas::detail {
namespace {

using namespace ethereum;

class Message {
 public:
  Message& add(std::span<const std::uint8_t> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
    return *this;
  }

  Message& add(std::string_view text) {
    return add({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  }
  Message& add(std::uint64_t number) { return add(to_bytes(UInt<1>{number}, std::endian::big)); }

  std::vector<std::uint8_t> bytes;
};

}  // namespace

Hasher<std::uint8_t> make_blob_hasher(const Context& ctx) {
  // The degree takes 16 bytes.
  return {ctx,
          ByteHash::sha256,
          {.prefix = Message{}.add("FSBLOBVERIFY_V1_").add(0U).add(elements_per_blob).bytes}};
}

Hasher<std::uint8_t> make_cell_hasher(const Context& ctx) {
  return {ctx,
          ByteHash::sha256,
          {.prefix = Message{}.add("RCKZGCBATCH__V1_").add(elements_per_blob).add(elements_per_cell).bytes}};
}

Buffer<BlobElement> blob_challenges(const Context& ctx, const EthereumTables& tables, Input blobs,
                                    Input commitments) {
  // A message is one thread's work, and the host's threads are the faster. So bytes that it has are hashed
  // there.
  const bool at_hand =
      blobs.location().memory == Memory::host && commitments.location().memory == Memory::host;
  const Context hashing = at_hand ? on_host(ctx) : ctx;
  const std::size_t count = blobs.size() / bytes_per_blob;
  Buffer<std::uint8_t> digests{hashing, count * bytes_per_element};
  hash(hashing, tables.blob_hasher, {rows(blobs, count), rows(commitments, count)}, digests);
  return reduce_elements(ctx, digests);
}

BlobElement cell_challenge(const EthereumTables& tables, const CellClaims& claims) {
  const std::size_t count = claims.cell_indices.size();
  Message message;
  message.add(claims.commitments.size() / bytes_per_point).add(count).add(claims.commitments);
  for (std::size_t k = 0; k < count; ++k) {
    message.add(claims.commitment_indices[k]).add(claims.cell_indices[k]);
    message.add(claims.cells.subspan(k * bytes_per_cell, bytes_per_cell));
    message.add(claims.proofs.subspan(k * bytes_per_point, bytes_per_point));
  }
  return BlobElement{integer_from_bytes<4>(tables.cell_hasher.hash(message.bytes), std::endian::big)};
}

}  // namespace verglas::detail

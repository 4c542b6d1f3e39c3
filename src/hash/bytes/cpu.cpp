// The byte hashes on the CPU: lanes for many messages, and plain words for one.

#include <cstring>

#include "hash/bytes/families.hpp"
#include "hash/job.hpp"
#include "lanes/host.hpp"

namespace verglas::detail {
namespace {

struct CalledBlock : OneBlock {
  using OneBlock::OneBlock;
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the hashes are templates over the type.
  unsigned fill(unsigned size) { return fill_blocks(*this, size); }
};

}  // namespace

__attribute__((noinline)) unsigned fill_blocks(BlockBuffers& buffers, unsigned size) {
  return buffers.fill(size);
}

void hash_bytes_on_host(const Context& ctx, const ByteJob& job, std::size_t message_bytes) {
  const ByteFamily family = job.algorithm.family;
  const ByteLanes vector = on_lane_target([&](auto target) { return byte_lanes<target>(family); });
  const auto scalar = on_family(family, []<class Family>(Family) {
    return +[](const ByteAlgorithm& algorithm, CalledBlock& block) { Family::hash(algorithm, block); };
  });
  share_on_host(ctx, job.work, vector.lanes, message_bytes,
                [&](std::size_t message, std::size_t result, unsigned count) {
                  alignas(64) std::byte blocks[ByteLanes::most_lanes * ByteLanes::lane_pitch];
                  std::memset(blocks, 0, (count == 1 ? 1 : vector.lanes) * ByteLanes::lane_pitch);
                  CalledBlock buffers{job, message, {blocks, count, ByteLanes::lane_pitch}};
                  count == 1 ? scalar(job.algorithm, buffers) : vector.hash(job.algorithm, buffers);
                  buffers.deliver(result);
                });
}

}  // namespace verglas::detail

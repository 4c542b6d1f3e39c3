// The byte hashes on a card. A thread keeps one state in registers, and gathers each block in shared memory.

#include <type_traits>

#include "hash/bytes/families.hpp"
#include "hash/bytes/plonky2_keccak.hpp"
#include "hash/launch.hpp"

namespace verglas::detail {
namespace {

/// The bounds leave a thread 128 registers.
template <class Family>
__global__ void __launch_bounds__(hash_block_threads, 4)
    byte_hash_kernel(const __grid_constant__ ByteJob job) {
  // An odd number of words keeps the threads in different banks.
  constexpr unsigned words = std::is_same_v<Family, Keccak> ? largest_block / 8 : 9;
  __shared__ std::uint64_t blocks[hash_block_threads][words];
  share_work(job.work, [&](std::size_t message, std::size_t result) {
    OneBlock block{job, message, {reinterpret_cast<std::byte*>(blocks[threadIdx.x])}};
    Family::hash(job.algorithm, block);
    block.deliver(result);
  });
}

}  // namespace

void hash_bytes_on_card(const Context& ctx, const ByteJob& job) {
  on_family(job.algorithm.family, [&]<class Family>(Family) {
    launch<byte_hash_kernel<Family>>(ctx, {grid_for(ctx, job.work), hash_block_threads}, job);
  });
}

void launch_plonky2_keccak(const Context& ctx, const SpongeJob& job) {
  launch_sponge(ctx, job, Plonky2Keccak{});
}

}  // namespace verglas::detail

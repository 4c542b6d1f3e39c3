// The byte hashes on the CPU's vectors, one message in each lane.

#include "hash/bytes/families.hpp"
#include "lanes/transpose.hpp"

VERGLAS_BEGIN_LANE_CODE
namespace {

class LaneBlocks {
 public:
  using Word32 = Words32;
  using Word64 = Words64;

  explicit LaneBlocks(BlockBuffers& buffers) : buffers_{buffers} {}

  bool done() const { return buffers_.done(); }
  unsigned fill(unsigned size) { return fill_blocks(buffers_, size); }
  void mark(unsigned at, std::uint8_t bits) const { buffers_.mark(at, bits); }

  template <class T, int Count>
  __attribute__((noinline)) void load(Words<T> (&words)[Count]) const {
    constexpr int square = Words<T>::count;
    const std::byte* from = buffers_.block(0);
    VERGLAS_NO_UNROLL
    for (int i = 0; i + square <= Count; i += square, from += vector_bytes) {
      load_transposed(from, ByteLanes::lane_pitch, words + i);
    }
    for (int i = Count - Count % square; i < Count; ++i, from += sizeof(T)) {
      words[i] = Words<T>::gather(from, ByteLanes::lane_pitch);
    }
  }

  template <class T>
  __attribute__((noinline)) void store(const Words<T>* words) const {
    constexpr int square = Words<T>::count;
    Words<T> padded[square > 8 ? square : 8]{};
    for (int i = 0; i < 8; ++i) padded[i] = words[i];
    std::byte* to = buffers_.block(0);
    VERGLAS_NO_UNROLL
    for (int i = 0; i < 8; i += square, to += vector_bytes) {
      store_transposed(to, ByteLanes::lane_pitch, padded + i);
    }
  }

 private:
  BlockBuffers& buffers_;
};

template <class Family>
void hash_in_lanes(const ByteAlgorithm& algorithm, BlockBuffers& buffers) {
  LaneBlocks blocks{buffers};
  Family::hash(algorithm, blocks);
}

}  // namespace
VERGLAS_END_LANE_CODE

namespace verglas::detail {

template <LaneTarget Target>
ByteLanes byte_lanes(ByteFamily family) {
  const unsigned lanes = family == ByteFamily::keccak ? Words64::count : Words32::count;
  return {lanes, on_family(family, []<class Family>(Family) { return &hash_in_lanes<Family>; })};
}

template ByteLanes byte_lanes<lane_target>(ByteFamily family);

}  // namespace verglas::detail

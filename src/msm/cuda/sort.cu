// A counting sort from the top bits down, in one pass or two.
//
// It beats a general radix sort because it need not be stable, drops zeros at once, and gets the offsets and
// the padding for free. A pass counts the items of each bin, scans the counts, and scatters. Blocks work on
// tiles of a fixed size, so a bin that holds everything is sorted as fast as bins that share it evenly.

#include <thrust/iterator/transform_iterator.h>

#include <cub/block/block_scan.cuh>
#include <cub/device/device_scan.cuh>

#include "msm/cuda/sort.hpp"
#include "runtime/cuda_handles.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {
namespace {

using std::uint32_t;

constexpr uint32_t threads = 512;
constexpr uint32_t items_per_thread = SortShape::tile / threads;
constexpr uint32_t max_bins = 1U << SortShape::max_bin_bits;
constexpr uint32_t bins_per_thread = max_bins / threads;

/// A scatter waits on memory four times, so more blocks are worth a few spilled registers. Turing holds only
/// two.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr int scatter_blocks = 2;
#else
constexpr int scatter_blocks = 3;
#endif

struct alignas(8) Item {
  static constexpr uint32_t nowhere = ~0U;

  uint32_t bucket;  ///< Within its set.
  uint32_t entry;
};

__device__ Item item_of(uint32_t digit, uint32_t point) {
  return {(digit & ~entry_sign) - 1, point | (digit & entry_sign)};
}

/// Items of one segment, which a pass divides into bins.
struct Tile {
  uint32_t segment;
  uint32_t first;
  uint32_t size;
  uint32_t first_point;
};

/// The first pass reads digits. Its segments are the sets.
struct DigitSource {
  const uint32_t* digits;
  SortShape shape;
  uint32_t rows;

  __device__ Tile tile(uint32_t index) const {
    // Blocks that run together take different rows, so that they do not all queue for the same counters.
    const uint32_t row = index % rows;
    const uint32_t i = index / rows * SortShape::tile;
    return {row / shape.copies, row * shape.length + i, min(SortShape::tile, shape.length - i),
            shape.first_point(row) + i};
  }

  __device__ Item item(const Tile& tile, uint32_t i) const {
    return item_of(digits[tile.first + i], tile.first_point + i);
  }
};

/// The same for short rows, of which a tile takes as many as fit.
struct ShortRowSource {
  const uint32_t* digits;
  SortShape shape;
  uint32_t rows_each = SortShape::tile / shape.length;
  uint32_t tiles_per_set = divide_up(shape.copies, rows_each);

  __device__ Tile tile(uint32_t index) const {
    const uint32_t set = index / tiles_per_set;
    const uint32_t copy = index % tiles_per_set * rows_each;
    const uint32_t row = set * shape.copies + copy;
    return {set, row * shape.length, min(rows_each, shape.copies - copy) * shape.length,
            shape.first_point(row)};
  }

  __device__ Item item(const Tile& tile, uint32_t i) const {
    return item_of(digits[tile.first + i],
                   tile.first_point + i / shape.length * shape.points_per_copy + i % shape.length);
  }
};

/// The second pass reads what the first wrote. Its segments are the first's bins.
struct BinSource {
  const Item* items;
  const uint32_t* first_items;
  const uint32_t* first_tiles;
  uint32_t bins;

  /// The whole block searches together: each step narrows the range by a factor of its threads.
  __device__ Tile tile(uint32_t index) const {
    if (index >= first_tiles[bins]) return {};
    uint32_t bin = 0;
    for (uint32_t range = bins; range > 1;) {
      range = divide_up(range, threads);
      const uint32_t probe = bin + threadIdx.x * range;
      bin += (__syncthreads_count(probe < bins && first_tiles[probe] <= index) - 1) * range;
    }
    const uint32_t first = first_items[bin] + (index - first_tiles[bin]) * SortShape::tile;
    return {bin, first, min(SortShape::tile, first_items[bin + 1] - first), 0};
  }

  __device__ Item item(const Tile& tile, uint32_t i) const { return items[tile.first + i]; }
};

/// The bits of the bucket that one pass sorts by, and that pass's arrays.
struct Bins {
  int shift;
  int bits;
  uint32_t* counts;
  const uint32_t* offsets;

  __device__ uint32_t per_segment() const { return 1U << bits; }
  __device__ uint32_t of(const Item& item) const { return item.bucket >> shift & (per_segment() - 1); }
  __device__ uint32_t global(const Tile& tile, uint32_t bin) const { return (tile.segment << bits) + bin; }
};

/// A thread's share of a tile, with each item's rank among the tile's items of the same bin.
struct RankedItems {
  Item items[items_per_thread];
  uint32_t ranks[items_per_thread];

  /// The whole block calls this. It leaves the size of each bin in `histogram`.
  template <class Source>
  __device__ RankedItems(const Source& source, const Tile& tile, const Bins& bins, uint32_t* histogram) {
    VERGLAS_UNROLL
    for (uint32_t k = 0; k < items_per_thread; ++k) {
      const uint32_t i = k * threads + threadIdx.x;
      items[k] = i < tile.size ? source.item(tile, i) : Item{Item::nowhere, 0};
    }
    for (uint32_t bin = threadIdx.x; bin < bins.per_segment(); bin += threads) histogram[bin] = 0;
    __syncthreads();
    VERGLAS_UNROLL
    for (uint32_t k = 0; k < items_per_thread; ++k) {
      if (items[k].bucket != Item::nowhere) ranks[k] = atomicAdd(histogram + bins.of(items[k]), 1);
    }
    __syncthreads();
  }
};

template <class Source>
__global__ void __launch_bounds__(threads) count_bins(Source source, Bins bins) {
  __shared__ uint32_t histogram[max_bins];
  const Tile tile = source.tile(blockIdx.x);
  if (tile.size == 0) return;
  const RankedItems counted{source, tile, bins, histogram};
  for (uint32_t bin = threadIdx.x; bin < bins.per_segment(); bin += threads) {
    if (histogram[bin] != 0) atomicAdd(bins.counts + bins.global(tile, bin), histogram[bin]);
  }
}

__device__ void write(Item* to, const Item& item) { *to = item; }
__device__ void write(uint32_t* to, const Item& item) { *to = item.entry; }

/// Sorts the tile in shared memory first, so that the items of a bin leave together. A tile claims its place
/// in a bin by counting `counts` down.
template <class Source, class Output>
__global__ void __launch_bounds__(threads, scatter_blocks)
    scatter_to_bins(Source source, Bins bins, Output* output) {
  using Scan = cub::BlockScan<uint32_t, threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage scan_storage;
  __shared__ uint32_t
      of_bin[max_bins];  // its size, then its start in `staged`, then its distance to `output`
  __shared__ Item staged[SortShape::tile];

  const Tile tile = source.tile(blockIdx.x);
  if (tile.size == 0) return;
  const RankedItems mine{source, tile, bins, of_bin};

  // Bins are staged thread by thread. Any order serves, and this one has no bank conflicts.
  uint32_t sizes[bins_per_thread];
  uint32_t places[bins_per_thread];
  VERGLAS_UNROLL
  for (uint32_t k = 0; k < bins_per_thread; ++k) {
    const uint32_t bin = k * threads + threadIdx.x;
    sizes[k] = bin < bins.per_segment() ? of_bin[bin] : 0;
    const uint32_t global = bins.global(tile, bin);
    if (sizes[k] != 0)
      places[k] = bins.offsets[global] + atomicSub(bins.counts + global, sizes[k]) - sizes[k];
  }
  uint32_t starts[bins_per_thread];
  uint32_t total = 0;
  Scan{scan_storage}.ExclusiveSum(sizes, starts, total);
  const auto publish = [&](auto value) {
    VERGLAS_UNROLL
    for (uint32_t k = 0; k < bins_per_thread; ++k) {
      if (sizes[k] != 0) of_bin[k * threads + threadIdx.x] = value(k);
    }
    __syncthreads();
  };

  publish([&](uint32_t k) { return starts[k]; });
  VERGLAS_UNROLL
  for (uint32_t k = 0; k < items_per_thread; ++k) {
    const Item& item = mine.items[k];
    if (item.bucket != Item::nowhere) staged[of_bin[bins.of(item)] + mine.ranks[k]] = item;
  }
  __syncthreads();
  publish([&](uint32_t k) { return places[k] - starts[k]; });
  for (uint32_t i = threadIdx.x; i < total; i += threads) {
    const Item item = staged[i];
    write(output + (of_bin[bins.of(item)] + i), item);
  }
}

/// Divides by 2^down, rounding up, and multiplies by 2^up.
struct Rescale {
  int down;
  int up;

  VERGLAS_HD uint32_t operator()(uint32_t count) const { return (count + (1U << down) - 1) >> down << up; }
};

cudaError_t exclusive_sum(void* scratch, std::size_t scratch_bytes, const uint32_t* counts, std::size_t size,
                          Rescale rescale, uint32_t* sums, cudaStream_t stream) {
  return cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes,
                                       thrust::make_transform_iterator(counts, rescale), sums,
                                       static_cast<int>(size), stream);
}

constexpr std::size_t trial_words = 1024;
__device__ uint32_t trial_space[trial_words];

/// CUB's kernels have no public names, so a scan of one item loads them.
cudaError_t load_scan() {
  uint32_t* space = nullptr;
  const cudaError_t status = cudaGetSymbolAddress(reinterpret_cast<void**>(&space), trial_space);
  if (status != cudaSuccess) return status;
  return exclusive_sum(space + 1, (trial_words - 1) * sizeof(uint32_t), space, 1, {}, space,
                       cudaStreamPerThread);
}

[[maybe_unused]] const bool scan_is_listed = list_loader(load_scan);

/// Item j of a bucket looks at the j-th place from the end of its run.
struct PadRuns {
  const uint32_t* counts;
  const uint32_t* offsets;
  uint32_t* entries;
  int padding_bits;

  __device__ void operator()(std::size_t item) const {
    const std::size_t bucket = item >> padding_bits;
    const auto back = static_cast<uint32_t>(item & low_bits(padding_bits));
    if (back < (-counts[bucket] & low_bits(padding_bits)))
      entries[offsets[bucket + 1] - 1 - back] = padding_entry;
  }
};

class Sorter {
 public:
  Sorter(const Context& ctx, const SortShape& shape, const SortArrays& arrays)
      : ctx_{ctx},
        shape_{shape},
        arrays_{arrays},
        items_{reinterpret_cast<Item*>(arrays.scratch + shape.scan_bytes())},
        counts_{reinterpret_cast<uint32_t*>(items_ + (shape.fine_bits() == 0 ? 0 : shape.digits()))} {}

  void run() const {
    const auto bins = static_cast<uint32_t>(shape_.coarse_bins());
    uint32_t* bin_counts = counts_ + shape_.buckets() + 1;
    fill_zero(ctx_,
              View<uint32_t>{counts_, shape_.buckets() + bins + 2, {Memory::device, ctx_.device().index}});

    const int fine_bits = shape_.fine_bits();
    if (fine_bits == 0 && shape_.copies > 1 && 2 * shape_.length <= SortShape::tile) {
      const ShortRowSource rows{arrays_.digits, shape_};
      return sort_into_buckets(rows, shape_.sums * shape_.windows * rows.tiles_per_set, shape_.bucket_bits);
    }
    const DigitSource digits{arrays_.digits, shape_, shape_.sums * shape_.windows * shape_.copies};
    const uint32_t tiles = digits.rows * divide_up(shape_.length, SortShape::tile);
    if (fine_bits == 0) return sort_into_buckets(digits, tiles, shape_.bucket_bits);

    uint32_t* first_items = bin_counts + bins + 1;
    uint32_t* first_tiles = first_items + bins + 1;
    const Bins coarse{fine_bits, shape_.bucket_bits - fine_bits, bin_counts, first_items};
    launch<count_bins<DigitSource>>(ctx_, {tiles, threads}, digits, coarse);
    scan(bin_counts, bins, {0, 0}, first_items);
    scan(bin_counts, bins, {bit_length(SortShape::tile - 1), 0}, first_tiles);
    launch<scatter_to_bins<DigitSource, Item>>(ctx_, {tiles, threads}, digits, coarse, items_);

    const std::size_t most_tiles =
        shape_.digits() / SortShape::tile + lesser<std::size_t>(bins, shape_.digits());
    sort_into_buckets(BinSource{items_, first_items, first_tiles, bins}, static_cast<uint32_t>(most_tiles),
                      fine_bits);
  }

 private:
  template <class Source>
  void sort_into_buckets(const Source& source, uint32_t tiles, int bits) const {
    const Bins buckets{0, bits, counts_, arrays_.offsets};
    launch<count_bins<Source>>(ctx_, {tiles, threads}, source, buckets);
    scan(counts_, shape_.buckets(), {shape_.padding_bits, shape_.padding_bits}, arrays_.offsets);
    if (shape_.padding_bits > 0) {
      launch_for_each(ctx_, shape_.buckets() << shape_.padding_bits,
                      PadRuns{counts_, arrays_.offsets, arrays_.entries, shape_.padding_bits});
    }
    launch<scatter_to_bins<Source, uint32_t>>(ctx_, {tiles, threads}, source, buckets, arrays_.entries);
  }

  /// Writes size + 1 offsets, the last of them the total.
  void scan(const uint32_t* counts, std::size_t size, Rescale rescale, uint32_t* offsets) const {
    check(exclusive_sum(arrays_.scratch, shape_.scan_bytes(), counts, size + 1, rescale, offsets,
                        ctx_.stream()),
          "scanning");
  }

  const Context& ctx_;
  const SortShape& shape_;
  const SortArrays& arrays_;
  Item* items_;
  uint32_t* counts_;
};

}  // namespace

void sort_entries(const Context& ctx, const SortShape& shape, const SortArrays& arrays) {
  Sorter{ctx, shape, arrays}.run();
}

}  // namespace verglas::detail

// Buckets that add in affine coordinates, a batch at a time, with no sorting and no conflicts.
//
// A bucket holds at most one point. When a second arrives, the two leave as a pair for the next batch, and
// their sum later arrives like any other point. So the pairs of a batch never depend on each other, and
// batches are as full when all points go to one bucket as when they are spread evenly.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "msm/cpu/pairs.hpp"
#include "verglas/runtime/buffer.hpp"

namespace verglas::detail {

template <class G>
class AffineBuckets {
 public:
  static constexpr std::size_t bytes_per_bucket = sizeof(PointRef<G>) + sizeof(Affine<G>) + sizeof(void*);
  static constexpr std::size_t bytes_per_pair = sizeof(PointPair<G>) + sizeof(Affine<G>) + sizeof(void*);

  AffineBuckets(const Context& ctx, std::size_t count, const MsmKernel<G>& kernel)
      : kernel_{kernel},
        held_{ctx, count},
        pairs_{ctx, kernel.batch},
        cells_{ctx, count + kernel.batch},
        free_cells_{ctx, cells_.size() + 1},
        free_count_{cells_.size()} {
    std::fill_n(held_.data(), count, PointRef<G>{});
    for (std::size_t i = 0; i < free_count_; ++i) free_cells_.data()[free_count_ - 1 - i] = cells_.data() + i;
  }

  /// `point` is finite, and must stay where it is for as long as the buckets live.
  void add(std::uint32_t bucket, PointRef<G> point) {
    pair_count_ = place(bucket, point, pair_count_);
    while (pair_count_ == kernel_.batch) add_batch();
  }

  /// Finishes all additions. The members below need that.
  void settle() {
    while (pair_count_ > 0) add_batch();
  }

  /// It is valid until the next addition to this bucket.
  PointRef<G> operator[](std::size_t bucket) const { return held_.data()[bucket].borrowed(); }

  /// Replaces each of the first `count` sums by its image under a homomorphism.
  template <class Map>
  void map(std::size_t count, const Map& image) {
    for (PointRef<G>& held : std::span{held_.data(), count}) {
      if (held.is_infinity()) continue;
      Affine<G>* cell = held.owned() ? held.address() : free_cells_.data()[--free_count_];
      *cell = image(*held.address());
      held = {cell, held.negated(), true};
    }
  }

 private:
  /// Returns the new number of pairs. It does not branch, since a bucket is as likely to be empty as not.
  std::size_t place(std::uint32_t bucket, PointRef<G> point, std::size_t pair_count) {
    PointRef<G>& slot = held_.data()[bucket];
    const PointRef<G> held = slot;
    pairs_.data()[pair_count] = {held, point, nullptr, bucket, false};
    slot = point.kept_if(held.is_infinity());
    return pair_count + (held.is_infinity() ? 0 : 1);
  }

  void add_batch() {
    const std::span<PointPair<G>> pairs{pairs_.data(), pair_count_};
    Affine<G>** free = free_cells_.data() + free_count_;
    // A sum takes the cell of one of its terms if it can, which is then in the cache.
    for (PointPair<G>& pair : pairs) {
      for (const PointRef<G> term : {pair.b, pair.a}) {
        *free = term.address();
        free += term.owned() ? 1 : 0;
      }
      pair.sum = *--free;
    }
    kernel_.add_pairs(pairs.data(), pairs.size());

    // New pairs overwrite the old, but never get ahead of them.
    std::size_t pair_count = 0;
    for (const PointPair<G>& pair : pairs) {
      if (pair.cancelled) {
        *free++ = pair.sum;
      } else {
        pair_count = place(pair.bucket, {pair.sum, pair.a.negated(), true}, pair_count);
      }
    }
    pair_count_ = pair_count;
    free_count_ = static_cast<std::size_t>(free - free_cells_.data());
  }

  MsmKernel<G> kernel_;
  Buffer<PointRef<G>> held_;
  Buffer<PointPair<G>> pairs_;
  /// Once a batch has its cells, each one in use belongs to a bucket or to a pair.
  Buffer<Affine<G>> cells_;
  Buffer<Affine<G>*> free_cells_;
  std::size_t free_count_;
  std::size_t pair_count_ = 0;
};

}  // namespace verglas::detail

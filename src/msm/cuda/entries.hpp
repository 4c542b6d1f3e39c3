// From scalars to entries. An entry tells a bucket to add one point; sorted, a bucket's entries form a run.
#pragma once

#include <cstddef>
#include <cstdint>

#include "msm/cuda/sort.hpp"
#include "msm/digits.hpp"
#include "msm/endomorphism.hpp"
#include "runtime/wide_access.hpp"

namespace verglas::detail {

/// Writes the digits of scalar i of sum v, for item v * length + i, in the layout of SortShape.
template <class F>
struct WriteDigits {
  const typename F::Integer* scalars;
  std::size_t vector_stride;
  std::size_t element_stride;
  std::uint32_t length;
  ScalarFormat<F> format;
  WindowLayout layout;
  bool split;  ///< The two copies are the halves from `splitter`, not two spans.
  ScalarSplitter<F> splitter;
  std::uint32_t* digits;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::uint32_t sum = static_cast<std::uint32_t>(item) / length;
    const std::uint32_t i = static_cast<std::uint32_t>(item) % length;
    const auto scalar = format.read(load(scalars + sum * vector_stride + i * element_stride));
    const std::size_t set_size = std::size_t{length} * static_cast<std::size_t>(layout.copies);
    std::uint32_t* first = digits + sum * static_cast<std::size_t>(layout.windows) * set_size + i;

    const auto write_span = [&](int copy, const auto& integer, int span_start) {
      std::uint32_t* to = first + static_cast<std::size_t>(copy) * length;
      for (int window = 0, start = 0; window < layout.windows; ++window, to += set_size) {
        const int end = layout.first_bit(window + 1);
        const std::int32_t digit = signed_digit(integer.magnitude, span_start + start, end - start);
        *to = static_cast<std::uint32_t>(digit < 0 ? -digit : digit) |
              ((digit < 0) != integer.negative ? entry_sign : 0);
        start = end;
      }
    };
    if (split) {
      const auto halves = splitter.split(scalar);
      write_span(0, halves.part[0], 0);
      write_span(1, halves.part[1], 0);
    } else {
      for (int copy = 0; copy < layout.copies; ++copy) write_span(copy, scalar, copy * layout.span_bits);
    }
  }
};

template <class G>
struct WriteImages {
  const Affine<G>* points;
  std::size_t stride;
  Endomorphism<G> endomorphism;
  Affine<G>* images;

  VERGLAS_HD void operator()(std::size_t i) const {
    store(images + i, endomorphism.image(load(points + i * stride)));
  }
};

/// The points that entries name. It holds untyped pointers so that a kernel can read them as Inlined<F>.
struct GatheredPoints {
  const std::uint32_t* entries;
  const void* points;
  std::size_t stride;
  const void* images;
  std::uint32_t first_image;  ///< Indices from here on count into `images`.

  /// A key finds a point. Loading it early hides the first of the two dependent loads.
  VERGLAS_INLINE std::uint32_t key(std::uint32_t position) const { return entries[position]; }

  template <class F>
  VERGLAS_INLINE F x(std::uint32_t entry) const {
    return entry == padding_entry ? F{} : load(coordinates<F>(entry));
  }

  template <class F>
  VERGLAS_INLINE F y(std::uint32_t entry) const {
    const F stored = entry == padding_entry ? F{} : load(coordinates<F>(entry) + 1);
    return (entry & entry_sign) != 0 ? -stored : stored;
  }

 private:
  template <class F>
  VERGLAS_INLINE const F* coordinates(std::uint32_t entry) const {
    const std::uint32_t index = entry & ~entry_sign;
    return index < first_image ? static_cast<const F*>(points) + 2 * stride * index
                               : static_cast<const F*>(images) + 2 * std::size_t{index - first_image};
  }
};

/// Points interleaved 32 at a time, 16 bytes by 16 bytes, so that a warp's accesses coalesce.
struct StripedPoints {
  static constexpr unsigned stripe = 32;

  Quad* quads;

  VERGLAS_INLINE std::uint32_t key(std::uint32_t position) const { return position; }

  template <class F>
  VERGLAS_INLINE F x(std::uint32_t position) const {
    return load_quads<F>(coordinate<F>(position, 0), stripe);
  }

  template <class F>
  VERGLAS_INLINE F y(std::uint32_t position) const {
    return load_quads<F>(coordinate<F>(position, 1), stripe);
  }

  template <class F>
  VERGLAS_INLINE void set_x(std::uint32_t position, const F& value) const {
    store_quads(coordinate<F>(position, 0), stripe, value);
  }

  template <class F>
  VERGLAS_INLINE void set_y(std::uint32_t position, const F& value) const {
    store_quads(coordinate<F>(position, 1), stripe, value);
  }

 private:
  template <class F>
  VERGLAS_INLINE Quad* coordinate(std::uint32_t position, unsigned which) const {
    return quads + std::size_t{position / stripe * 2 + which} * (stripe * quads_in<F>)+position % stripe;
  }
};

/// A stretch of the sorted entries, seen after `levels` rounds of pairwise additions have each halved it.
/// How many entries there are is known only on the device.
struct Slice {
  const std::uint32_t* offsets;  ///< Where each bucket's run starts, and where the last one ends.
  std::uint32_t buckets;
  std::uint32_t first_entry;
  std::uint32_t max_entries;
  int levels;

  /// Where a bucket's run starts within the slice.
  VERGLAS_INLINE std::uint32_t start_of(std::uint32_t bucket) const {
    return lesser(greater(offsets[bucket], first_entry) - first_entry, max_entries) >> levels;
  }

  VERGLAS_INLINE std::uint32_t size() const { return start_of(buckets); }

  /// The bucket, `from` or later, whose run holds a position below size(). It gallops, so that the next
  /// bucket costs one load and a long stretch of empty ones costs few.
  VERGLAS_HD std::uint32_t bucket_at(std::uint32_t position, std::uint32_t from) const {
    std::uint32_t beyond = from + 1;
    for (std::uint32_t step = 1; start_of(beyond) <= position; step *= 2) {
      from = beyond;
      beyond = lesser(beyond + step, buckets);
    }
    while (beyond - from > 1) {
      const std::uint32_t middle = from + (beyond - from) / 2;
      (start_of(middle) <= position ? from : beyond) = middle;
    }
    return from;
  }
};

}  // namespace verglas::detail

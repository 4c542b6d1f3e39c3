// Where the additions find their points: through the sorted entries at first, and then in a level's output.
#pragma once

#include <cstddef>
#include <cstdint>

#include "msm/cuda/sort.hpp"
#include "runtime/wide_access.hpp"

namespace verglas::detail {

/// The points that entries name. It holds untyped pointers so that a kernel can read them as lazy ones.
struct GatheredPoints {
  static constexpr bool scattered = true;
  const std::uint32_t* entries;
  const void* points;
  std::size_t stride;
  const void* images;
  std::uint32_t first_image;  ///< A power of two. Indices from here on count into `images`.
  const void* infinity;

  /// A key finds a point. Loading it early hides the first of the two dependent loads.
  VERGLAS_INLINE std::uint32_t key(std::uint32_t position) const { return entries[position]; }

  template <class F>
  VERGLAS_INLINE F x(std::uint32_t entry) const {
    return load(coordinates<F>(entry));
  }

  /// As it is stored. Applying the sign is a step of its own, so that the load can be issued long before.
  template <class F>
  VERGLAS_INLINE F y(std::uint32_t entry) const {
    return load(coordinates<F>(entry) + 1);
  }

  template <class F>
  VERGLAS_INLINE static F signed_y(std::uint32_t entry, const F& y) {
    return (entry & entry_sign) != 0 ? -y : y;
  }

 private:
  template <class F>
  VERGLAS_INLINE const F* coordinates(std::uint32_t entry) const {
    const std::uint32_t index = entry & ~entry_sign;
    const bool own = index < first_image;
    const F* point =
        static_cast<const F*>(own ? points : images) + 2 * (own ? stride : 1) * (index & (first_image - 1));
    return entry == padding_entry ? static_cast<const F*>(infinity) : point;
  }
};

/// Points interleaved 32 at a time, 16 bytes by 16 bytes, so that a warp's accesses coalesce.
struct StripedPoints {
  static constexpr bool scattered = false;
  static constexpr unsigned stripe = 32;

  Quad* quads;

  VERGLAS_INLINE static std::uint32_t key(std::uint32_t position) { return position; }

  template <class F>
  VERGLAS_INLINE F x(std::uint32_t position) const {
    return load_quads<F>(coordinate<F>(position, 0), stripe);
  }

  template <class F>
  VERGLAS_INLINE F y(std::uint32_t position) const {
    return load_quads<F>(coordinate<F>(position, 1), stripe);
  }

  template <class F>
  VERGLAS_INLINE static F signed_y(std::uint32_t /*position*/, const F& y) {
    return y;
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

}  // namespace verglas::detail

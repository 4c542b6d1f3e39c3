// Arrays of points in any coordinates, so that one kernel serves them all, and one compiled call every group.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "runtime/arrays.hpp"
#include "verglas/points.hpp"

namespace verglas::detail {

/// A resident batch, as a functor sees it. Item i is position i / vectors of vector i % vectors.
struct PointArray {
  PointKind kind;
  std::byte* data;
  std::size_t pitch;
  std::size_t vector_pitch = 0;
  std::size_t vectors = 1;
  int reversed_bits = 0;  ///< If not 0, the positions have this many bits and lie in bit-reversed order.

  /// Part `index` of an item, which is a point or an array of its coordinates.
  template <class T>
  VERGLAS_INLINE T get(std::size_t item, std::size_t index = 0) const {
    return load(reinterpret_cast<const T*>(address(item)) + index);
  }

  template <class T>
  VERGLAS_INLINE void set(std::size_t item, const T& value, std::size_t index = 0) const {
    store(reinterpret_cast<T*>(address(item)) + index, value);
  }

  VERGLAS_INLINE std::byte* address(std::size_t item) const {
    const std::size_t position = vectors == 1 ? item : item / vectors;
    const std::size_t index =
        reversed_bits == 0 ? position : reverse_bits(static_cast<std::uint32_t>(position), reversed_bits);
    return data + index * pitch + (item - position * vectors) * vector_pitch;
  }

  /// For contiguous points of that type.
  template <class Point>
  Strided<Point> as() const {
    return {reinterpret_cast<Point*>(data)};
  }
};

/// An ArrayCall whose arrays may also be batches of points. Its caller checks for overlaps.
class PointCall : public ArrayCall {
 public:
  PointCall(const Context& ctx, const char* name) : ArrayCall{ctx, name, Aliasing::any} {}

  PointArray output_points(const PointBatch& batch);
  PointArray input_points(const PointBatch& batch);
  /// Contiguous Jacobian points whose coordinates have this size.
  PointArray scratch_points(std::size_t count, std::size_t coordinate_bytes);
  void finish_points() const;

 private:
  /// The array itself if it is resident, or else room for it.
  Bytes place(const Bytes& array, const char* argument);

  struct Copy {
    Bytes from;
    Bytes to;
  };
  std::optional<Copy> download_;
};

/// Of one vector.
inline PointBatch part_of(PointBatch points, Range range) {
  points.bytes = range.of(points.bytes);
  return points;
}

/// Moves item i of one array to item i of another, for i below a count.
using Transfer = void (*)(const Context&, const PointArray&, const PointArray&, std::size_t);

/// Cuts `out`, one vector, into pieces that fit the memory. For each, compute(call, piece, work) fills
/// Jacobian scratch, which then goes to the output. It may take as much scratch as a point and a scalar for
/// each item.
void write_in_pieces(const Context& ctx, const char* name, const PointBatch& out, Transfer transfer,
                     const std::function<void(PointCall&, Range, const PointArray&)>& compute);

}  // namespace verglas::detail

#include "ethereum/elements.hpp"

#include <cstdint>
#include <cstring>

#include "hash/elements.hpp"
#include "runtime/fold.hpp"

namespace verglas::detail {
namespace {

using Integer = BlobElement::Integer;
constexpr std::size_t cell_length = 64;

/// Between a number and its big-endian bytes.
VERGLAS_INLINE Integer reversed_bytes(const Integer& number) {
  Integer reversed;
  VERGLAS_UNROLL
  for (int i = 0; i < Integer::word_count; ++i) {
    reversed.word[i] = swap_bytes(number.word[Integer::word_count - 1 - i]);
  }
  return reversed;
}

/// In place, from the bytes as they came.
struct Decode {
  Strided<BlobElement> elements;
  std::size_t count;
  std::uint64_t*
      lateness;  ///< 0 for a number below r, and otherwise how far from the end it lies. It may be null.

  VERGLAS_HD void operator()(std::size_t i) const {
    const Integer number = reversed_bytes(elements[i].montgomery());
    if (lateness != nullptr) lateness[i] = number < BlobElement::modulus() ? 0 : count - i;
    elements.set(i, BlobElement{number});
  }
};

struct Encode {
  Strided<const BlobElement> elements;
  Strided<Integer> out;

  VERGLAS_HD void operator()(std::size_t i) const { out.set(i, reversed_bytes(elements[i].integer())); }
};

struct MoveCells {
  Strided<const BlobElement> cells;
  std::size_t cells_each;
  const CellMove* moves;
  std::size_t move_count;
  Strided<BlobElement> out;

  VERGLAS_HD void operator()(std::size_t i) const {
    const std::size_t cell = i / cell_length;
    const CellMove move = moves[cell % move_count];
    out.set(i, cells[(cell / move_count * cells_each + move.source) * cell_length + i % cell_length] *
                   move.factor);
  }
};

template <class T>
View<std::uint8_t> bytes_of(Buffer<T>& buffer) {
  return {reinterpret_cast<std::uint8_t*>(buffer.data()), buffer.size() * sizeof(T),
          buffer.view().location()};
}

/// The copy is aligned, whatever the bytes were.
Buffer<BlobElement> decoded(const Context& ctx, View<const std::uint8_t> bytes, std::uint64_t* lateness) {
  Buffer<BlobElement> elements{ctx, bytes.size() / sizeof(BlobElement)};
  verglas::copy(ctx, bytes, bytes_of(elements));
  for_each(ctx, elements.size(), Decode{{elements.data()}, elements.size(), lateness});
  return elements;
}

}  // namespace

Buffer<BlobElement> reduce_elements(const Context& ctx, View<const std::uint8_t> bytes) {
  return decoded(ctx, bytes, nullptr);
}

Buffer<BlobElement> decode_elements(const Context& ctx, View<const std::uint8_t> bytes, std::string_view item,
                                    std::size_t item_length) {
  ArrayCall call{ctx, "decode_elements", Aliasing::any};
  const View<std::uint64_t> lateness = call.scratch<std::uint64_t>(bytes.size() / sizeof(BlobElement));
  Buffer<BlobElement> elements = decoded(ctx, bytes, lateness.data());
  const std::size_t first = elements.size() - largest(call, {lateness.data()}, lateness.size());
  if (first == elements.size()) return elements;
  require(item_length > 1, item, ' ', first, " is not below the modulus");
  fail(ErrorCode::invalid_argument, "element ", first % item_length, " of ", item, ' ', first / item_length,
       " is not below the modulus");
}

void encode_elements(const Context& ctx, View<const BlobElement> elements, View<std::uint8_t> bytes) {
  ArrayCall call{ctx, "encode_elements", Aliasing::any};
  Buffer<Integer> encoded{ctx, elements.size()};
  for_each(ctx, elements.size(), Encode{call.input(elements, "the elements"), {encoded.data()}});
  verglas::copy(ctx, bytes_of(encoded), bytes);
}

Buffer<BlobElement> move_cells(const Context& ctx, View<const BlobElement> cells, std::size_t blobs,
                               std::span<const CellMove> moves) {
  ArrayCall call{ctx, "move_cells", Aliasing::any};
  Buffer<BlobElement> moved{ctx, blobs * moves.size() * cell_length};
  for_each(ctx, moved.size(),
           MoveCells{call.input(cells, "the cells"),
                     cells.size() / cell_length / blobs,
                     call.input(view(moves), "the moves").data,
                     moves.size(),
                     {moved.data()}});
  return moved;
}

}  // namespace verglas::detail

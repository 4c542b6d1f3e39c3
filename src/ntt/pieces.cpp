#include "ntt/pieces.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>

#include "runtime/residence.hpp"
#include "verglas/base/bits.hpp"
#include "verglas/runtime/detail/call.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

Bytes column(const ErasedBatch& matrix, std::size_t index) {
  Bytes bytes = Range{index, matrix.length()}.of(matrix.bytes);
  bytes.pitch *= matrix.vectors;
  return bytes;
}

/// Some vectors of a batch as a batch of their own, which for several columns is a copy.
class Part {
 public:
  Part(const Context& ctx, const ErasedBatch& whole, Range vectors)
      : ctx_{ctx}, whole_{whole}, vectors_{vectors}, batch_{whole} {
    const std::size_t length = whole.length();
    batch_.vectors = vectors.count;
    if (whole.layout == Layout::rows) {
      batch_.bytes = Range{vectors.first * length, vectors.count * length}.of(whole.bytes);
    } else if (vectors.count == 1) {
      batch_ = {column(whole, vectors.first), 1, Layout::rows};
    } else {
      Bytes& bytes = batch_.bytes;
      bytes.count = vectors.count * length;
      bytes.pitch = bytes.width;
      copy_ = allocate(ctx, Memory::device, bytes.count, bytes.width);
      bytes.data = static_cast<std::byte*>(copy_->data());
      bytes.location = copy_->location();
    }
  }

  const ErasedBatch& batch() const { return batch_; }
  void fetch() const {
    for_each_run([&](const Bytes& own, const Bytes& copy) { copy_bytes(ctx_, own, copy); });
  }
  void store() const {
    for_each_run([&](const Bytes& own, const Bytes& copy) { copy_bytes(ctx_, copy, own); });
  }

 private:
  /// Calls visit(in the whole, in the copy) for as few arrays as cover the columns.
  template <class Visit>
  void for_each_run(const Visit& visit) const {
    if (!copy_) return;
    const std::size_t height = whole_.length();
    const std::size_t width = vectors_.count;
    if (height <= width) {
      for (std::size_t row = 0; row < height; ++row) {
        visit(Range{row * whole_.vectors + vectors_.first, width}.of(whole_.bytes),
              Range{row * width, width}.of(batch_.bytes));
      }
    } else if (whole_.bytes.contiguous() && whole_.bytes.location.memory != Memory::device) {
      Bytes own = column(whole_, vectors_.first);
      Bytes copy = column(batch_, 0);
      own.width = copy.width = copy.pitch;
      visit(own, copy);
    } else {
      for (std::size_t i = 0; i < width; ++i) visit(column(whole_, vectors_.first + i), column(batch_, i));
    }
  }

  const Context& ctx_;
  ErasedBatch whole_;
  Range vectors_;
  ErasedBatch batch_;
  std::unique_ptr<Allocation> copy_;
};

void reverse_on_host(const Context& ctx, const Bytes& data) {
  ctx.synchronize();
  const int bits = std::countr_zero(data.count);
  parallel_ranges(ctx.max_threads(), data.count, 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const std::size_t j = reverse_bits(static_cast<std::uint32_t>(i), bits);
      std::byte* const item = data.data + i * data.pitch;
      if (i < j) std::swap_ranges(item, item + data.width, data.data + j * data.pitch);
    }
  });
}

}  // namespace

void by_vectors(const Context& ctx, const char* name, const ErasedBatch& input, const ErasedBatch& output,
                Range vectors, std::size_t scratch_bytes, const BatchWork& work) {
  std::size_t each = scratch_bytes;
  for (const ErasedBatch& side : {input, output}) {
    if (side.layout == Layout::columns || !is_resident(ctx, side.bytes))
      each += side.length() * side.bytes.width;
  }
  const Call call{ctx, name};
  run_in_pieces(ctx, name, vectors.count, each, [&](const Context& lane, Range piece) {
    piece.first += vectors.first;
    const Part from{lane, input, piece};
    const Part to{lane, output, piece};
    from.fetch();
    work(lane, from.batch(), to.batch());
    to.store();
  });
}

// As a matrix with rows of C, element r C + c has the factor (g w^k)^(r C + c). So a transform of each column
// on the coset g^C leaves a row for each k modulo the height, and a transform of that row on the coset g w^k
// ends the work. Both reverse their order, which reverses the whole. The inverse retraces those steps.
void in_four_steps(const Context& ctx, const char* name, const Bytes& data, std::size_t item_bytes,
                   Direction direction, Order order,
                   const std::function<void(const Context&, const Subtransform&)>& transform) {
  const std::size_t width =
      std::clamp<std::size_t>(std::bit_floor(room_for_piece(ctx, name) / item_bytes), 2, data.count / 2);
  const std::size_t height = data.count / width;
  const bool forward = direction == Direction::forward;
  const Order own = forward ? Order::to_bit_reversed : Order::from_bit_reversed;
  const auto columns = [&] { transform(ctx, {{data, width, Layout::columns}, own, width, 0}); };

  if (reverses_input(order) != reverses_input(own)) reverse_on_host(ctx, data);
  if (forward) columns();
  run_in_pieces(ctx, name, height, width * item_bytes, [&](const Context& lane, Range rows) {
    for (std::size_t row = rows.first; row < rows.first + rows.count; ++row) {
      const std::size_t k = reverse_bits(static_cast<std::uint32_t>(row), std::countr_zero(height));
      transform(lane, {{Range{row * width, width}.of(data), 1, Layout::rows}, own, 1, k});
    }
  });
  if (!forward) columns();
  if (reverses_output(order) != reverses_output(own)) reverse_on_host(ctx, data);
}

}  // namespace verglas::detail

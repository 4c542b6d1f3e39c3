#include "runtime/batch_pieces.hpp"

#include <memory>

#include "runtime/residence.hpp"
#include "verglas/runtime/detail/call.hpp"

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

}  // namespace verglas::detail

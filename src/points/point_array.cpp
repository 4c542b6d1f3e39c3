#include "points/point_array.hpp"

#include <algorithm>

#include "runtime/queue.hpp"
#include "runtime/residence.hpp"
#include "runtime/shares.hpp"

namespace verglas::detail {
namespace {

PointArray strided_points(const PointBatch& batch, const Bytes& resident) {
  const bool rows = batch.layout == Layout::rows;
  return {.kind = batch.kind,
          .data = resident.data,
          .pitch = resident.pitch * (rows ? 1 : batch.vectors),
          .vector_pitch = resident.pitch * (rows ? batch.length() : 1),
          .vectors = batch.vectors};
}

std::size_t coordinate_count(PointKind kind) {
  return kind == PointKind::affine ? 2 : kind == PointKind::xyzz ? 4 : 3;
}

}  // namespace

Bytes PointCall::place(const Bytes& array, const char* argument) {
  call().use(array, argument);
  if (is_resident(ctx(), array)) return array;
  Bytes room = scratch<std::byte>(array.count * array.width);
  room.count = array.count;
  room.width = room.pitch = array.width;
  return room;
}

PointArray PointCall::output_points(const PointBatch& batch) {
  const Bytes resident = place(batch.bytes, "the output");
  if (resident.data != batch.bytes.data) download_ = {resident, batch.bytes};
  return strided_points(batch, resident);
}

PointArray PointCall::input_points(const PointBatch& batch) {
  const Bytes resident = place(batch.bytes, "the input");
  if (resident.data != batch.bytes.data) copy_bytes(ctx(), batch.bytes, resident);
  return strided_points(batch, resident);
}

PointArray PointCall::scratch_points(std::size_t count, std::size_t coordinate_bytes) {
  const std::size_t width = coordinate_count(PointKind::jacobian) * coordinate_bytes;
  return {PointKind::jacobian, scratch<std::byte>(count * width).data(), width};
}

void PointCall::finish_points() const {
  if (download_) copy_bytes(ctx(), download_->from, download_->to);
}

void write_in_pieces(const Context& ctx, const char* name, const PointBatch& out, Transfer transfer,
                     const std::function<void(PointCall&, Range, const PointArray&)>& compute) {
  // Pieces this long fill any card many times over.
  constexpr std::size_t longest = std::size_t{1} << 22;
  // The work, copies of an input and an output in XYZZ, and a scalar, which is no wider than a coordinate.
  constexpr std::size_t most_coordinates = 3 + 4 + 4 + 1;
  const Call whole{ctx, name};
  const std::size_t count = out.bytes.count;
  const std::size_t coordinate_bytes = out.bytes.width / coordinate_count(out.kind);
  const std::size_t item_bytes = most_coordinates * coordinate_bytes;
  const std::size_t room = Queue::of(ctx).room(std::min(count, longest) * item_bytes);
  const Shares shares{count, divide_up(count, std::max<std::size_t>(room / item_bytes, 1)), false};
  for (std::size_t share = 0; share < shares.count; ++share) {
    const Range piece{shares.first(share), shares.length(share)};
    PointCall call{ctx, name};
    const PointArray to = call.output_points(part_of(out, piece));
    const PointArray work = call.scratch_points(piece.count, coordinate_bytes);
    compute(call, piece, work);
    transfer(ctx, work, to, piece.count);
    call.finish_points();
  }
}

}  // namespace verglas::detail

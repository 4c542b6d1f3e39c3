#include "hash/job.hpp"

#include <algorithm>
#include <utility>

#include "hash/chores.hpp"

namespace verglas::detail {

std::size_t length_of(std::span<const Segment> segments) {
  std::size_t length = 0;
  for (const Segment& segment : segments) length += segment.runs * segment.length;
  return length;
}

std::size_t length_of(std::span<const Matrix> matrices, unsigned unit) {
  std::size_t length = 0;
  for (const Matrix& matrix : matrices) length += matrix.row_bytes() / unit;
  return length;
}

Output output_of(const Matrix& matrix) {
  const Bytes& elements = matrix.elements;
  if (matrix.layout == Layout::rows) return {elements.data, matrix.length() * elements.pitch, elements.pitch};
  return {elements.data, elements.pitch, matrix.height * elements.pitch};
}

Segment segment_of(const Matrix& matrix, unsigned unit, std::size_t first_row) {
  const Output place = output_of(matrix);
  const std::byte* data = place.data + first_row * place.pitch;
  const std::size_t degree = matrix.elements.width / unit;
  if (degree == 1) return {data, place.pitch, matrix.length(), place.stride, unit};
  if (place.stride == matrix.elements.width) return {data, place.pitch, matrix.length() * degree, unit, unit};
  return {data, place.pitch, degree, unit, unit, matrix.length(), place.stride};
}

Bytes bytes_at(const void* data, std::size_t count, std::size_t width, std::size_t pitch,
               const Location& location) {
  Bytes bytes{View<const std::byte>{static_cast<const std::byte*>(data), 0, location}};
  bytes.count = count;
  bytes.width = width;
  bytes.pitch = pitch;
  return bytes;
}

Constants::Constants(const Context& ctx, std::vector<std::byte> bytes) : host_{std::move(bytes)} {
  if (!on_card(ctx) || host_.empty()) return;
  card_ = Scratch{ctx, host_.size(), 1};
  copy_bytes(ctx, view(host_), card_.bytes());
}

const std::byte* Constants::on(const Context& ctx, const Call& call) const {
  if (!on_card(ctx)) return host_.data();
  call.use(card_.bytes(), "the hasher");
  return card_.data();
}

PackedSegments::PackedSegments(const Context& ctx, std::vector<Segment> segments)
    : segments_{std::move(segments)} {
  std::erase_if(segments_, [](const Segment& segment) { return segment.length == 0 || segment.runs == 0; });
  messages_.segments = static_cast<int>(segments_.size());
  if (messages_.segments <= Messages::max_inline) {
    std::ranges::copy(segments_, messages_.inlined);
  } else if (on_card(ctx)) {
    table_ = Scratch{ctx, segments_.size(), sizeof(Segment)};
    put(ctx, std::as_bytes(std::span{segments_}), table_.data());
    messages_.table = reinterpret_cast<const Segment*>(table_.data());
  } else {
    messages_.table = segments_.data();
  }
}

}  // namespace verglas::detail

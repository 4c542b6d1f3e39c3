// The front of `hash` and `compress`: validation, and digests that belong on the host.

#include <algorithm>
#include <utility>

#include "hash/job.hpp"
#include "hash/row_feed.hpp"
#include "runtime/queue.hpp"

namespace verglas::detail {

void hash_matrices(const Context& ctx, const AnyHasher& hasher, Purpose purpose,
                   std::span<const Matrix> matrices, const Bytes& digests, const HashOverrides& overrides) {
  const char* name = purpose == Purpose::message ? "hash" : "compress";
  const Call call{ctx, name};
  const HasherTraits& traits = hasher.traits;
  require_usable(ctx, call, traits.device, "the hasher");
  require(!matrices.empty(), name, ": there is no batch of messages");
  const std::size_t count = matrices[0].height;
  call.use(digests, "the digests");
  for (const Matrix& matrix : matrices) {
    call.use(matrix.elements, "the messages");
    require(matrix.height == count, name, ": one batch has ", count, " messages and another ", matrix.height);
    require(!overlap(matrix.elements, digests), name, ": the digests overlap the messages");
  }
  require(digests.count % traits.digest_size == 0 && digests.count / traits.digest_size == count, name, ": ",
          count, " digests of ", traits.digest_size, " elements do not fill an output of ", digests.count);
  if (count == 0) return;
  const unsigned unit = purpose == Purpose::message ? traits.input.size : traits.digest.size;
  const std::size_t length = length_of(matrices, unit);
  require(purpose == Purpose::message || (length > 0 && length % traits.digest_size == 0),
          "compress: ", length, " elements are not one or more digests of ", traits.digest_size);
  hasher.check_length(purpose, length);

  const std::size_t size = traits.digest_bytes();
  const bool direct = is_resident(ctx, digests) && digests.contiguous() && overrides.piece_bytes == 0;
  constexpr std::size_t largest_stage = std::size_t{128} << 20;
  const std::size_t stage_bytes = direct ? 0
                                  : overrides.piece_bytes > 0
                                      ? overrides.piece_bytes
                                      : Queue::of(ctx).room(2 * std::min(count * size, largest_stage)) / 2;
  const std::size_t step = direct ? count : std::clamp<std::size_t>(stage_bytes / size, 1, count);
  const Scratch stage = direct ? Scratch{} : Scratch{ctx, step * traits.digest_size, digests.width};
  std::byte* const results = direct ? digests.data : stage.data();

  RowFeed feed{ctx, overrides};
  for (std::size_t first = 0; first < count; first += step) {
    const Range range{first, std::min(step, count - first)};
    feed.feed(matrices, unit, {&range, 1},
              [&](std::vector<Segment> segments, std::size_t done, std::size_t rows) {
                hasher.run(ctx, purpose,
                           {std::move(segments), {rows}, {results + done * size, size, digests.width}});
              });
    if (direct) break;
    Bytes from = stage.bytes();
    Bytes to = digests;
    from.count = to.count = range.count * traits.digest_size;
    to.data += first * traits.digest_size * to.pitch;
    copy_bytes(ctx, from, to);
  }
}

}  // namespace verglas::detail

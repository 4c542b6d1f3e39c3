#include "runtime/pieces.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "runtime/queue.hpp"
#include "runtime/residence.hpp"
#include "runtime/shares.hpp"

namespace verglas::detail {

bool is_resident(const Context& ctx, const Bytes& array) {
  if (ctx.device().backend == Backend::cuda) return array.location.memory == Memory::device;
  return !Queue::of(ctx).settings().stages_host_memory || array.location.allocation != nullptr;
}

bool rehearses(const Context& ctx) { return Queue::of(ctx).settings().rehearses; }

bool has_room(const Context& ctx, std::size_t bytes) {
  return bytes == 0 || Queue::of(ctx).room(bytes) == bytes;
}

std::size_t room_for_piece(const Context& ctx, const char* name) {
  // Two pieces take half of the room. The rest is for what else their calls allocate, and for other streams.
  constexpr std::size_t parts = 4;
  constexpr std::size_t least = std::size_t{16} << 10;
  constexpr std::size_t most = std::size_t{1} << 30;
  const std::size_t room = Queue::of(ctx).room(most);
  if (room < least) {
    fail(ErrorCode::out_of_memory, "out of memory: ", least, " bytes are needed to run ", name,
         " in pieces, and ", room, " are left");
  }
  return room / parts;
}

void run_in_pieces(const Context& ctx, const char* name, std::size_t count, std::size_t item_bytes,
                   const std::function<void(const Context&, Range)>& work) {
  const std::size_t room = room_for_piece(ctx, name);
  const std::size_t length = std::max<std::size_t>(room / std::max<std::size_t>(item_bytes, 1), 1);
  std::atomic<std::size_t> next = 0;
  const auto take_pieces = [&](const Context& lane) {
    try {
      for (std::size_t first = next.fetch_add(length); first < count; first = next.fetch_add(length)) {
        work(lane, {first, std::min(length, count - first)});
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  if (item_bytes > room || !works_as_card(ctx)) return take_pieces(ctx);

  const Context second = Queue::of(ctx).transfers();
  second.wait_for(ctx);
  std::future<void> other = std::async(std::launch::async, take_pieces, second);
  take_pieces(ctx);
  other.get();
  ctx.wait_for(second);
}

}  // namespace verglas::detail

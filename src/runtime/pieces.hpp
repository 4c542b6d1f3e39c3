// Work on more data than the device has room for.
#pragma once

#include <cstddef>
#include <functional>

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

/// Consecutive items.
struct Range {
  std::size_t first;
  std::size_t count;

  template <class T>
  View<T> of(const View<T>& array) const {
    return array.slice(first, count);
  }

  Bytes of(Bytes array) const {
    array.data += first * array.pitch;
    array.count = count;
    return array;
  }
};

// All three work inside a Call.

bool has_room(const Context& ctx, std::size_t bytes);

/// What one piece may take, which leaves room for another. It throws where no piece would be worth its calls.
std::size_t room_for_piece(const Context& ctx, const char* name);

/// Calls work(lane, range) for ranges that cover `count` items, each of which takes `item_bytes`. A range
/// fits room_for_piece, or is one item. On a card two run at once, on two streams and threads, so that one
/// goes up while the other is worked on and comes down. Later work on `ctx` follows them all.
void run_in_pieces(const Context& ctx, const char* name, std::size_t count, std::size_t item_bytes,
                   const std::function<void(const Context&, Range)>& work);

}  // namespace verglas::detail

#include "ntt/pieces.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "verglas/base/bits.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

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

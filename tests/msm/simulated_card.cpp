#include "msm/simulated_card.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "verglas/runtime/for_each.hpp"

namespace verglas::test {

void simulate_sort(const detail::SortShape& shape, const detail::SortArrays& arrays) {
  std::vector<std::vector<std::uint32_t>> runs(shape.buckets());
  for (std::uint32_t at = 0; at < shape.digits(); ++at) {
    const std::uint32_t row = at / shape.length;
    const std::uint32_t set = row / shape.copies;
    const std::uint32_t magnitude = arrays.digits[at] & ~detail::entry_sign;
    const std::uint32_t point = shape.first_point(row) + at % shape.length;
    if (magnitude == 0) continue;
    runs[(set << shape.bucket_bits) + magnitude - 1].push_back(point |
                                                               (arrays.digits[at] & detail::entry_sign));
  }
  arrays.offsets[0] = 0;
  for (std::size_t b = 0; b < runs.size(); ++b) {
    runs[b].resize(detail::round_up(runs[b].size(), 1 << shape.padding_bits), detail::padding_entry);
    std::ranges::copy(runs[b], arrays.entries + arrays.offsets[b]);
    arrays.offsets[b + 1] = arrays.offsets[b] + static_cast<std::uint32_t>(runs[b].size());
  }
  EXPECT_LE(arrays.offsets[runs.size()], shape.max_entries());
}

void simulate_launch(const Context& ctx, std::size_t count, const std::function<void(std::size_t)>& thread) {
  for_each(ctx, count, thread);
}

}  // namespace verglas::test

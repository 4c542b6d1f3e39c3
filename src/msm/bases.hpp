// Builds the table of a Bases.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>

#include "msm/multiples.hpp"
#include "runtime/queue.hpp"
#include "verglas/build_options.hpp"
#include "verglas/msm.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

/// The number of copies, up to `most`, that needs the fewest additions: one for each digit, and about three
/// for each bucket.
inline int best_copy_count(std::size_t points, int scalar_bits, std::size_t most) {
  constexpr int widest_window = 22;
  int best = 1;
  double least = std::numeric_limits<double>::infinity();
  for (int copies = 1; copies <= scalar_bits / 4 && static_cast<std::size_t>(copies) <= most; ++copies) {
    const int span_bits = divide_up(scalar_bits, copies);
    for (int windows = divide_up(span_bits, widest_window); windows <= span_bits; ++windows) {
      const double buckets = std::exp2(divide_up(span_bits, windows) - 1);
      const double additions = windows * (static_cast<double>(points) * copies + 3 * buckets);
      if (additions < least) {
        least = additions;
        best = copies;
      }
    }
  }
  return best;
}

template <class G>
Bases<G> Msm<G>::prepare(const Context& ctx, View<const Affine<G>> points, const BasesOptions& options) {
  const Call call{ctx, "Bases"};
  call.use(points, "the point array");
  const std::size_t count = points.size();
  const std::size_t free = Queue::of(ctx).room(std::numeric_limits<std::size_t>::max());
  const bool slow_to_build = ctx.device().backend == Backend::cpu && count > 1 << 14;
  const std::size_t allowance = std::min(options.max_bytes.value_or(slow_to_build ? 0 : free / 4), free);
  // An entry of a bucket is a 31-bit index into the table.
  const std::size_t most_points = std::min(allowance / sizeof(Affine<G>), std::size_t{low_bits(31)});
  const std::size_t terms = std::min(options.sum_length.value_or(count), count);
  const int copies = terms == 0 ? 1 : best_copy_count(terms, G::Scalar::bit_count, most_points / count);
  const int span_bits = divide_up(int{G::Scalar::bit_count}, copies);

  auto storage = std::make_shared<Buffer<Affine<G>>>(ctx, count * static_cast<std::size_t>(copies));
  verglas::copy(ctx, points, storage->view().first(count));
  const FillMultiples<G> fill{storage->data(), copies > 1 ? count : 0, copies, span_bits};
  if (ctx.device().backend == Backend::cpu) {
    for_each(ctx, fill.points, fill);
  } else if constexpr (built_with_cuda) {
    fill_multiples_on_cuda(ctx, fill);
  }
  ctx.synchronize();

  Bases<G> bases;
  bases.table_ = {
      .points = storage->view().first(count), .copies = copies, .span_bits = span_bits, .copy_stride = count};
  bases.storage_ = std::move(storage);
  bases.device_ = ctx.device();
  return bases;
}

template <class G>
PointTable<G> Msm<G>::table(const Context& ctx, const Bases<G>& bases) {
  require(bases.storage_ != nullptr, "msm: the Bases has been moved from");
  Call{ctx, "msm"}.require_device(bases.device(), "the Bases");
  return bases.table_;
}

}  // namespace verglas::detail

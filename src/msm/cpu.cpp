// The MSM on the CPU: the bucket method, a window to a thread.

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "instance.hpp"
#include "msm/backend.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {

template <class G>
void msm_on_cpu(const Context& ctx, const MsmJob<G>& job) {
  const std::size_t length = job.scalars.length();
  const int width =
      job.overrides.window_bits > 0 ? job.overrides.window_bits : std::clamp(bit_length(length) - 3, 2, 16);
  const auto layout = WindowLayout::covering(job.format.signed_bits(), job.table.span_bits, width);
  for (std::size_t v = 0; v < job.sums.size(); ++v) {
    const auto scalars = job.scalars[v];
    const auto points = job.table.points.slice(v * job.points_per_sum, length);
    std::vector<Xyzz<G>> window_sums(static_cast<std::size_t>(layout.windows));
    parallel_for(ctx.max_threads(), window_sums.size(), [&](std::size_t index) {
      const int window = static_cast<int>(index);
      std::vector<Xyzz<G>> buckets(std::size_t{1} << (layout.width(window) - 1));
      for (std::size_t i = 0; i < length; ++i) {
        const auto scalar = job.format.read(scalars.data()[i * scalars.stride()]);
        const Affine<G>* point = points.data() + i * points.stride();
        for (int copy = 0; copy < layout.copies; ++copy, point += job.table.copy_stride) {
          const int first = copy * layout.span_bits + layout.first_bit(window);
          const int digit = signed_digit(scalar.magnitude, first, layout.width(window));
          if (digit == 0) continue;
          buckets[static_cast<std::size_t>(std::abs(digit) - 1)] +=
              (digit < 0) != scalar.negative ? -*point : *point;
        }
      }
      Xyzz<G> running{};
      for (std::size_t b = buckets.size(); b-- > 0;) window_sums[index] += running += buckets[b];
    });
    Xyzz<G> sum{};
    for (int window = layout.windows - 1; window >= 0; --window) {
      for (int bit = 0; bit < layout.width(window); ++bit) sum = sum.doubled();
      sum += window_sums[static_cast<std::size_t>(window)];
    }
    job.sums.data()[v * job.sums.stride()] = sum.affine();
  }
}

template void msm_on_cpu(const Context&, const MsmJob<Instance>&);

}  // namespace verglas::detail

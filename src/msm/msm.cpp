// The MSM's front: validation, and the cases with nothing to add.

#include "verglas/msm.hpp"

#include <algorithm>
#include <string>

#include "instance.hpp"
#include "msm/backend.hpp"
#include "msm/bases.hpp"
#include "verglas/build_options.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

/// A piece on a card may reach all of them, through a 30-bit index.
constexpr std::size_t most_cycled_points = std::size_t{1} << 30;

template <class G>
void Msm<G>::run(const Context& ctx, const Scalars<typename G::Scalar>& scalars, const PointTable<G>& table,
                 View<Affine<G>> sums, const MsmOptions& options, const MsmOverrides& overrides) {
  const Call call{ctx, "msm"};
  const auto& words = scalars.words();
  call.use(words.elements(), "the scalar array");
  call.use(table.points, "the point array");
  call.use(sums, "the array of sums");
  require(sums.size() == words.count(), "msm: there are ", words.count(),
          " vectors of scalars, but room for ", sums.size(), " sums");
  if (sums.empty()) return;

  const std::size_t length = words.length();
  const std::size_t sets = length == 0 ? 1 : table.points.size() / length;
  require(
      sets > 0 && sets * length == table.points.size() && words.count() % sets == 0, "msm: there are ",
      table.points.size(), " points for ", length,
      words.count() == 1 ? " scalars" : " scalars in each of " + std::to_string(words.count()) + " vectors");
  require(sets == 1 || sets == words.count() || table.points.size() <= most_cycled_points,
          "msm: sets that several vectors take in turn may hold ", most_cycled_points, " points, not ",
          table.points.size());
  require(!overlap(sums, table.points) && !overlap(sums, words.elements()), "msm: the sums overlap an input");
  constexpr int stored_bits = G::Scalar::Integer::bit_count;
  const int bound_bits = std::min(options.max_scalar_bits.value_or(stored_bits), stored_bits);
  require(bound_bits >= 0, "msm: max_scalar_bits, ", bound_bits, ", is negative");
  const double density = options.density.value_or(1);
  require(density >= 0 && density <= 1, "msm: the density, ", density, ", is not from 0 to 1");
  if (length == 0 || bound_bits == 0) return fill_zero(ctx, sums);

  const MsmJob<G> job{.scalars = words,
                      .format = {.montgomery = scalars.montgomery(), .bound_bits = bound_bits},
                      .table = table,
                      .point_sets = sets,
                      .sums = sums,
                      .overrides = overrides,
                      .density = options.density};
  if (ctx.device().backend == Backend::cpu) {
    msm_on_cpu(ctx, job);
  } else if constexpr (built_with_cuda) {
    msm_on_cuda(ctx, job);
  }
}

template struct Msm<Instance>;

}  // namespace verglas::detail

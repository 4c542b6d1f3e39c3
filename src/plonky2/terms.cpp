// One kernel for each family of terms. It also serves a CPU without vectors, and rows too few to fill them.

#include "plonky2/terms.hpp"

#include "lanes/host.hpp"
#include "plonky2/arguments.hpp"
#include "plonky2/gates.hpp"
#include "runtime/shares.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {
namespace {

template <class Family>
struct AddTerms {
  terms::Job job;
  Family family;

  VERGLAS_HD void operator()(std::size_t index) const {
    Row<ThreadArithmetic<Goldilocks>> row{job, index};
    constrain(family, row);
    row.finish();
  }
};

/// False if the processor has no vectors that pay.
bool added_on_lanes(const Context& ctx, const terms::Job& job, const terms::Family& family) {
  return on_lane_target([&](auto target) {
    constexpr LaneTarget lanes = decltype(target)::value;
    if constexpr (lanes != LaneTarget::portable) {
      parallel_ranges(ctx.max_threads(), job.rows / term_lanes, 16, [&](std::size_t first, std::size_t end) {
        add_terms_on_lanes<lanes>(job, family, first * term_lanes, end * term_lanes);
      });
    }
    return lanes != LaneTarget::portable;
  });
}

}  // namespace

void add_terms(const Context& ctx, const terms::Job& job, const terms::Family& family) {
  if (!works_as_card(ctx) && job.rows % term_lanes == 0 && added_on_lanes(ctx, job, family)) return;
  std::visit(
      [&]<class Family>(const Family& chosen) { for_each(ctx, job.rows, AddTerms<Family>{job, chosen}); },
      family);
}

}  // namespace verglas::detail

// The CPU's back end for wide fields, on the portable twin of the IFMA lanes.

#include "lanes/portable_words.hpp"
#include "ntt/cpu/tile.hpp"
#include "ntt/subject.hpp"
#include "verglas/build.hpp"

namespace verglas::test {
namespace {

template <class F>
auto make_backend(const Context& ctx, int log_size, const F& root, const detail::NttOverrides& overrides) {
  return detail::make_cpu_ntt(ctx, log_size, root, overrides, detail::NttTile<TwinLanes<F>>::kernel());
}

}  // namespace

std::vector<Subject> on_twin_lanes() {
  std::vector<Subject> list;
  PrimeFields::for_each([&]<class F>() {
    if constexpr (F::two_adicity > 1 && !SmallField<F>) {
      add_subjects_over(F::name, adopted_domain<F, make_backend<F>>, list);
    }
  });
  return list;
}

}  // namespace verglas::test

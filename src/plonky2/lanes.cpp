// The terms on a CPU's vectors. Their portable twin is the card's kernel, in terms.cpp.

#include "hash/poseidon/lane_arithmetic.hpp"
#include "plonky2/arguments.hpp"
#include "plonky2/gates.hpp"

#if defined(VERGLAS_AVX2_FILE) || defined(VERGLAS_AVX512_FILE)

VERGLAS_BEGIN_LANE_CODE

struct AddTermsOnLanes {
  using Arithmetic = LaneArithmetic<Goldilocks>;
  static_assert(term_lanes % Arithmetic::lanes == 0);

  const terms::Job& job;
  std::size_t first;
  std::size_t end;

  template <class Family>
  void operator()(const Family& family) const {
    for (std::size_t index = first; index < end; index += Arithmetic::lanes) {
      Row<Arithmetic> row{job, index};
      constrain(family, row);
      row.finish();
    }
  }
};

VERGLAS_END_LANE_CODE

namespace verglas::detail {

template <LaneTarget Target>
void add_terms_on_lanes(const terms::Job& job, const terms::Family& family, std::size_t first,
                        std::size_t end) {
  std::visit(AddTermsOnLanes{job, first, end}, family);
}

template void add_terms_on_lanes<lane_target>(const terms::Job&, const terms::Family&, std::size_t,
                                              std::size_t);

}  // namespace verglas::detail

#endif

// A permutation as a card's thread runs it: the value that hash/permutation.hpp asks for.
#pragma once

#include <type_traits>

#include "hash/poseidon/kernels.hpp"
#include "hash/poseidon/limb_sum.hpp"
#include "hash/poseidon/thread_arithmetic.hpp"
#include "hash/poseidon/wide_arithmetic.hpp"

namespace verglas::detail {

template <class F>
using CardArithmetic = std::conditional_t<SmallField<F>, ThreadArithmetic<F>, WideArithmetic<F, LimbSum<F>>>;

template <class F, class Form, class Arithmetic = CardArithmetic<F>>
struct OnCard {
  using Kernel = KernelFor<Form, Arithmetic>;
  using Value = typename Arithmetic::Value;
  using Field = std::conditional_t<SmallField<F>, F, Value>;

  static constexpr int max_width = Kernel::max_width;
  static constexpr bool in_registers = Kernel::in_registers;
  /// It leaves a thread 128 registers, or 168 for the widest fields.
  static constexpr int min_blocks = sizeof(F) <= 32 ? 4 : 3;

  Form form;

  VERGLAS_INLINE void operator()(Field (&state)[max_width]) const {
    if constexpr (!SmallField<F>) {
      Kernel::permute(form, state);
    } else {
      Value values[max_width];
      visit_state([&](int i) { values[i] = Arithmetic::load(state + i); });
      Kernel::permute(form, values);
      visit_state([&](int i) { Arithmetic::store(values[i], state + i); });
    }
  }

 private:
  template <class Visit>
  VERGLAS_INLINE void visit_state(const Visit& visit) const {
    if constexpr (in_registers) {
      VERGLAS_UNROLL
      for (int i = 0; i < max_width; ++i) visit(i);
    } else {
      VERGLAS_NO_UNROLL
      for (int i = 0; i < form.shape.width; ++i) visit(i);
    }
  }
};

}  // namespace verglas::detail

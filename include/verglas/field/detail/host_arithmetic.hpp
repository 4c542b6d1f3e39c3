// Chooses the engine that field arithmetic runs on in host code.
#pragma once

#include <type_traits>

#include "verglas/field/detail/instruction_set.hpp"
#include "verglas/field/detail/word_arithmetic.hpp"

#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
#include "verglas/field/detail/long_x86_arithmetic.hpp"
#include "verglas/field/detail/x86_arithmetic.hpp"
#endif

namespace verglas::detail {

#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
template <class M>
using HostArithmetic =
    std::conditional_t<suits_x86<M>, X86Arithmetic<M>,
                       std::conditional_t<suits_long_x86<M>, LongX86Arithmetic<M>, WordArithmetic<M>>>;
#else
template <class M>
using HostArithmetic = WordArithmetic<M>;
#endif

}  // namespace verglas::detail

// Chooses the engine that field arithmetic runs on in host code.
#pragma once

#include "verglas/field/detail/word_arithmetic.hpp"

namespace verglas::detail {

template <class M>
using HostArithmetic = WordArithmetic<M>;

}  // namespace verglas::detail

// The scalars of a product, as a functor sees them.
#pragma once

#include <cstddef>

#include "msm/digits.hpp"
#include "points/point_array.hpp"
#include "points/validation.hpp"

namespace verglas::detail {

template <class F>
struct ScalarArray {
  using Integer = typename F::Integer;

  Strided<const Integer> array;  ///< If it is null, `scalar` stands at every index.
  bool montgomery;
  Integer scalar{};

  static ScalarArray of(ArrayCall& call, const points::Multipliers<F>& scalars, Range piece) {
    const auto& all = scalars.array();
    if (!all) return {{}, false, scalars.scalar()};
    return {call.input(all->words().elements().slice(piece.first, piece.count), "the scalar array"),
            all->montgomery()};
  }

  VERGLAS_INLINE SignedInteger<Integer::word_count> operator[](std::size_t i) const {
    return ScalarFormat<F>{montgomery, Integer::bit_count}.read(array.data != nullptr ? array[i] : scalar);
  }
};

template <class F>
void require_scalars_for(const points::Multipliers<F>& scalars, const PointBatch& out) {
  if (const auto& array = scalars.array())
    require_elementwise("multiply", "the scalar array", array->words().elements(), out.bytes);
}

}  // namespace verglas::detail

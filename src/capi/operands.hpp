// Arguments that the C++ interface takes in several forms.
#pragma once

#include "capi/arrays.hpp"
#include "verglas/capi/ntt.h"
#include "verglas/ntt.hpp"
#include "verglas/points.hpp"
#include "verglas/vector.hpp"

namespace verglas::capi {

/// An array or one element, over F or its prime field.
template <class F>
vec::Operand<F> operand(const Context& ctx, const Array& array) {
  if constexpr (ExtensionField<F>) {
    if (array.type() == type_of<PrimeOf<F>>) {
      const auto elements = array.view<const PrimeOf<F>>();
      if (!array.repeated()) return elements;
      return array.on_host() ? *elements.data() : download(ctx, elements)[0];
    }
  }
  const auto elements = array.view<const F>();
  if (!array.repeated()) return elements;
  if (array.on_host()) return *elements.data();
  return vec::broadcast(elements);
}

template <class F>
Scalars<F> scalars_of(const Array& scalars) {
  if (scalars.type() == plain_type_of<F>) return scalars.batch<const typename F::Integer>(plain_type_of<F>);
  return scalars.batch<const F>();
}

inline std::optional<std::size_t> limit(std::uint64_t has_limit, std::uint64_t bytes) {
  return has_limit != 0 ? std::optional{bytes} : std::nullopt;
}

inline RootPreset root_preset(std::uint32_t preset) {
  using enum RootPreset;
  return choice(preset, {standard, snarkjs, halo2, plonky2}, "the preset");
}

template <class F>
Domain<F> domain_of(verglas_domain handle) {
  return value_of<Domain<F>>(handle, Kind::domain, type_of<F>, "the domain");
}

/// G's points, of whichever kind the array holds.
template <class G>
detail::PointBatch points_of(const Array& array) {
  const verglas_type_info& info = described(array.type());
  const std::uint32_t kind = info.kind < VERGLAS_KIND_AFFINE ? 0 : info.kind - VERGLAS_KIND_AFFINE;
  require_type(array.argument(), array.type(), type_of<Affine<G>> + 2 * kind);
  return {static_cast<detail::PointKind>(kind), array.bytes(), array.vectors(), array.layout()};
}

}  // namespace verglas::capi

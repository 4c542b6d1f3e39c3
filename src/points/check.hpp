// Curve and subgroup checks of whole arrays.
#pragma once

#include <cstddef>
#include <optional>

#include "points/membership.hpp"
#include "points/validation.hpp"
#include "points/working_group.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

template <class G>
struct CheckPoints {
  Strided<const Affine<G>> input;
  points::Check within;
  Strided<points::Flaw> flaws;
  Membership<G> membership = Membership<G>::get();

  VERGLAS_HD void operator()(std::size_t i) const { flaws.set(i, membership.flaw(input[i], within)); }
};

template <class G>
void Points<G>::check(const Context& ctx, View<const Affine<G>> in, View<points::Flaw> flaws,
                      points::Check within) {
  require_elementwise("check", "the input", in, flaws);
  ArrayCall call{ctx, "check", Aliasing::any};
  const Strided<points::Flaw> to = call.output(flaws);
  for_each(ctx, in.size(), CheckPoints<Working<G>>{call.input(working(in), "the input"), within, to});
  call.finish();
}

template <class G>
std::optional<points::FlawedPoint> Points<G>::first_flaw(const Context& ctx, View<const Affine<G>> in,
                                                         points::Check within) {
  ArrayCall call{ctx, "first_flaw", Aliasing::any};
  const auto from = call.input(working(in), "the input");
  points::Flaw* flaws = call.scratch<points::Flaw>(in.size()).data();
  for_each(ctx, in.size(), CheckPoints<Working<G>>{from, within, {flaws}});
  return first_of(call, flaws, in.size());
}

}  // namespace verglas::detail

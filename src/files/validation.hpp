// What the protocols ask of values that come from outside.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "verglas/points.hpp"

namespace verglas::detail {

/// A context for the few operations of a verifier, on the calling thread.
inline Context calling_thread() { return Context{"cpu", {.max_threads = 1}}; }

/// Refuses the first point outside its group as "`subject` INDEX is ...". It waits for the device.
template <class G>
void require_in_group(const Context& ctx, View<const Affine<G>> all, std::string_view subject) {
  if (const auto flawed = points::first_flaw(ctx, all)) {
    fail(ErrorCode::invalid_argument, subject, ' ', flawed->index, ' ', points::describe(flawed->flaw));
  }
}

template <class G>
void require_in_group(const Affine<G>& point, std::string_view subject) {
  if (const auto flawed = points::first_flaw(calling_thread(), std::span{&point, 1})) {
    fail(ErrorCode::invalid_argument, subject, ' ', points::describe(flawed->flaw));
  }
}

/// Elements that were written as bytes may be stored as any number.
template <class F>
void require_reduced(std::span<const F> elements, std::string_view subject) {
  for (std::size_t i = 0; i < elements.size(); ++i) {
    require(elements[i].montgomery() < F::modulus(), subject, ' ', i, " is not below the modulus");
  }
}

}  // namespace verglas::detail

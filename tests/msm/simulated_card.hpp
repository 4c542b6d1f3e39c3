// Runs the CUDA back end's plan and stages, with the CPU standing in for the card. Only the sort is replaced.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "msm/cuda/lazy_field.hpp"
#include "msm/cuda/sort.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::test {

void simulate_sort(const detail::SortShape& shape, const detail::SortArrays& arrays);
void simulate_launch(const Context& ctx, std::size_t count, const std::function<void(std::size_t)>& thread);

template <class G>
struct SimulatedCard {
  using HotGroup = detail::LazyGroup<G>;

  Context ctx;
  bool uploads;

  static int compute_capability() { return 90; }
  static int multiprocessors() { return 1; }

  Context transfers() const { return ctx.fork(); }
  bool holds(const auto& /*array*/) const { return !uploads; }
  void for_each(std::size_t count, const auto& functor) const {
    simulate_launch(ctx, count, std::cref(functor));
  }

  template <class Functor>
  static std::uint32_t threads_for() {
    return 75;
  }

  void run_threads(std::uint32_t threads, const auto& functor) const {
    for_each(threads, [&](std::size_t thread) { functor(static_cast<std::uint32_t>(thread), threads); });
  }

  static void sort(const detail::SortShape& shape, const detail::SortArrays& arrays) {
    simulate_sort(shape, arrays);
  }
};

}  // namespace verglas::test

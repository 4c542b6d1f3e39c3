// The random choices of one trial.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "testkit/inputs.hpp"
#include "testkit/trials/trials.hpp"
#include "verglas/runtime/buffer.hpp"

namespace verglas::testkit {

/// An argument, on the host or on the device.
template <class T>
class Placed {
 public:
  using value_type = T;

  Placed(const Context& ctx, std::vector<T> values, bool resident)
      : ctx_{ctx}, host_{std::move(values)}, buffer_{resident ? upload(ctx, host_) : Buffer<T>{}} {}

  View<T> view() { return buffer_.empty() ? View<T>{host_} : buffer_.view(); }
  std::vector<T> fetch() { return download(ctx_, view()); }

 private:
  const Context& ctx_;
  std::vector<T> host_;
  Buffer<T> buffer_;
};

class Draw {
 public:
  Draw(const Context& ctx, std::size_t size, std::uint64_t seed) : ctx_{ctx}, size_{size}, random_{seed} {}

  const Context& ctx() const { return ctx_; }
  std::size_t size() const { return size_; }

  std::size_t below(std::size_t bound) { return random_() % bound; }
  bool flip() { return below(2) == 0; }
  Layout layout() { return flip() ? Layout::rows : Layout::columns; }
  /// How many vectors share the size.
  std::size_t vector_count() { return flip() ? 1 : 1 + below(std::min<std::size_t>(size_, 40)); }

  template <class F>
  F element() {
    return F::random(random_);
  }

  /// Uniform, one value repeated, all -1, or a mix of 0, 1, -1 and a few others.
  template <class F>
  std::vector<F> elements(std::size_t count) {
    const std::size_t pattern = below(6);
    const F special[] = {element<F>(), -F::one(), F::one(), F{}};
    std::vector<F> values(count);
    for (F& value : values) {
      const std::size_t pick = pattern == 2 ? below(5) : pattern < 2 ? pattern : 4;
      value = pick < 4 ? special[pick] : element<F>();
    }
    return values;
  }

  /// Under a budget it stays on the host, so that the call may be larger than that.
  template <class T>
  Placed<T> place(std::vector<T> values) {
    const bool resident = flip() && ctx_.memory_budget() == std::numeric_limits<std::size_t>::max();
    return {ctx_, std::move(values), resident};
  }

 private:
  const Context& ctx_;
  std::size_t size_;
  SeededRandom random_;
};

void add_field_trials(std::vector<Trial>& all);
void add_group_trials(std::vector<Trial>& all);
void add_hash_trials(std::vector<Trial>& all);
void add_prover_trials(std::vector<Trial>& all);

inline constexpr std::size_t any_size = std::size_t{1} << 22;

}  // namespace verglas::testkit

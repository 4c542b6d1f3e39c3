// Large inputs, made quickly on the host's threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "verglas/field/random.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::testkit {

/// {make(0), ..., make(count - 1)}, made in parallel.
template <class Make>
auto tabulate(std::size_t count, const Make& make) {
  std::vector<decltype(make(count))> values(count);
  for_each(Context{"cpu"}, count, [&](std::size_t i) { values[i] = make(i); });
  return values;
}

/// The sum of partial(begin, end) over ranges that cover [0, count), taken in parallel.
template <class Partial>
auto sum_over_ranges(std::size_t count, const Partial& partial) {
  constexpr std::size_t length = 1 << 14;
  const auto parts = tabulate(count / length + 1, [&](std::size_t i) {
    return partial(i * length, std::min(count, (i + 1) * length));
  });
  return std::accumulate(parts.begin() + 1, parts.end(), parts.front());
}

template <class F>
std::vector<F> uniform_elements(std::size_t count, std::uint64_t seed) {
  return tabulate(count, [&](std::size_t i) { return random_element<F>(seed, i); });
}

/// Like a circuit's witness: 45% zeros, 45% ones and 10% uniform.
template <class F>
std::vector<F> witness_elements(std::size_t count, std::uint64_t seed) {
  return tabulate(count, [&](std::size_t i) {
    SeededRandom random{seed, i};
    const std::uint64_t percentile = random() % 100;
    return percentile < 45 ? F{} : percentile < 90 ? F::one() : F::random(random);
  });
}

/// `pattern`, repeated to `count` elements on the context's device.
template <class T>
Buffer<T> upload_repeated(const Context& ctx, const std::vector<T>& pattern, std::size_t count) {
  Buffer<T> buffer{ctx, count};
  const View<T> all = buffer;
  std::size_t filled = std::min(pattern.size(), count);
  copy(ctx, view(pattern).first(filled), all.first(filled));
  for (; filled < count; filled *= 2) {
    const std::size_t more = std::min(filled, count - filled);
    copy(ctx, all.first(more), all.slice(filled, more));
  }
  return buffer;
}

}  // namespace verglas::testkit

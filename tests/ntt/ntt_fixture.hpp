// A naive transform, and a check of every combination of options against it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "instance.hpp"
#include "support/backends.hpp"
#include "testkit/polynomials.hpp"
#include "verglas/ntt.hpp"

namespace verglas::test {

using F = detail::Instance;

/// The polynomial's values at coset root^k, from p(x) = even(x^2) + x odd(x^2).
inline std::vector<F> naive_ntt(const std::vector<F>& coefficients, const F& root, const F& coset) {
  const std::size_t half = coefficients.size() / 2;
  if (half == 0) return coefficients;
  std::vector<F> parts[2] = {std::vector<F>(half), std::vector<F>(half)};
  for (std::size_t i = 0; i < 2 * half; ++i) parts[i % 2][i / 2] = coefficients[i];
  for (auto& part : parts) part = naive_ntt(part, root.squared(), coset.squared());
  std::vector<F> values(2 * half);
  F x = coset;
  for (std::size_t k = 0; k < half; ++k, x *= root) {
    const F odd = x * parts[1][k];
    values[k] = parts[0][k] + odd;
    values[k + half] = parts[0][k] - odd;
  }
  return values;
}

/// Vectors in natural order, stored as a batch.
inline std::vector<F> arranged(const std::vector<std::vector<F>>& vectors, Layout layout, bool reversed) {
  const std::size_t count = vectors.size();
  const std::size_t length = vectors[0].size();
  return testkit::tabulate(count * length, [&](std::size_t at) {
    const std::size_t i = layout == Layout::rows ? at % length : at / count;
    return vectors[layout == Layout::rows ? at / length : at % count]
                  [reversed ? testkit::bit_reversed(i, length) : i];
  });
}

/// Runs the full product of order, direction, coset, layout, and in place or not.
inline void check_every_option(const Context& ctx, const Domain<F>& domain, int log_length,
                               std::size_t count) {
  const std::size_t length = std::size_t{1} << log_length;
  const F root = power(domain.root(), domain.size() / length);
  for (const F& coset : {F::one(), random_element<F>(1)}) {
    const auto coefficients =
        testkit::tabulate(count, [&](std::size_t v) { return random_elements<F>(length, v); });
    const auto values =
        testkit::tabulate(count, [&](std::size_t v) { return naive_ntt(coefficients[v], root, coset); });
    for (const Layout layout : {Layout::rows, Layout::columns}) {
      if (layout == Layout::columns && count == 1) continue;
      // Indexed by whether they are values, then by whether they are bit-reversed.
      const std::vector<F> stored[2][2] = {
          {arranged(coefficients, layout, false), arranged(coefficients, layout, true)},
          {arranged(values, layout, false), arranged(values, layout, true)}};
      constexpr Order orders[2][2] = {{Order::natural, Order::to_bit_reversed},
                                      {Order::from_bit_reversed, Order::bit_reversed}};
      std::vector<F> result(count * length);
      const auto holds = [&](const Buffer<F>& buffer, const std::vector<F>& expected) {
        copy(ctx, buffer, result);
        return result == expected;
      };
      for (int choice = 0; choice < 8; ++choice) {
        const int inverse = choice % 2;
        const int reversed_in = choice / 2 % 2;
        const int reversed_out = choice / 4;
        const auto transform = [&](const Buffer<F>& from, Buffer<F>& to) {
          const Batch<const F> input{from, count, layout};
          const Batch<F> output{to, count, layout};
          const NttOptions<F> options{.order = orders[reversed_in][reversed_out], .coset = coset};
          inverse != 0 ? inverse_ntt(ctx, domain, input, output, options)
                       : ntt(ctx, domain, input, output, options);
        };
        SCOPED_TRACE(testing::Message() << count << " of 2^" << log_length << ", choice " << choice
                                        << ", layout " << static_cast<int>(layout) << ", coset " << coset);
        Buffer<F> data = upload(ctx, stored[inverse][reversed_in]);
        Buffer<F> other{ctx, data.size()};
        fill_zero(ctx, other);
        transform(data, other);
        ASSERT_TRUE(holds(other, stored[1 - inverse][reversed_out])) << "out of place";
        ASSERT_TRUE(holds(data, stored[inverse][reversed_in])) << "the input changed";
        transform(data, data);
        ASSERT_TRUE(holds(data, stored[1 - inverse][reversed_out])) << "in place";
      }
    }
  }
}

}  // namespace verglas::test

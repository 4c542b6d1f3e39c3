// A random transform, and its answer by the textbook.
#pragma once

#include <bit>
#include <cstddef>
#include <vector>

#include "testkit/polynomials.hpp"
#include "testkit/trials/draw.hpp"
#include "verglas/field/power.hpp"
#include "verglas/ntt.hpp"

namespace verglas::testkit {

/// The values at shift root^i, from those of the even and the odd terms at their squares.
template <class F, class Prime>
std::vector<F> textbook_values(const std::vector<F>& coefficients, const Prime& root, Prime shift) {
  const std::size_t half = coefficients.size() / 2;
  if (half == 0) return coefficients;
  std::vector<F> parts[2];
  for (std::size_t i = 0; i < 2 * half; ++i) parts[i % 2].push_back(coefficients[i]);
  for (std::vector<F>& part : parts) part = textbook_values(part, root * root, shift * shift);
  std::vector<F> values(2 * half);
  for (std::size_t i = 0; i < half; ++i, shift *= root) {
    const F odd = parts[1][i] * shift;
    values[i] = parts[0][i] + odd;
    values[half + i] = parts[0][i] - odd;
  }
  return values;
}

/// A batch of vectors as it lies in memory.
template <class F>
std::vector<F> stored(const std::vector<std::vector<F>>& vectors, Layout layout, bool reversed) {
  const std::size_t length = vectors[0].size();
  std::vector<F> all(vectors.size() * length);
  for (std::size_t v = 0; v < vectors.size(); ++v) {
    for (std::size_t i = 0; i < length; ++i) {
      all[layout == Layout::rows ? v * length + i : i * vectors.size() + v] =
          vectors[v][reversed ? bit_reversed(i, length) : i];
    }
  }
  return all;
}

/// Both sides of a transform or, if it `extends`, of a low-degree extension.
template <class F>
struct Transform {
  using Prime = PrimeOf<F>;

  Transform(Draw& draw, bool extends)
      : count{draw.vector_count()},
        length{std::min(std::bit_floor(draw.size() / count),
                        std::size_t{1} << std::min(Prime::two_adicity, 32))},
        root{power(root_of_unity<Prime>(length), 2 * draw.below(8) + 1)},
        coset{draw.flip() ? Prime::one() : power(Prime::generator(), 1 + draw.below(99))},
        order{static_cast<Order>(draw.below(4))},
        inverse{!extends && draw.flip()},
        from_evaluations{extends && draw.flip()},
        in_place{!extends && draw.flip()},
        input_layout{draw.layout()},
        output_layout{in_place ? input_layout : draw.layout()} {
    const std::size_t terms = extends ? std::max<std::size_t>(length >> draw.below(6), 1) : length;
    std::vector<std::vector<F>> sides[2];
    for (std::size_t v = 0; v < count; ++v) {
      std::vector<F> coefficients = draw.elements<F>(terms);
      sides[0].push_back(from_evaluations
                             ? textbook_values(coefficients, power(root, length / terms), Prime::one())
                             : coefficients);
      coefficients.resize(length);
      sides[1].push_back(textbook_values(coefficients, root, coset));
    }
    input = stored(sides[inverse ? 1 : 0], input_layout,
                   order == Order::from_bit_reversed || order == Order::bit_reversed);
    output = stored(sides[inverse ? 0 : 1], output_layout,
                    order == Order::to_bit_reversed || order == Order::bit_reversed);
  }

  /// What run(domain, from, to) makes of `values`, which stand for the input.
  template <class T, class Run>
  std::vector<T> result(Draw& draw, const std::vector<T>& values, const Run& run) const {
    const Domain<Prime> domain{draw.ctx(), length, root};
    Placed<T> from = draw.place(values);
    Placed<T> apart = draw.place(std::vector<T>(in_place ? 0 : output.size()));
    Placed<T>& to = in_place ? from : apart;
    run(domain, Batch<const T>{from.view(), count, input_layout}, Batch<T>{to.view(), count, output_layout});
    return to.fetch();
  }

  std::size_t count;
  std::size_t length;
  Prime root;
  Prime coset;
  Order order;
  bool inverse;
  bool from_evaluations;
  bool in_place;
  Layout input_layout;
  Layout output_layout;
  std::vector<F> input;
  std::vector<F> output;
};

}  // namespace verglas::testkit

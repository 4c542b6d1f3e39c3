// lde/FIELD/COLUMNSxN: Goldilocks as Plonky2 extends it, and the other word fields as Plonky3 does.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "testkit/polynomials.hpp"
#include "verglas/ntt.hpp"

namespace verglas::bench {

template <class F>
class LdeCase {
 public:
  LdeCase(const Context& ctx, std::size_t count, int log_length, std::size_t blowup, Layout layout)
      : ctx_{ctx},
        domain_{ctx, blowup << log_length},
        coefficients_{upload(ctx, testkit::uniform_elements<F>(count << log_length, 1))},
        values_{ctx, count * domain_.size()},
        input_{coefficients_, count, layout},
        output_{values_, count, layout} {}

  void run() { lde(ctx_, domain_, input_, output_); }

  /// Evaluates a few outputs of a few polynomials directly.
  bool verify() {
    run();
    SeededRandom random{2};
    for (const std::size_t vector : {std::size_t{0}, input_.count() / 2, input_.count() - 1}) {
      const std::vector<F> polynomial = download(ctx_, input_[vector]);
      for (int sample = 0; sample < 8; ++sample) {
        const std::size_t k = random() % domain_.size();
        const F value = download(ctx_, output_[vector].slice(testkit::bit_reversed(k, domain_.size()), 1))[0];
        if (value != testkit::evaluate(polynomial, F::generator() * power(domain_.root(), k))) return false;
      }
    }
    return true;
  }

 private:
  Context ctx_;
  Domain<F> domain_;
  Buffer<F> coefficients_;
  Buffer<F> values_;
  Batch<const F> input_;
  Batch<F> output_;
};

template <class F>
void add_lde_cases(Suite& suite) {
  if constexpr (SmallField<F> && F::two_adicity > 1) {
    constexpr bool as_plonky2 = sizeof(F) == 8;
    constexpr std::size_t count = as_plonky2 ? 135 : 256;
    for (const int log_length : {12, 16, 20}) {
      suite.add<LdeCase<F>>(
          std::string{"lde/"} + F::name + '/' + std::to_string(count) + 'x' + std::to_string(log_length),
          count, log_length, as_plonky2 ? 8U : 2U, as_plonky2 ? Layout::rows : Layout::columns);
    }
  }
}

}  // namespace verglas::bench

// vector/FIELD/OP/N, and vector/EXTENSION/inner_product/COLUMNSxN
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "testkit/inputs.hpp"
#include "testkit/polynomials.hpp"
#include "verglas/vector.hpp"

namespace verglas::bench {

enum class VectorOperation { multiply, invert, transpose, bit_reverse };

template <class F>
class VectorCase {
 public:
  VectorCase(const Context& ctx, int log_length, VectorOperation operation)
      : ctx_{ctx},
        operation_{operation},
        out_{ctx, std::size_t{1} << log_length},
        a_{upload(ctx, testkit::uniform_elements<F>(out_.size(), 1))} {
    if (operation == VectorOperation::multiply)
      b_ = upload(ctx, testkit::uniform_elements<F>(out_.size(), 2));
  }

  void run() {
    if (operation_ == VectorOperation::multiply) vec::multiply(ctx_, a_, b_, out_);
    if (operation_ == VectorOperation::invert) vec::invert(ctx_, a_, out_);
    if (operation_ == VectorOperation::transpose) vec::transpose(ctx_, a_, row_count, out_);
    if (operation_ == VectorOperation::bit_reverse) vec::bit_reverse(ctx_, a_, out_);
  }

  bool verify() {
    run();
    const std::vector<F> out = download(ctx_, out_);
    const std::size_t wrong = testkit::sum_over_ranges(out.size(), [&](std::size_t begin, std::size_t end) {
      std::size_t count = 0;
      for (std::size_t i = begin; i < end; ++i) count += is_right(i, out[i]) ? 0 : 1;
      return count;
    });
    return wrong == 0;
  }

 private:
  /// Of a transposed matrix.
  static constexpr std::size_t row_count = 256;

  std::size_t source(std::size_t i) const {
    if (operation_ == VectorOperation::transpose)
      return i % row_count * (a_.size() / row_count) + i / row_count;
    return operation_ == VectorOperation::bit_reverse ? testkit::bit_reversed(i, a_.size()) : i;
  }

  bool is_right(std::size_t i, const F& result) const {
    const F a = random_element<F>(1, source(i));
    if (operation_ == VectorOperation::multiply) return result == a * random_element<F>(2, i);
    if (operation_ == VectorOperation::invert) return a.is_zero() ? result.is_zero() : a * result == F::one();
    return result == a;
  }

  Context ctx_;
  VectorOperation operation_;
  Buffer<F> out_;
  Buffer<F> a_;
  Buffer<F> b_;
};

/// The columns of a row-major matrix over the prime field times a vector over the extension E, as when a
/// STARK opens its trace.
template <class E>
class OpeningCase {
 public:
  using F = PrimeOf<E>;

  OpeningCase(const Context& ctx, std::size_t column_count, int log_length)
      : ctx_{ctx},
        out_{ctx, column_count},
        weights_{upload(ctx, testkit::uniform_elements<E>(std::size_t{1} << log_length, 1))},
        matrix_{upload(ctx, testkit::uniform_elements<F>(column_count << log_length, 2))} {}

  void run() { vec::inner_product(ctx_, columns(matrix_, out_.size()), weights_, out_); }

  bool verify() {
    run();
    const std::vector<E> weights = download(ctx_, weights_);
    return download(ctx_, out_) == testkit::tabulate(out_.size(), [&](std::size_t column) {
             E sum{};
             for (std::size_t i = 0; i < weights.size(); ++i) {
               sum += weights[i] * random_element<F>(2, i * out_.size() + column);
             }
             return sum;
           });
  }

 private:
  Context ctx_;
  Buffer<E> out_;
  Buffer<E> weights_;
  Buffer<F> matrix_;
};

template <class F>
void add_vector_cases(Suite& suite) {
  const std::string prefix = std::string{"vector/"} + F::name;
  suite.add<VectorCase<F>>(prefix + "/multiply/24", 24, VectorOperation::multiply);
  suite.add<VectorCase<F>>(prefix + "/invert/24", 24, VectorOperation::invert);
  if constexpr (ExtensionField<F>) {
    suite.add<OpeningCase<F>>(prefix + "/inner_product/256x18", std::size_t{256}, 18);
  } else {
    suite.add<VectorCase<F>>(prefix + "/transpose/24", 24, VectorOperation::transpose);
    suite.add<VectorCase<F>>(prefix + "/bit_reverse/24", 24, VectorOperation::bit_reverse);
  }
}

}  // namespace verglas::bench

// vector/FIELD/OP/N
#pragma once

#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "testkit/inputs.hpp"
#include "verglas/vector.hpp"

namespace verglas::bench {

enum class VectorOperation { multiply, invert };

template <class F>
class VectorCase {
 public:
  VectorCase(const Context& ctx, int log_length, VectorOperation operation)
      : ctx_{ctx},
        inverts_{operation == VectorOperation::invert},
        out_{ctx, std::size_t{1} << log_length},
        a_{upload(ctx, testkit::uniform_elements<F>(out_.size(), 1))},
        b_{upload(ctx, testkit::uniform_elements<F>(out_.size(), 2))} {}

  void run() { inverts_ ? vec::invert(ctx_, a_, out_) : vec::multiply(ctx_, a_, b_, out_); }

  bool verify() {
    run();
    const std::vector<F> out = download(ctx_, out_);
    const std::size_t wrong = testkit::sum_over_ranges(out.size(), [&](std::size_t begin, std::size_t end) {
      std::size_t count = 0;
      for (std::size_t i = begin; i < end; ++i) {
        const F a = random_element<F>(1, i);
        count += (inverts_ ? a * out[i] == F::one() : out[i] == a * random_element<F>(2, i)) ? 0 : 1;
      }
      return count;
    });
    return wrong == 0;
  }

 private:
  Context ctx_;
  bool inverts_;
  Buffer<F> out_;
  Buffer<F> a_;
  Buffer<F> b_;
};

template <class F>
void add_vector_cases(Suite& suite) {
  const std::string prefix = std::string{"vector/"} + F::name;
  suite.add<VectorCase<F>>(prefix + "/multiply/24", 24, VectorOperation::multiply);
  suite.add<VectorCase<F>>(prefix + "/invert/24", 24, VectorOperation::invert);
}

}  // namespace verglas::bench

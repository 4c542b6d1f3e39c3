// The field's operators in a kernel such as a user would write.

#include "bench/field_cases.hpp"

#include <cstddef>
#include <vector>

#include "verglas/curve/bn254.hpp"
#include "verglas/field/power.hpp"
#include "verglas/field/random.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::bench {
namespace {

using F = bn254::Fr;

constexpr std::size_t threads = std::size_t{1} << 20;
constexpr int operations = 64;

enum class FieldOperation { add, subtract, multiply, divide, invert, power };

template <FieldOperation Operation>
VERGLAS_INLINE F apply(const F& a, const F& b) {
  if constexpr (Operation == FieldOperation::add) return a + b;
  if constexpr (Operation == FieldOperation::subtract) return a - b;
  if constexpr (Operation == FieldOperation::multiply) return a * b;
  if constexpr (Operation == FieldOperation::divide) return a / b;
  // An inversion alone would undo the one before it.
  if constexpr (Operation == FieldOperation::invert) return a + b.inverse();
  if constexpr (Operation == FieldOperation::power) return power(b, a.montgomery());
}

/// Each result is an operand of the next two operations, so none can be dropped, moved out or overlapped.
template <FieldOperation Operation>
VERGLAS_HD F chain(F a, F b) {
  VERGLAS_NO_UNROLL
  for (int i = 0; i < operations; i += 2) {
    a = apply<Operation>(a, b);
    b = apply<Operation>(b, a);
  }
  return b;
}

template <FieldOperation Operation>
struct Chains {
  const F* a;
  const F* b;
  F* out;

  VERGLAS_HD void operator()(std::size_t i) const { out[i] = chain<Operation>(a[i], b[i]); }
};

template <FieldOperation Operation>
class FieldCase {
 public:
  explicit FieldCase(const Context& ctx)
      : ctx_{ctx},
        a_{upload(ctx, random_elements<F>(threads, 1))},
        b_{upload(ctx, random_elements<F>(threads, 2))},
        out_{ctx, threads} {}

  void run() { for_each(ctx_, threads, Chains<Operation>{a_.data(), b_.data(), out_.data()}); }

  /// The host's arithmetic, which shares no engine with a card's, repeats threads from the first to the last.
  bool verify() {
    fill_zero(ctx_, out_);
    run();
    const std::vector<F> out = download(ctx_, out_);
    constexpr std::size_t step = 1023;
    static_assert((threads - 1) % step == 0);
    for (std::size_t i = 0; i < threads; i += step) {
      if (out[i] != chain<Operation>(random_element<F>(1, i), random_element<F>(2, i))) return false;
    }
    return true;
  }

 private:
  Context ctx_;
  Buffer<F> a_;
  Buffer<F> b_;
  Buffer<F> out_;
};

}  // namespace

void add_field_cases(Suite& suite) {
  suite.add<FieldCase<FieldOperation::add>>("field/bn254/add");
  suite.add<FieldCase<FieldOperation::subtract>>("field/bn254/subtract");
  suite.add<FieldCase<FieldOperation::multiply>>("field/bn254/multiply");
  suite.add<FieldCase<FieldOperation::divide>>("field/bn254/divide");
  suite.add<FieldCase<FieldOperation::invert>>("field/bn254/invert");
  suite.add<FieldCase<FieldOperation::power>>("field/bn254/power");
}

}  // namespace verglas::bench

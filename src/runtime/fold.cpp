#include "runtime/fold.hpp"

namespace verglas::detail {
namespace {

struct Maximum {
  using Value = std::uint64_t;
  VERGLAS_INLINE static Value identity() { return 0; }
  VERGLAS_INLINE static Value combine(Value a, Value b) { return greater(a, b); }
};

}  // namespace

std::uint64_t largest(ArrayCall& call, Strided<const std::uint64_t> values, std::size_t length) {
  const View<std::uint64_t> maximum = call.scratch<std::uint64_t>(1);
  fold<Maximum>(call, values, 1, length, strided(maximum));
  return download(call.ctx(), maximum)[0];
}

}  // namespace verglas::detail

// The NTT of a word field on the CPU: radix 2, one vector at a time.

#include <vector>

#include "instance.hpp"
#include "ntt/backend.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {
namespace {

using F = Instance;

class PlainNtt final : public NttBackend<F> {
 public:
  PlainNtt(int log_size, F root) : log_size_{log_size}, root_{root} {}

  void transform(const Context& ctx, const NttJob<F>& job) const override {
    const bool inverse = job.direction == Direction::inverse;
    const std::size_t length = std::size_t{1} << job.log_length;
    const F root = squared_repeatedly(inverse ? root_.inverse() : root_, log_size_ - job.log_length);
    for_each(ctx, job.vectors * job.width, [&](std::size_t line) {
      const F* from = job.input.data + line / job.width * job.input.vector_stride + line % job.width;
      F* to = job.output.data + line / job.width * job.output.vector_stride + line % job.width;
      std::vector<F> x(length);
      F scale = F::one();
      for (std::size_t i = 0; i < length; ++i, scale *= inverse ? F::one() : job.coset) {
        x[reverse_bits(static_cast<std::uint32_t>(i), job.log_length)] =
            from[job.input.offset(i, job.log_length)] * scale;
      }
      for (std::size_t half = 1; half < length; half *= 2) {
        const F step = power(root, length / half / 2);
        F twiddle = F::one();
        for (std::size_t j = 0; j < half; ++j, twiddle *= step) {
          for (std::size_t i = j; i < length; i += 2 * half) {
            const F odd = x[i + half] * twiddle;
            x[i + half] = x[i] - odd;
            x[i] += odd;
          }
        }
      }
      scale = inverse ? F{length}.inverse() : F::one();
      const F ratio = inverse ? job.coset.inverse() : F::one();
      for (std::size_t i = 0; i < length; ++i, scale *= ratio)
        to[job.output.offset(i, job.log_length)] = x[i] * scale;
    });
  }

 private:
  int log_size_;
  F root_;
};

}  // namespace

template <>
std::shared_ptr<const NttBackend<F>> make_cpu_ntt(const Context& /*ctx*/, int log_size, const F& root,
                                                  const NttOverrides& /*overrides*/) {
  return std::make_shared<PlainNtt>(log_size, root);
}

}  // namespace verglas::detail

// The NTT on the CPU: radix 2, a vector at a time.

#include "instance.hpp"
#include "ntt/backend.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

template <class F>
class CpuNtt final : public NttBackend<F> {
 public:
  CpuNtt(int log_size, const F& root) : log_size_{log_size}, root_{root} {}

  void transform(const Context& ctx, const NttJob<F>& job) const override {
    const int bits = job.log_length;
    const std::size_t length = std::size_t{1} << bits;
    const bool inverse = job.direction == Direction::inverse;
    const F root = squared_repeatedly(inverse ? root_.inverse() : root_, log_size_ - bits);
    const auto at = [&](std::size_t i, bool reversed) -> std::size_t {
      return reversed ? reverse_bits(static_cast<std::uint32_t>(i), bits) : i;
    };
    Buffer<F> scratch{ctx, length};
    F* x = scratch.data();
    for (std::size_t v = 0; v < job.input.count(); ++v) {
      const View<const F> in = job.input[v];
      const View<F> out = job.output[v];
      F factor = F::one();
      for (std::size_t i = 0; i < length; ++i) {
        x[at(i, true)] = in.data()[at(i, job.input_reversed) * in.stride()] * factor;
        if (!inverse) factor *= job.coset;
      }
      for (int stage = 0; stage < bits; ++stage) {
        const std::size_t half = std::size_t{1} << stage;
        const F step = squared_repeatedly(root, bits - 1 - stage);
        parallel_ranges(ctx.max_threads(), half, 256, [&](std::size_t begin, std::size_t end) {
          F twiddle = power(step, begin);
          for (std::size_t j = begin; j < end; ++j, twiddle *= step) {
            for (std::size_t i = j; i < length; i += 2 * half) {
              const F product = x[i + half] * twiddle;
              x[i + half] = x[i] - product;
              x[i] += product;
            }
          }
        });
      }
      factor = inverse ? F{length}.inverse() : F::one();
      const F step = inverse ? job.coset.inverse() : F::one();
      for (std::size_t i = 0; i < length; ++i, factor *= step) {
        out.data()[at(i, job.output_reversed) * out.stride()] = x[i] * factor;
      }
    }
  }

 private:
  int log_size_;
  F root_;
};

}  // namespace

template <class F>
std::shared_ptr<const NttBackend<F>> make_cpu_ntt(const Context& /*ctx*/, int log_size, const F& root,
                                                  const NttOverrides& /*overrides*/) {
  return std::make_shared<CpuNtt<F>>(log_size, root);
}

template std::shared_ptr<const NttBackend<Instance>> make_cpu_ntt(const Context&, int, const Instance&,
                                                                  const NttOverrides&);

}  // namespace verglas::detail

// The NTT on the CPU: cuts a transform into passes, and shares the tiles of each among the threads.

#include <algorithm>
#include <array>
#include <utility>

#include "instance.hpp"
#include "lanes/host.hpp"
#include "lanes/one_lane.hpp"
#include "ntt/backend.hpp"
#include "ntt/cpu/pass.hpp"
#include "ntt/cpu/tile.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

/// A tile of this many stages, with its twiddles, fits a core's second-level cache with room to spare.
constexpr int usual_pass_stages = 8;
/// Fewer elements than this are transformed faster than another thread joins in.
constexpr std::size_t elements_per_task = 512;

/// Swaps index i of each vector with i bit-reversed. An index is (top, middle, bottom), and the indices with
/// one middle, which are a few short runs, trade places with those with the reversed middle.
template <class F>
void reverse_in_place(int threads, const Placement<F>& place, std::size_t vectors, int log_length) {
  const int edge_bits = std::min(3, log_length / 2);
  const int middle_bits = log_length - 2 * edge_bits;
  const std::uint32_t edge = 1U << edge_bits;
  const auto swap_squares = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      F* vector = place.data + (place.interleaved() ? i % vectors : i >> middle_bits) * place.vector_stride;
      const auto middle =
          static_cast<std::uint32_t>(place.interleaved() ? i / vectors : i & low_bits(middle_bits));
      const std::uint32_t other = reverse_bits(middle, middle_bits);
      // Either of the two may do the work, and this choice spreads it evenly over the ranges.
      if (middle != other && (middle < other) == (((middle ^ other) >> middle_bits / 3 & 1) != 0)) continue;
      for (std::uint32_t top = 0; top < edge; ++top) {
        for (std::uint32_t bottom = 0; bottom < edge; ++bottom) {
          const std::uint32_t index = (top << middle_bits | middle) << edge_bits | bottom;
          const std::uint32_t reversed = reverse_bits(index, log_length);
          if (middle == other && index >= reversed) continue;
          std::swap(vector[index * place.element_stride], vector[reversed * place.element_stride]);
        }
      }
    }
  };
  parallel_ranges(threads, vectors << middle_bits, 8 * elements_per_task >> 2 * edge_bits, swap_squares);
}

template <class F>
class CpuNtt final : public NttBackend<F> {
 public:
  CpuNtt(const Context& ctx, int log_size, const F& root, const NttOverrides& overrides,
         const NttKernel<F>& kernel)
      : kernel_{kernel},
        max_stages_{std::min(overrides.max_pass_bits > 0 ? overrides.max_pass_bits : usual_pass_stages,
                             kernel.max_stages)},
        twiddles_{ctx, log_size, root, kernel.twiddle_unit, kernel.factor_unit, overrides.table_bits} {}

  void transform(const Context& ctx, const NttJob<F>& job) const override {
    const bool inverse = job.direction == Direction::inverse;
    const bool has_coset = job.coset != F::one();
    const auto coset_powers =
        has_coset ? repeated_squares(inverse ? job.coset.inverse() : job.coset) : Squares{};
    // The stages reverse the order. Out of place, the first pass can undo that as it moves the data.
    const bool reversed = job.in_place() ? job.input.reversed : !job.output.reversed;
    CpuPass<F> pass{.twiddles = &twiddles_,
                    .from = job.input,
                    .to = job.output.ordered(reversed),
                    .vectors = job.vectors,
                    .log_length = job.log_length,
                    .first_stage = 0,
                    .stages = 0,
                    .inverse = inverse,
                    .coset_powers = has_coset ? coset_powers.data() : nullptr,
                    .scale = inverse ? inverse_length(job.log_length) * kernel_.factor_unit : F{}};
    for (int left = pass_count(job); left > 0; --left) {
      pass.stages = divide_up(job.log_length - pass.first_stage, left);
      const std::size_t grain = divide_up(elements_per_task, pass.tile_lines << pass.stages);
      parallel_ranges(ctx.max_threads(), pass.tile_count(), grain,
                      [&](std::size_t begin, std::size_t end) { kernel_.run_tiles(pass, begin, end); });
      pass.first_stage += pass.stages;
      pass.from = pass.to.read_only();
    }
    if (reversed == job.output.reversed) {
      reverse_in_place(ctx.max_threads(), pass.to, pass.vectors, job.log_length);
    }
  }

 private:
  using Squares = std::array<F, 32>;

  static Squares repeated_squares(const F& base) {
    Squares squares{base};
    for (std::size_t i = 1; i < squares.size(); ++i) squares[i] = squares[i - 1].squared();
    return squares;
  }

  /// 2^log_length divides p - 1, and times the quotient it is -1.
  static F inverse_length(int log_length) { return -F{F::modulus() >> log_length}; }

  /// In a single pass a vector is one line, so a few vectors would leave most of a tile empty.
  int pass_count(const NttJob<F>& job) const {
    const bool sparse = job.vectors < CpuPass<F>::tile_lines / 2 && job.log_length > 3;
    return std::max(divide_up(job.log_length, max_stages_), sparse ? 2 : 1);
  }

  NttKernel<F> kernel_;
  int max_stages_;
  CpuTwiddles<F> twiddles_;
};

template <class F>
NttKernel<F> best_kernel() {
  [[maybe_unused]] const InstructionSet set = checked_instruction_set();
#ifdef __x86_64__
  if (set == InstructionSet::ifma) return ifma_ntt_kernel<F>();
  if (set >= InstructionSet::adx) return NttTile<OneLane<F, AdxFactor>>::kernel();
#endif
  return NttTile<OneLane<F>>::kernel();
}

}  // namespace

template <class F>
std::shared_ptr<const NttBackend<F>> make_cpu_ntt(const Context& ctx, int log_size, const F& root,
                                                  const NttOverrides& overrides, const NttKernel<F>& kernel) {
  return std::make_shared<CpuNtt<F>>(ctx, log_size, root, overrides, kernel);
}

template <class F>
std::shared_ptr<const NttBackend<F>> make_cpu_ntt(const Context& ctx, int log_size, const F& root,
                                                  const NttOverrides& overrides) {
  return make_cpu_ntt(ctx, log_size, root, overrides, best_kernel<F>());
}

template std::shared_ptr<const NttBackend<Instance>> make_cpu_ntt(const Context&, int, const Instance&,
                                                                  const NttOverrides&);
template std::shared_ptr<const NttBackend<Instance>> make_cpu_ntt(const Context&, int, const Instance&,
                                                                  const NttOverrides&,
                                                                  const NttKernel<Instance>&);

}  // namespace verglas::detail

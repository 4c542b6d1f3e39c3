// Poseidon and Poseidon2 on a card: one kernel for each form of the rounds.

#include <algorithm>
#include <variant>

#include "hash/launch.hpp"
#include "hash/poseidon/card.hpp"
#include "instance.hpp"

namespace verglas::detail {
namespace {

/// Data-centre cards run FP64 at half the rate of FP32, and most others at a sixty-fourth.
inline bool has_fast_fp64(const Context& ctx) {
  int ratio = 0;
  check(cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, ctx.device().index),
        "reading a card's FP64 rate");
  return ratio <= 4;
}

/// The blocks whose slots, which are in local memory, fit a multiprocessor's cache; 0 if the registers are
/// the tighter limit. Two blocks are the fewest that keep the multipliers busy.
template <class F>
int cached_blocks(int width) {
  constexpr int cache_bytes = 224 << 10;
  const int blocks = cache_bytes / (slots_for(width) * static_cast<int>(sizeof(F) * hash_block_threads));
  return blocks > OnCard<F, Schedule<F>>::min_blocks ? 0 : std::max(blocks, 2);
}

template <class F>
struct Launcher {
  const Context& ctx;
  const SpongeJob& job;
  PoseidonOverrides::Pipe pipe;

  template <class Form>
  void operator()(const Form& form) const {
    if constexpr (std::is_same_v<Form, Plonky2Constants>) {
      using enum PoseidonOverrides::Pipe;
      if (pipe == floating || (pipe == best && has_fast_fp64(ctx))) {
        return launch_sponge(ctx, job, OnCard<F, Form, FloatingHalves>{form});
      }
    }
    const int blocks = std::is_same_v<Form, Schedule<F>> ? cached_blocks<F>(form.shape.width) : 0;
    launch_sponge(ctx, job, OnCard<F, Form>{form}, blocks);
  }
};

}  // namespace

template <class F>
void launch_rounds(const Context& ctx, const SpongeJob& job, const Rounds<F>& rounds,
                   PoseidonOverrides::Pipe pipe) {
  std::visit(Launcher<F>{ctx, job, pipe}, rounds);
}

template void launch_rounds<Instance>(const Context&, const SpongeJob&, const Rounds<Instance>&,
                                      PoseidonOverrides::Pipe);

}  // namespace verglas::detail

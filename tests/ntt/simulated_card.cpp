// The CUDA back ends' passes, with the CPU stepping each block's threads from barrier to barrier.

#include <vector>

#include "ntt/cuda/transform.hpp"
#include "ntt/subject.hpp"
#include "ntt/word/transform.hpp"
#include "verglas/build.hpp"

namespace verglas::test {
namespace {

struct SimulatedCard {
  static int multiprocessors(const Context& /*ctx*/) { return 1; }

  template <class F>
  static void run(const Context& ctx, const detail::Pass<F>& pass) {
    pass.round_stages == 1 ? run_blocks<1>(ctx, pass) : run_blocks<2>(ctx, pass);
  }

  template <int RoundStages, class F>
  static void run_blocks(const Context& ctx, const detail::Pass<F>& pass) {
    for_each(ctx, pass.tiles(), [&](std::size_t tile) {
      std::vector<detail::Quad> shared(pass.shared_bytes() / sizeof(detail::Quad));
      std::vector<detail::PassThread<F, RoundStages>> threads;
      threads.reserve(pass.threads());
      for (std::uint32_t t = 0; t < pass.threads(); ++t) {
        threads.emplace_back(pass, static_cast<std::uint32_t>(tile), t).load_elements();
      }
      for (;;) {
        for (auto& thread : threads) thread.round();
        if (!threads[0].has_next()) break;
        const std::size_t together = threads[0].stays_in_warp() ? 32 : threads.size();
        for (std::size_t first = 0; first < threads.size(); first += together) {
          for (std::size_t t = first; t < first + together; ++t) threads[t].give(shared.data());
          for (std::size_t t = first; t < first + together; ++t) threads[t].take(shared.data());
        }
      }
      for (auto& thread : threads) thread.store_elements();
    });
  }

  template <class F>
  static void run(const Context& ctx, const detail::WordPass<F>& pass) {
    for_each(ctx, pass.tiles, [&](std::size_t block) {
      std::vector<std::byte> shared(pass.shared_bytes());
      std::vector<detail::WordThread<F>> threads;
      threads.reserve(pass.threads());
      for (std::uint32_t t = 0; t < pass.threads(); ++t)
        threads.emplace_back(pass, static_cast<std::uint32_t>(block), t);
      const auto each = [&](const auto& step) {
        for (auto& thread : threads) step(thread);
      };
      detail::WordThread<F>::run(pass, shared.data(), each, [] {});
    });
  }
};

template <class F>
auto make_backend(const Context& ctx, int log_size, const F& root, const detail::NttOverrides& overrides) {
  using Backend = std::conditional_t<SmallField<F>, detail::WordNtt<F, SimulatedCard>,
                                     detail::TiledNtt<F, SimulatedCard>>;
  return std::make_shared<Backend>(ctx, log_size, root, overrides);
}

}  // namespace

std::vector<Subject> on_simulated_card() {
  std::vector<Subject> list;
  PrimeFields::for_each([&]<class F>() {
    if constexpr (F::two_adicity > 1) add_subjects_over(F::name, adopted_domain<F, make_backend<F>>, list);
  });
  return list;
}

}  // namespace verglas::test

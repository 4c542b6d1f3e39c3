// The CUDA back end's passes, with the CPU stepping each block's threads from barrier to barrier.

#include <array>
#include <vector>

#include "ntt/cuda/transform.hpp"
#include "ntt/ntt_fixture.hpp"

namespace verglas::test {
namespace {

struct SimulatedCard {
  static int multiprocessors(const Context& /*ctx*/) { return 1; }

  static void run(const Context& ctx, const detail::Pass<F>& pass) {
    pass.round_stages == 1 ? run_blocks<1>(ctx, pass) : run_blocks<2>(ctx, pass);
  }

  template <int RoundStages>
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
};

Domain<F> simulated_domain(const Context& ctx, int log_size, const detail::NttOverrides& overrides = {}) {
  const F root = root_of_unity<F>(std::size_t{1} << log_size);
  return detail::Ntt<F>::adopt(
      ctx, std::size_t{1} << log_size, root,
      std::make_shared<detail::TiledNtt<F, SimulatedCard>>(ctx, log_size, root, overrides));
}

TEST(SimulatedCard, EveryOptionInOnePassOrTwo) {
  const Context ctx{"cpu"};
  for (int log_length = 1; log_length <= 11; ++log_length) {
    check_every_option(ctx, simulated_domain(ctx, log_length), log_length, log_length < 8 ? 5 : 1);
    if (log_length < 11)
      check_every_option(ctx, simulated_domain(ctx, log_length), log_length, (1024U >> log_length) + 1);
  }
}

TEST(SimulatedCard, EveryNumberOfPassesAndSplitTables) {
  const Context ctx{"cpu"};
  for (const auto [pass_bits, table_bits] : {std::array{2, 6}, {3, 12}, {5, 7}}) {
    const auto domain = simulated_domain(ctx, 12, {.max_pass_bits = pass_bits, .table_bits = table_bits});
    check_every_option(ctx, domain, 7, 3);
    check_every_option(ctx, domain, 9, 3);
  }
}

TEST(SimulatedCard, ReversesInPlaceWhenThereIsNoRoomForScratch) {
  const auto domain = simulated_domain(Context{"cpu"}, 8, {.max_pass_bits = 4});
  check_every_option(Context{"cpu", {.memory_budget = 5 * 256 * sizeof(F)}}, domain, 8, 2);
}

}  // namespace
}  // namespace verglas::test

// Transforms that need gigabytes or many cores.

#include <algorithm>

#include "ntt/ntt_fixture.hpp"

namespace verglas::test {
namespace {

using LargeNtt = OnBackend;
VERGLAS_ON_EACH_BACKEND(LargeNtt);

TEST_P(LargeNtt, EveryOptionFrom2To15To2To20) {
  const Domain<F> domain{ctx(), 1 << 20};
  for (int log_length = 15; log_length <= 20; ++log_length) check_every_option(ctx(), domain, log_length, 2);
}

/// Checks the ends of an array, and some places between, against value_at(index).
void check_samples(const Context& ctx, View<const F> data, bool reversed, const auto& value_at) {
  SeededRandom random{data.size()};
  for (std::size_t sample = 0; sample < 200; ++sample) {
    const std::size_t index = (sample < 4 ? sample - 2 : random()) % data.size();
    const std::size_t at = reversed ? testkit::bit_reversed(index, data.size()) : index;
    ASSERT_EQ(download(ctx, data.slice(at, 1))[0], value_at(index)) << index << " of " << data.size();
  }
}

/// The polynomial that is 1 at g and 0 on the rest of g's coset has the coefficients g^-i / n, and its values
/// elsewhere are a geometric sum. Both sides are dense, and neither needs memory on the host.
TEST_P(LargeNtt, EverySizeToTheTwoAdicityThatFitsTheDevice) {
  const auto info = devices()[on_cuda() ? 1 : 0];
  const std::size_t room =
      on_cuda() ? info.memory_bytes / 100 * 95 : std::min<std::size_t>(info.memory_bytes / 4, 1UL << 31);
  for (int log_length = 21; log_length <= F::two_adicity && sizeof(F) << log_length <= room; ++log_length) {
    const Context own = context_with({});
    const std::size_t n = std::size_t{1} << log_length;
    const Domain<F> domain{own, n};
    const F ratio = random_element<F>(n);
    const bool reversed = log_length % 2 == 0;
    Buffer<F> data{own, n};
    fill_zero(own, data);
    copy(own, std::vector{F{n}}, data.view().first(1));

    inverse_ntt(own, domain, data,
                {.order = reversed ? Order::to_bit_reversed : Order::natural, .coset = ratio.inverse()});
    check_samples(own, data, reversed, [&](std::size_t i) { return power(ratio, i); });
    ntt(own, domain, data, {.order = reversed ? Order::from_bit_reversed : Order::to_bit_reversed});
    check_samples(own, data, !reversed, [&](std::size_t k) {
      return (power(ratio, n) - F{1}) / (ratio * power(domain.root(), k) - F{1});
    });
    RecordProperty("largest_log_length", log_length);
  }
}

}  // namespace
}  // namespace verglas::test

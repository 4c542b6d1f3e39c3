// Transforms that need gigabytes or many cores.

#include <algorithm>
#include <thread>
#include <vector>

#include "ntt/trial.hpp"
#include "support/backends.hpp"
#include "testkit/polynomials.hpp"
#include "verglas/build.hpp"
#include "verglas/field/text.hpp"
#include "verglas/vector.hpp"

namespace verglas::test {
namespace {

using LargeNtt = OnBackend;
VERGLAS_ON_EACH_BACKEND(LargeNtt);

TEST_P(LargeNtt, EveryOptionFrom2To14To2To20) {
  std::vector<std::jthread> sizes;
  for (int log_length = 14; log_length <= 20; ++log_length) {
    sizes.emplace_back(for_each_subject, subjects(), [log_length](const Subject& subject) {
      // An extension's coefficients are columns to a back end, and the smaller sizes have those.
      if (subject.field.degree() > 1 && log_length > 17) return;
      Trial{subject, context_with({}), 20}.check_every_option(log_length, 2);
    });
  }
}

/// Checks the ends of an array, and some places between, against value_at(index).
template <class F>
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
template <class F>
void check_every_size(const std::string& device) {
  const bool on_cuda = device == "cuda";
  const auto info = devices()[on_cuda ? 1 : 0];
  const std::size_t room =
      on_cuda ? info.memory_bytes / 100 * 95 : std::min<std::size_t>(info.memory_bytes / 4, 1UL << 31);
  for (int log_length = 21;
       log_length <= std::min(int{F::two_adicity}, 32) && sizeof(F) << log_length <= room; ++log_length) {
    const Context own{device};
    const std::size_t n = std::size_t{1} << log_length;
    const Domain<F> domain{own, n};
    const F ratio = random_element<F>(n);
    const bool reversed = log_length % 2 == 0;
    Buffer<F> data{own, n};
    fill_zero(own, data);
    copy(own, std::vector{F{n}}, data.view().first(1));

    inverse_ntt(own, domain, data,
                {.order = reversed ? Order::to_bit_reversed : Order::natural, .coset = ratio.inverse()});
    check_samples<F>(own, data, reversed, [&](std::size_t i) { return power(ratio, i); });
    ntt(own, domain, data, {.order = reversed ? Order::from_bit_reversed : Order::to_bit_reversed});
    check_samples<F>(own, data, !reversed, [&](std::size_t k) {
      return (power(ratio, n) - F{1}) / (ratio * power(domain.root(), k) - F{1});
    });
    testing::Test::RecordProperty(F::name, log_length);
  }
}

TEST_P(LargeNtt, EverySizeOfAWideFieldThatFitsTheDevice) {
  PrimeFields::for_each([]<class F>() {
    if constexpr (!SmallField<F>) check_every_size<F>(GetParam());
  });
}

TEST_P(LargeNtt, EverySizeOfAWordFieldThatFitsTheDevice) {
  PrimeFields::for_each([]<class F>() {
    if constexpr (SmallField<F>) check_every_size<F>(GetParam());
  });
}

/// Over 2^32 words. The array is the powers of one element, so every column is a geometric series.
template <class F>
void check_the_last_of_257_columns(const Context& ctx) {
  constexpr std::size_t n = 1 << 24;
  constexpr std::size_t count = 257;
  const Domain<F> domain{ctx, n};
  const F base = random_element<F>(1);
  Buffer<F> data{ctx, count * n};
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    const Batch<F> batch{data, count, layout};
    const F first = power(base, (count - 1) * batch.vector_stride());
    const F ratio = power(base, batch.element_stride());
    vec::powers(ctx, base, data);
    ntt(ctx, domain, batch, {.order = Order::to_bit_reversed});
    check_samples<F>(ctx, batch[count - 1], true, [&](std::size_t k) {
      return first * (power(ratio, n) - F{1}) / (ratio * power(domain.root(), k) - F{1});
    });
  }
}

TEST_P(LargeNtt, IndicesDoNotWrapAt2To32) {
  PrimeFields::for_each([&]<class F>() {
    if constexpr (std::string_view{F::name} == "babybear") check_the_last_of_257_columns<F>(ctx());
  });
}

}  // namespace
}  // namespace verglas::test

// The laws of the NTT and of polynomial products, on both back ends.

#include <array>
#include <thread>
#include <vector>

#include "ntt/ntt_fixture.hpp"

namespace verglas::test {
namespace {

using Ntt = OnBackend;
VERGLAS_ON_EACH_BACKEND(Ntt);

std::vector<F> schoolbook(const std::vector<F>& a, const std::vector<F>& b, std::size_t length) {
  std::vector<F> product(length);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) product[(i + j) % length] += a[i] * b[j];
  }
  return product;
}

TEST(NaiveNtt, MatchesDirectEvaluation) {
  const auto coefficients = random_elements<F>(32, 1);
  const F root = root_of_unity<F>(32);
  const auto values = naive_ntt(coefficients, root, F{7});
  for (std::size_t k = 0; k < 32; ++k)
    EXPECT_EQ(values[k], testkit::evaluate(coefficients, F{7} * power(root, k)));
}

TEST_P(Ntt, EveryOptionTo2To14) {
  const Domain<F> domain{ctx(), 1 << 14};
  for (int log_length = 0; log_length <= 14; ++log_length) {
    check_every_option(ctx(), domain, log_length, 1);
    check_every_option(ctx(), domain, log_length, 3);
  }
}

TEST_P(Ntt, EveryOptionOnADomainOfTheSameSize) {
  for (int log_length = 0; log_length <= 11; ++log_length) {
    check_every_option(ctx(), Domain<F>{ctx(), std::size_t{1} << log_length}, log_length, 1);
  }
}

TEST_P(Ntt, WideBatches) {
  const Domain<F> domain{ctx(), 1 << 6};
  for (const int log_length : {0, 1, 2, 3, 6}) {
    for (const std::size_t count : std::array<std::size_t, 3>{8, 17, 513}) {
      check_every_option(ctx(), domain, log_length, count);
    }
  }
}

TEST_P(Ntt, EveryNumberOfPassesAndSplitTables) {
  constexpr std::size_t size = 1 << 12;
  for (const auto [pass_bits, table_bits] : {std::array{2, 6}, {3, 12}, {4, 7}, {5, 9}, {10, 6}}) {
    const auto domain = detail::Ntt<F>::domain(ctx(), size, root_of_unity<F>(size),
                                               {.max_pass_bits = pass_bits, .table_bits = table_bits});
    for (const int log_length : {4, 7, 9, 12})
      check_every_option(ctx(), domain, log_length, log_length < 12 ? 3 : 1);
  }
}

TEST_P(Ntt, ExtremeValues) {
  constexpr std::size_t length = 1 << 11;
  const Domain<F> domain{ctx(), length};
  const F largest_stored = F::from_montgomery(F::modulus() - F::Integer{1});
  for (const F& value : {F{}, F::one(), F{-1}, largest_stored}) {
    for (const std::size_t period : std::array<std::size_t, 4>{1, 2, 3, length}) {
      auto data = testkit::tabulate(length, [&](std::size_t i) { return i % period == 0 ? value : F{}; });
      const auto expected = naive_ntt(data, domain.root(), F::one());
      ntt(ctx(), domain, data);
      EXPECT_TRUE(data == expected) << value << " every " << period;
    }
  }
}

TEST_P(Ntt, DomainsWithDifferentRootsWorkSideBySide) {
  constexpr std::size_t size = 1 << 8;
  const Domain<F> standard{ctx(), size};
  const Domain<F> other{ctx(), size, power(standard.root(), 77)};
  EXPECT_NE(standard.root(), other.root());
  for (const auto& domain : {standard, other, standard}) check_every_option(ctx(), domain, 8, 1);
}

TEST_P(Ntt, TheLargestDomainServesSmallTransforms) {
  const Domain<F> domain{ctx(), std::size_t{1} << std::min(int{F::two_adicity}, 32)};
  check_every_option(ctx(), domain, 12, 1);
}

TEST_P(Ntt, HostPinnedDeviceAndStridedArraysInAnyLayout) {
  constexpr std::size_t length = 1 << 11;
  const Domain<F> domain{ctx(), length};
  const std::vector vectors = {random_elements<F>(length, 1), random_elements<F>(length, 2)};
  const auto input = arranged(vectors, Layout::rows, false);
  const auto values =
      testkit::tabulate(2, [&](std::size_t v) { return naive_ntt(vectors[v], domain.root(), F{1}); });
  const auto places = [&](const auto& visit) {
    std::vector<F> host(6 * length);
    PinnedBuffer<F> pinned{ctx(), 2 * length};
    Buffer<F> device{ctx(), 6 * length};
    for (const View<F> place :
         {view(host).first(2 * length), view(host).slice(1, 2 * length, 3), view(pinned),
          view(device).first(2 * length), view(device).slice(2, 2 * length, 3)}) {
      visit(place);
    }
  };
  places([&](View<F> from) {
    copy(ctx(), input, from);
    places([&](View<F> to) {
      for (const Layout layout : {Layout::rows, Layout::columns}) {
        ntt(ctx(), domain, rows(from, 2), Batch<F>{to, 2, layout});
        EXPECT_TRUE(download(ctx(), to) == arranged(values, layout, false));
      }
    });
    ntt(ctx(), domain, rows(from, 2));
    EXPECT_TRUE(download(ctx(), from) == arranged(values, Layout::rows, false));
  });
}

TEST_P(Ntt, InPlaceInNaturalOrderNeedsNoSecondArray) {
  constexpr std::size_t length = 1 << 15;
  const Domain<F> domain{ctx(), length};
  const Context tight = context_with({.memory_budget = length * sizeof(F) * 7 / 4});
  const auto coefficients = random_elements<F>(length, 3);
  Buffer<F> data = upload(tight, coefficients);
  ntt(tight, domain, data, {.coset = F{5}});
  EXPECT_TRUE(download(tight, data) == naive_ntt(coefficients, domain.root(), F{5}));
  ntt(tight, domain, data, {.order = Order::bit_reversed});
  inverse_ntt(tight, domain, data, {.order = Order::bit_reversed});
  inverse_ntt(tight, domain, data, {.coset = F{5}});
  EXPECT_TRUE(download(tight, data) == coefficients);
}

TEST_P(Ntt, BadDomainsAreRefused) {
  for (const std::size_t size : std::array<std::size_t, 3>{0, 3, 1000}) {
    EXPECT_TRUE(refuses([&] { Domain<F>{ctx(), size}; }, "not a power of two"));
  }
  EXPECT_TRUE(refuses([&] { Domain<F>{ctx(), std::size_t{2} << F::two_adicity}; }, "two-adicity"));
  for (const F& root : {root_of_unity<F>(4), root_of_unity<F>(16), F{}, F{1}, F{3}}) {
    EXPECT_TRUE(refuses([&] { Domain<F>{ctx(), 8, root}; }, "does not have order 8"));
  }
  EXPECT_TRUE(refuses([&] { Domain<F>{ctx(), 1, F{-1}}; }, "does not have order 1"));
}

TEST_P(Ntt, BadArgumentsAreRefusedAndLeaveTheOutputAlone) {
  const Domain<F> domain{ctx(), 1024};
  const auto original = random_elements<F>(2048, 4);
  Buffer<F> buffer = upload(ctx(), original);
  const View<F> data = buffer;
  for (const std::size_t length : std::array<std::size_t, 3>{0, 3, 1000}) {
    EXPECT_TRUE(refuses([&] { ntt(ctx(), domain, data.first(length)); }, "not a power of two"));
  }
  EXPECT_TRUE(refuses([&] { inverse_ntt(ctx(), domain, data); }, "beyond the domain's size"));
  EXPECT_TRUE(refuses([&] { ntt(ctx(), domain, data.first(8), {.coset = F{}}); }, "coset"));
  EXPECT_TRUE(
      refuses([&] { ntt(ctx(), domain, data.first(8), data.slice(8, 16)); }, "length 8 and the output 16"));
  EXPECT_TRUE(refuses([&] { ntt(ctx(), domain, data.first(8), data.slice(4, 8)); }, "overlap"));
  EXPECT_TRUE(refuses([&] { ntt(ctx(), domain, rows(data, 4), columns(data, 4)); }, "overlap"));
  EXPECT_TRUE(refuses([&] { ntt(ctx(), domain, rows(data, 4), rows(data, 8)); }, "4 vectors"));
  EXPECT_TRUE(
      refuses([&] { convolve(ctx(), domain, data.first(9), data.first(1), data.first(8)); }, "do not fit"));
  EXPECT_TRUE(
      refuses([&] { multiply_polynomials(ctx(), domain, data.first(1000), data.first(26)); }, "1025"));
  if (on_cuda()) {
    EXPECT_TRUE(
        refuses([&] { ntt(ctx(), Domain<F>{Context{"cpu"}, 8}, data.first(8)); }, "domain is on cpu"));
  }
  EXPECT_TRUE(download(ctx(), buffer) == original);
}

TEST_P(Ntt, ProductsMatchTheSchoolbook) {
  const Domain<F> domain{ctx(), 2048};
  for (const auto [m, n] :
       {std::array<std::size_t, 2>{0, 5}, {1, 1}, {1, 8}, {2, 2}, {9, 8}, {9, 9}, {1500, 100}}) {
    const auto a = random_elements<F>(m, 5);
    const auto b = random_elements<F>(n, 6);
    const auto product = multiply_polynomials(ctx(), domain, a, upload(ctx(), b));
    EXPECT_TRUE(download(ctx(), product) == schoolbook(a, b, m == 0 ? 0 : m + n - 1)) << m << " by " << n;
  }
}

TEST_P(Ntt, ConvolutionWrapsAndMayOverwriteAFactor) {
  const Domain<F> domain{ctx(), 64};
  const auto a = random_elements<F>(64, 7);
  const auto b = random_elements<F>(50, 8);
  Buffer<F> data = upload(ctx(), a);
  convolve(ctx(), domain, data, b, data);
  EXPECT_TRUE(download(ctx(), data) == schoolbook(a, b, 64));
}

TEST_P(Ntt, ManyThreadsWithTheirOwnSizesAndRoots) {
  std::vector<std::jthread> threads;
  for (std::size_t t = 0; t < 16; ++t) {
    threads.emplace_back([&, t] {
      const Context own = t % 2 == 0 ? ctx() : ctx().fork();
      const std::size_t length = std::size_t{2} << t % 13;
      const Domain<F> domain{own, length, power(root_of_unity<F>(length), 2 * t + 1)};
      auto data = random_elements<F>(length, t);
      const auto expected = naive_ntt(data, domain.root(), F{t + 1});
      ntt(own, domain, data, {.coset = F{t + 1}});
      EXPECT_TRUE(data == expected) << t;
    });
  }
}

}  // namespace
}  // namespace verglas::test

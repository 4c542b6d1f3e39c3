// Host arrays several times the budget.

#include <functional>

#include "scale/pressure.hpp"
#include "testkit/groth16_circuit.hpp"
#include "verglas/curve/bn254.hpp"
#include "verglas/ecntt.hpp"
#include "verglas/field/babybear.hpp"
#include "verglas/groth16.hpp"
#include "verglas/vector.hpp"

namespace verglas::test {
namespace {

using bn254::Fr;
using bn254::G1;

constexpr Order orders[] = {Order::natural, Order::to_bit_reversed, Order::from_bit_reversed,
                            Order::bit_reversed};
constexpr Layout layouts[] = {Layout::rows, Layout::columns};
constexpr std::size_t little = 32 << 10;

class SmallBudget : public UnderPressure {
 protected:
  /// Expects the same of work(ctx, domain, array) on the CPU, and with `budget`. The array starts as `start`.
  /// Another context pays for the domain.
  template <class F, class T, class Work>
  void expect_as_unlimited(std::size_t length, const std::vector<T>& start, const Work& work,
                           std::size_t budget = little) {
    const Context cpu{"cpu"};
    const Context limited = with_budget(budget);
    std::vector<T> wanted = start;
    std::vector<T> got = start;
    work(cpu, Domain<F>{cpu, length}, view(wanted));
    work(limited, Domain<F>{ctx(), length}, view(got));
    EXPECT_TRUE(got == wanted);
    EXPECT_FALSE(got == start);
    EXPECT_EQ(limited.memory_in_use(), 0);
  }

  template <class F>
  void check_transforms(std::size_t count, std::size_t length) {
    using Prime = PrimeOf<F>;
    const auto values = testkit::uniform_elements<F>(2 * count * length, 1);
    for (const Order order : orders) {
      for (const Layout layout : layouts) {
        SCOPED_TRACE(testing::Message() << F::name << ", " << count << " of " << length << ", order "
                                        << static_cast<int>(order));
        const auto check = [&](const auto& work) { expect_as_unlimited<Prime>(length, values, work); };
        const NttOptions<Prime> options{order, Prime{7}};
        check([&](const Context& on, const auto& domain, View<F> all) {
          const View<F> low = all.first(count * length);
          const View<F> high = all.slice(low.size(), low.size());
          ntt(on, domain, Batch<F>{low, count, layout}, rows(high, count), options);
          inverse_ntt(on, domain, Batch<F>{all.slice(1, low.size(), 2), count, layout}, options);
        });
        for (const Form form : {Form::coefficients, Form::evaluations}) {
          check([&](const Context& on, const auto& domain, View<F> all) {
            const View<F> low = all.first(count * length);
            const Batch<F> same{all.slice(low.size(), low.size()), count, layout};
            lde(on, domain, rows(low.first(count * length / 4), count), same, {order, Prime{7}, form});
            lde(on, domain, same, same, {order, Prime{5}, form});
          });
        }
      }
    }
  }
};
VERGLAS_ON_BACKENDS(SmallBudget, "cpu", "simulated_card", "cuda");

TEST_P(SmallBudget, OneLongTransform) {
  check_transforms<Fr>(1, 1 << 12);
  check_transforms<BabyBear>(1, 1 << 15);
}

TEST_P(SmallBudget, AFewLongTransforms) { check_transforms<BabyBearExt4>(3, 1 << 12); }

TEST_P(SmallBudget, ManyShortTransforms) {
  check_transforms<Fr>(301, 8);
  check_transforms<BabyBear>(101, 256);
}

TEST_P(SmallBudget, ATransformWhoseColumnsDoNotFitEither) {
  expect_as_unlimited<Fr>(
      1 << 17, testkit::uniform_elements<Fr>(1 << 17, 1),
      [](const Context& on, const auto& domain, View<Fr> all) { ntt(on, domain, all); }, 16 << 10);
}

TEST_P(SmallBudget, TransformsOfPoints) {
  std::vector<Affine<G1>> start(256);
  points::random(ctx(), 1, start);
  for (const Order order : orders) {
    expect_as_unlimited<Fr>(256, start, [&](const Context& on, const auto& domain, View<Affine<G1>> all) {
      std::vector<Jacobian<G1>> between(all.size());
      const std::size_t count = order == Order::natural ? 16 : 1;
      ecntt(on, domain, columns(all, count), rows(between, count), {order, Fr{7}});
      inverse_ecntt(on, domain, between, all, {order, Fr{5}});
    });
  }
}

TEST_P(SmallBudget, VectorOperations) {
  using E = BabyBearExt4;
  constexpr std::size_t length = 6 * 1009;
  const auto small = testkit::uniform_elements<BabyBear>(length, 2);
  const auto other = testkit::uniform_elements<E>(length, 3);
  const auto check = [&](const std::function<void(const Context&, View<E>)>& work) {
    expect_as_unlimited<BabyBear>(
        2, testkit::uniform_elements<E>(length, 1),
        [&](const Context& on, const auto& /*domain*/, View<E> all) { work(on, all); });
  };
  check([&](const Context& on, View<E> a) { vec::divide(on, other, a, a); });
  check([&](const Context& on, View<E> a) { vec::divide(on, a, small, a); });
  check([&](const Context& on, View<E> a) { vec::multiply(on, a, vec::broadcast(view(other).first(1)), a); });
  check([&](const Context& on, View<E> a) { vec::power(on, other, 5, a); });
  check([&](const Context& on, View<E> a) { vec::powers(on, other[0], a, other[1]); });
  check([&](const Context& on, View<E> a) { vec::to_integers(on, a); });
  check([&](const Context& on, View<E> a) {
    vec::from_integers<E>(on, detail::reinterpreted<std::uint32_t>(a));
  });
  for (const vec::Prefix kind : {vec::Prefix::inclusive, vec::Prefix::exclusive}) {
    check([&](const Context& on, View<E> a) { vec::prefix_product(on, a, a, kind); });
    check([&](const Context& on, View<E> a) { vec::prefix_sum(on, other, a, kind); });
  }
  for (const std::size_t count : {std::size_t{1}, std::size_t{6}, std::size_t{1009}, length}) {
    for (const Layout layout : layouts) {
      const Batch<const E> batch{other, count, layout};
      check([&](const Context& on, View<E> a) { vec::product(on, batch, a.first(count)); });
      check([&](const Context& on, View<E> a) {
        vec::inner_product(on, batch, view(small).first(batch.length()), a.first(count));
      });
    }
  }
}

TEST_P(SmallBudget, Permutations) {
  using F = BabyBear;
  constexpr std::size_t length = 1 << 15;
  const auto other = testkit::uniform_elements<F>(length, 2);
  const auto check = [&](const std::function<void(const Context&, View<F>)>& work) {
    expect_as_unlimited<F>(2, testkit::uniform_elements<F>(length, 1),
                           [&](const Context& on, const auto& /*domain*/, View<F> all) { work(on, all); });
  };
  for (const std::size_t count : {1U, 2U, 256U, 1U << 14}) {
    check([&](const Context& on, View<F> a) { vec::transpose(on, other, count, a); });
    for (const Layout layout : layouts) {
      check([&](const Context& on, View<F> a) {
        vec::bit_reverse(on, rows(other, count), Batch<F>{a, count, layout});
        vec::bit_reverse(on, columns(a, 2), columns(a, 2));
      });
    }
  }
  const auto indices = testkit::tabulate(length, [](std::size_t i) { return std::uint64_t{i * i % length}; });
  check([&](const Context& on, View<F> a) { vec::gather(on, other, indices, a); });

  auto untouched = other;
  auto beyond = indices;
  beyond.back() = length;
  const auto source = testkit::uniform_elements<F>(length, 3);
  EXPECT_TRUE(refuses([&] { vec::gather(with_budget(little), source, beyond, untouched); }, "32768"));
  EXPECT_TRUE(untouched == other);
}

TEST_P(SmallBudget, AGroth16KeyStaysOnTheHost) {
  using bn254::Curve;
  std::vector<Fr> witness = testkit::witness_elements<Fr>(20'000, 1);
  witness[0] = Fr::one();
  const std::vector<std::byte> zkey = testkit::RandomCircuit<Curve>{witness, 2, 1 << 14}.zkey(ctx());
  const Context limited = with_budget(zkey.size() / 6);
  const auto load = [&] { return groth16::Prover<Curve>{limited, zkey}; };
  if (GetParam() == "cpu") {
    EXPECT_TRUE(refuses(load, "bytes are needed", ErrorCode::out_of_memory));
    return;
  }
  const groth16::Prover<Curve> prover = load();
  const auto [proof, inputs] = prover.prove(limited, witness, {.verify = false});
  EXPECT_TRUE(prover.verifier().verify(inputs, proof));
  EXPECT_EQ(prover.memory_bytes(), 0);
}

TEST_P(SmallBudget, AnOverlapBetweenTwoPiecesIsRefusedFirst) {
  const auto start = testkit::uniform_elements<Fr>(9000, 1);
  auto all = start;
  const View<Fr> early = view(all).first(6000);
  const View<Fr> late = view(all).slice(3000, 6000);
  EXPECT_TRUE(refuses([&] { vec::add(with_budget(little), early, early, late); }, "the output overlaps a"));
  EXPECT_TRUE(
      refuses([&] { vec::prefix_sum(with_budget(little), early, late); }, "the output overlaps the input"));
  EXPECT_TRUE(all == start);
}

TEST_P(SmallBudget, TooLittleForAnyPieceIsRefusedAtOnce) {
  const auto start = testkit::uniform_elements<Fr>(4096, 1);
  auto all = start;
  EXPECT_TRUE(refuses([&] { vec::invert(with_budget(1000), all, all); },
                      "16384 bytes are needed to run divide in pieces, and 1000 are left",
                      ErrorCode::out_of_memory));
  EXPECT_TRUE(all == start);
}

}  // namespace
}  // namespace verglas::test

#include "verglas/fri.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "fri/kernels.hpp"
#include "fri/trial.hpp"
#include "runtime/queue.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

class Fri : public OnBackend {};
VERGLAS_ON_EACH_BACKEND(Fri);

fri::Parameters small() {
  return {.degree_bits = 5,
          .rate_bits = 2,
          .cap_height = 1,
          .arity_bits = {2, 1},
          .query_count = 3,
          .grinding_bits = 4};
}

fri::Parameters random_parameters(SeededRandom& random, int degree_bits) {
  const auto up_to = [&](int most) { return static_cast<int>(random() % static_cast<unsigned>(most + 1)); };
  fri::Parameters parameters{.degree_bits = degree_bits,
                             .rate_bits = 1 + up_to(2),
                             .query_count = 1 + up_to(9),
                             .grinding_bits = up_to(6),
                             .salt_size = 1 + up_to(4)};
  for (int folds = up_to(3); folds > 0; --folds)
    degree_bits -= parameters.arity_bits.emplace_back(up_to(degree_bits));
  const int tallest = degree_bits + parameters.rate_bits;
  parameters.cap_height = up_to(2) == 0 ? tallest : up_to(tallest);
  return parameters;
}

template <class Digest>
void expect_textbook_proof(const Trial<Digest>& trial) {
  const Message<Digest> ours = trial.prove();
  const Message<Digest> expected = trial.prove_by_textbook();
  EXPECT_TRUE(ours.caps == expected.caps);
  EXPECT_TRUE(ours.values == expected.values);
  EXPECT_TRUE(ours.proof == expected.proof);
  EXPECT_TRUE(trial.verify(ours));
}

template <class Digest>
void expect_textbook_proofs(const Context& ctx, std::uint64_t seeds) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    SeededRandom random{seed};
    // Leaves of up to three or four elements are their own digests.
    expect_textbook_proof(Trial<Digest>{ctx,
                                        random_parameters(random, static_cast<int>(seed % 7)),
                                        {{1 + random() % 5}, {1 + random() % 10}},
                                        seed});
  }
}

TEST_P(Fri, PoseidonProofsEqualTheTextbooks) { expect_textbook_proofs<F>(ctx(), 42); }
TEST_P(Fri, KeccakProofsEqualTheTextbooks) { expect_textbook_proofs<std::uint8_t>(ctx(), 21); }

TEST(FriOnSimulatedCard, ProofsEqualTheTextbooks) {
  const Context cpu{"cpu"};
  detail::QueueSettings settings = detail::Queue::of(cpu).settings();
  settings.simulated_card_threads = 200;
  expect_textbook_proof(Trial<F>{detail::make_cpu_queue(settings)->context(), small(), {{70}, {3}}});
}

TEST_P(Fri, OpeningsMayRepeatOrBeEmpty) {
  Trial<F> trial{ctx(), small(), {{5}, {2}}};
  trial.openings[0].polynomials = {{0, 5, 0}, {1, 0, 2}, {0, 1, 3}, {1, 1, 1}};
  trial.openings.insert(trial.openings.begin() + 1, {random_element<E>(9), {}});
  trial.openings.push_back({E{}, {{0, 0, 1}}});
  trial.openings.push_back({E::one(), {{0, 4, 1}}});
  expect_textbook_proof(trial);
}

TEST_P(Fri, SaltedProofsVerify) {
  for (std::uint64_t seed = 0; seed < 13; ++seed) {
    SCOPED_TRACE(seed);
    SeededRandom random{seed, 1};
    const fri::Parameters parameters = random_parameters(random, static_cast<int>(seed));
    const Trial<std::uint8_t> trial{ctx(), parameters, {{3}, {1 + random() % 20, true}, {1, true}}, seed};
    EXPECT_TRUE(trial.verify(trial.prove()));
  }
  const Trial<F> standard{ctx(), {.degree_bits = 12, .arity_bits = {4, 4}}, {{20, true}, {16}}};
  EXPECT_TRUE(standard.verify(standard.prove()));
}

TEST_P(Fri, SaltIsNewForEachLeafAndCommitment) {
  const fri::Parameters parameters{
      .degree_bits = 1, .rate_bits = 1, .cap_height = 0, .query_count = 200, .grinding_bits = 0};
  std::set<std::uint64_t> salts;
  for (int run = 0; run < 2; ++run) {
    const Message<F> message = Trial<F>{ctx(), parameters, {{1, true}}}.prove();
    for (const auto& query : message.proof.queries) {
      for (std::size_t i = 1; i <= 4; ++i) salts.insert(query.commitments[0].leaf.at(i).stored());
    }
  }
  EXPECT_EQ(salts.size(), 2U * 4 * 4);
}

TEST_P(Fri, SaltIsTheChaCha20Stream) {
  // From `openssl enc -chacha20`, with the bytes 0 to 31 for a key and zeros for the IV.
  const std::vector expected{F{16221265905841955572U}, F{1794872942878096895U}, F{1518397941744487601U},
                             F{14845587801488097051U}, F{3675860613652288341U}, F{}};
  detail::SaltKey key{};
  for (std::uint32_t i = 0; i < 8; ++i) key.word[i] = 0x03020100 + i * 0x04040404;
  Buffer<F> salt = upload(ctx(), std::vector<F>(6));
  detail::fill_salt(ctx(), key, salt.view().first(5));
  EXPECT_TRUE(download(ctx(), salt) == expected);
}

TEST_P(Fri, EveryFormOfInputGivesTheSameViews) {
  for (const int degree_bits : {0, 1, 4}) {
    const fri::Prover prover{ctx(),
                             fri::plonky2_scheme(ctx(), {.degree_bits = degree_bits, .cap_height = 2})};
    const std::size_t length = std::size_t{1} << degree_bits;
    Polynomials polynomials{random_elements<F>(length, 1), random_elements<F>(length, 2),
                            std::vector<F>(length)};
    polynomials[2][0] = F::from_stored(UINT64_MAX);
    std::vector<F> coefficients;
    std::vector<F> values;
    for (const std::vector<F>& polynomial : polynomials) {
      coefficients.insert(coefficients.end(), polynomial.begin(), polynomial.end());
      for (const F x : points_of(prover.scheme().shift, prover.scheme().root))
        values.push_back(value_at(polynomial, x));
    }
    for (int choice = 0; choice < 8; ++choice) {
      const Form form = choice % 2 == 0 ? Form::coefficients : Form::evaluations;
      const Layout layout = choice % 4 < 2 ? Layout::rows : Layout::columns;
      std::vector<F> input(3 * length);
      for (std::size_t at = 0; at < input.size(); ++at) {
        const F x = power(prover.scheme().root, at % length * 8);
        input[layout == Layout::rows ? at : at % length * 3 + at / length] =
            form == Form::coefficients ? coefficients[at] : value_at(polynomials[at / length], x);
      }
      const Buffer<F> resident = upload(ctx(), input);
      const View<const F> elements = choice < 4 ? resident.view() : View<const F>{input};
      const auto commitment = prover.commit(ctx(), {elements, 3, layout}, {.input = form, .salted = true});
      const std::vector<F> kept = download(ctx(), commitment.coefficients().elements());
      EXPECT_TRUE(kept == coefficients && download(ctx(), commitment.values().elements()) == values)
          << choice;
      EXPECT_EQ(kept[2 * length].stored(), UINT32_MAX - 1);
      EXPECT_TRUE(download(ctx(), resident) == input);
    }
  }
}

TEST_P(Fri, TakesTheCallersRootShiftAndHasher) {
  Trial<F> trial{ctx(), small(), {{3}}};
  trial.prover = {ctx(), {small(), {ctx(), "poseidon2-goldilocks-12"}, root_of_unity<F>(128), F{7}}};
  trial.polynomials = {{random_elements<F>(32, 1)}};
  trial.commitments = {trial.prover.commit(ctx(), trial.polynomials[0][0], {.input = Form::coefficients})};
  trial.shapes = {{1}};
  trial.openings = {{random_element<E>(2), {{0, 0, 1}}}};
  expect_textbook_proof(trial);
}

TEST_P(Fri, ProverAndVerifierEndWithOneTranscriptOnAnyStream) {
  const Trial<F> trial{ctx(), small(), {{2}}};
  const Message<F> message = trial.prove();
  fri::Challenger<F> prover = trial.start;
  fri::Challenger<F> verifier = trial.start;
  TextbookChallenger textbook = trial.textbook_start();
  EXPECT_TRUE(trial.prover.prove(ctx().fork(), trial.commitments, trial.openings, message.values, prover) ==
              message.proof);
  EXPECT_TRUE(fri::Verifier(trial.prover.scheme(), trial.shapes)
                  .verify(message.caps, trial.openings, message.values, message.proof, verifier));
  TextbookProver{trial.prover.scheme(), trial.polynomials}.prove(trial.openings, message.values, textbook);
  for (const F challenge : prover.challenges(20)) {
    EXPECT_TRUE(challenge == verifier.challenge() && challenge == textbook.challenge());
  }
}

TEST_P(Fri, TakesAnyNonceThatProvesTheWorkAndNoOther) {
  const Trial<F> trial{ctx(), small(), {{2}}};
  std::vector<F> taken;
  for (F nonce{}; taken.size() < 2; nonce += F::one()) {
    const auto prove = [&] {
      const Message<F> message = trial.prove({.nonce = nonce});
      EXPECT_TRUE(message.proof.nonce == nonce && trial.verify(message));
    };
    if (!refuses(prove, "the nonce does not give 4 zero bits")) taken.push_back(nonce);
  }
  EXPECT_TRUE(trial.prove().proof.nonce == taken[0]);
}

TEST_P(Fri, ReportsStagesUnderPlonky2sNames) {
  std::string log;
  const StageObserver stages = [&](std::string_view name, StageEdge edge) {
    log += (edge == StageEdge::begin ? "<" : ">") + std::string{name};
  };
  const auto reported = [&](const std::vector<std::string>& names) {
    std::string expected;
    for (const std::string& name : names) expected.append("<").append(name).append(">").append(name);
    EXPECT_EQ(std::exchange(log, {}), expected);
  };
  const Trial<F> trial{ctx(), small(), {{3}}};
  trial.prover.commit(ctx(), trial.polynomials[0][0], {.stages = stages});
  reported({"IFFT", "FFT + blinding", "build Merkle tree"});
  const std::vector<std::string> names{"reduce batch of 3 polynomials", "reduce batch of 1 polynomials",
                                       "perform final FFT 128", "fold codewords in the commitment phase",
                                       "find proof-of-work witness"};
  EXPECT_TRUE(trial.prove({.stages = stages}).proof == trial.prove().proof);
  reported(names);
  const F lazy = trial.prove_by_textbook({.lazy = true}).proof.nonce;
  EXPECT_TRUE(refuses([&] { trial.prove({.nonce = lazy, .stages = stages}); }, "the nonce"));
  reported(names);
}

TEST_P(Fri, RunningOutOfMemoryLeaksNothing) {
  const Context tight = context_with({.memory_budget = 1 << 20});
  const Trial<F> trial{tight, small(), {{3}}};
  const Message<F> expected = trial.prove();
  const std::size_t used = tight.memory_in_use();
  for (std::size_t room = 0;; room += 256) {
    const Buffer<std::byte> ballast{tight, tight.memory_budget() - used - room};
    const auto prove = [&] { EXPECT_TRUE(trial.prove().proof == expected.proof); };
    const bool failed = refuses(prove, "out of memory", ErrorCode::out_of_memory);
    ASSERT_EQ(tight.memory_in_use(), used + ballast.size());
    ASSERT_TRUE(failed || room > 0);
    if (!failed) break;
  }
  EXPECT_TRUE(trial.prove().proof == expected.proof);
}

}  // namespace
}  // namespace verglas::test

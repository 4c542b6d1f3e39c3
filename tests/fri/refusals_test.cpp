#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "fri/trial.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

class FriRefuses : public OnBackend {};
VERGLAS_ON_EACH_BACKEND(FriRefuses);

/// Changes each number and each length in a message in turn, and puts it back.
class Tamperer {
 public:
  explicit Tamperer(std::function<void()> check) : check_{std::move(check)} {}

  template <class T>
  void visit(std::vector<T>& items) {
    for (T& item : items) visit(item);
    if (items.empty()) return attempt(items, std::vector<T>(1));
    std::vector<T> longer = items;
    longer.push_back(items.back());
    attempt(items, longer);
    attempt(items, {items.begin(), items.end() - 1});
    attempt(items, {});
  }

  void visit(F& element) { attempt(element, element + F::one()); }
  void visit(std::uint8_t& byte) { attempt(byte, static_cast<std::uint8_t>(byte ^ 1)); }
  void visit(E& element) { visit_all(element.c0, element.c1); }

  template <class T, class Digest>
  void visit(fri::Answer<T, Digest>& answer) {
    visit_all(answer.leaf, answer.siblings);
  }

  template <class Digest>
  void visit(fri::Query<E, Digest>& query) {
    visit_all(query.commitments, query.folds);
  }

  void visit_all(auto&... parts) { (visit(parts), ...); }

 private:
  template <class T>
  void attempt(T& part, T other) {
    std::swap(part, other);
    check_();
    std::swap(part, other);
  }

  std::function<void()> check_;
};

template <class Digest>
void expect_every_change_refused(const Context& ctx) {
  // With a cap of one digest, every query reaches all of it.
  const Trial<Digest> trial{ctx,
                            {.degree_bits = 3,
                             .rate_bits = 2,
                             .cap_height = 0,
                             .arity_bits = {1, 1},
                             .query_count = 3,
                             .grinding_bits = 2},
                            {{2}, {2, true}}};
  Message<Digest> message = trial.prove();
  int changes = 0;
  Tamperer tamperer{[&] {
    EXPECT_FALSE(trial.verify(message)) << "change " << changes;
    ++changes;
  }};
  auto& [caps, queries, final_polynomial, nonce] = message.proof;
  tamperer.visit_all(message.caps, message.values, caps, queries, final_polynomial, nonce);
  EXPECT_GT(changes, 300);
  EXPECT_TRUE(trial.verify(message));
}

TEST_P(FriRefuses, AnyChangeToAPoseidonProof) { expect_every_change_refused<F>(ctx()); }
TEST_P(FriRefuses, AnyChangeToAKeccakProof) { expect_every_change_refused<std::uint8_t>(ctx()); }

// These proofs have the right transcripts and paths, so each must fail on the one check that it cheats.
TEST_P(FriRefuses, ProversThatCheat) {
  for (const std::vector<int>& arity_bits : {std::vector<int>{}, {2, 1, 1}}) {
    Trial<F> trial{
        ctx(), {.degree_bits = 4, .cap_height = 2, .arity_bits = arity_bits, .grinding_bits = 3}, {{2}, {3}}};
    EXPECT_TRUE(trial.verify(trial.prove_by_textbook()));
    EXPECT_FALSE(trial.verify(trial.prove_by_textbook({}, E::one())));
    EXPECT_FALSE(trial.verify(trial.prove_by_textbook({.lazy = true})));
    for (std::size_t fold = 0; fold < arity_bits.size(); ++fold) {
      EXPECT_FALSE(trial.verify(trial.prove_by_textbook({.wrong_beta_at = fold}))) << fold;
    }
    for (Polynomials& polynomials : trial.polynomials) {
      for (std::vector<F>& polynomial : polynomials) polynomial.resize(32);
    }
    EXPECT_TRUE(trial.verify(trial.prove_by_textbook()));
    trial.polynomials[1][0][17] = F::one();
    EXPECT_FALSE(trial.verify(trial.prove_by_textbook()));
  }
}

TEST_P(FriRefuses, AProofOfAnotherStatement) {
  const Trial<F> trial{ctx(), {.degree_bits = 4, .arity_bits = {2}, .grinding_bits = 0}, {{6, true}}};
  const Message<F> message = trial.prove();
  std::vector<Trial<F>> others(4, trial);
  others[0].openings[1].point += E::one();
  others[1].openings[1].polynomials[0].first = 0;
  others[2].shapes[0].salted = false;
  others[3].start.observe(F{});
  for (const Trial<F>& other : others) EXPECT_FALSE(other.verify(message));
}

TEST_P(FriRefuses, BadSchemes) {
  const fri::Scheme<E> good = fri::plonky2_scheme(ctx(), {.degree_bits = 4});
  const auto refused = [&](const fri::Scheme<E>& scheme, std::string_view words) {
    EXPECT_TRUE(refuses([&] { const fri::Prover prover{ctx(), scheme}; }, words)) << words;
    EXPECT_TRUE(refuses([&] { const fri::Verifier verifier{scheme, {}}; }, words)) << words;
  };
  const auto bad = [&](const fri::Parameters& parameters, std::string_view words) {
    EXPECT_TRUE(refuses([&] { fri::plonky2_scheme(ctx(), parameters); }, words)) << words;
    refused({parameters, good.hasher, good.root, good.shift}, words);
  };
  bad({.degree_bits = -1}, "degree_bits must be from 0 to 31");
  bad({.degree_bits = INT32_MAX}, "degree_bits must be from 0 to 31");
  bad({.degree_bits = 30}, "rate_bits must be from 1 to 2");
  bad({.degree_bits = 4, .rate_bits = 0}, "rate_bits");
  bad({.degree_bits = 4, .cap_height = -1}, "cap_height");
  bad({.degree_bits = 4, .cap_height = 8}, "must be from 0 to 7");
  bad({.degree_bits = 4, .arity_bits = {4}}, "must be from 0 to 3");
  bad({.degree_bits = 4, .arity_bits = {3, 2}}, "add up to more than degree_bits");
  bad({.degree_bits = 4, .arity_bits = {-1}}, "negative");
  bad({.degree_bits = 4, .query_count = 0}, "query_count");
  bad({.degree_bits = 4, .grinding_bits = 64}, "grinding_bits");
  bad({.degree_bits = 4, .salt_size = 0}, "salt_size");
  refused({good.parameters, good.hasher, good.root.squared(), good.shift}, "the root must have order 2^7");
  refused({good.parameters, good.hasher, good.root, F{}}, "the shift");
  EXPECT_TRUE(refuses([&] { const fri::Verifier verifier{good, {{0}}}; }, "polynomials, not 0"));
  EXPECT_TRUE(
      refuses([&] { const fri::Challenger challenger{good.hasher.permutation(), 12}; }, "from 1 to 11"));
}

TEST_P(FriRefuses, BadArguments) {
  const Trial<F> trial{ctx(), {.degree_bits = 4, .grinding_bits = 0}, {{3}}};
  const Message<F> message = trial.prove();
  const auto bad = [&](const std::vector<fri::Opening<E>>& openings, std::string_view words) {
    Trial<F> other = trial;
    other.openings = openings;
    EXPECT_TRUE(refuses([&] { trial.prover.evaluate(ctx(), trial.commitments, openings); }, words)) << words;
    EXPECT_TRUE(
        refuses([&] { trial.prover.prove(ctx(), trial.commitments, openings, {}, other.start); }, words));
    EXPECT_TRUE(refuses([&] { other.verify(message); }, words)) << words;
  };
  const fri::Scheme<E>& scheme = trial.prover.scheme();
  bad({}, "no polynomial is opened");
  bad({{E{}, {{1, 0, 1}}}}, "names commitment 1");
  bad({{E{}, {{0, 1, 3}}}}, "commitment 0 has 3");
  bad({{E{}, {{0, 2, SIZE_MAX}}}}, "commitment 0 has 3");
  bad({{embed<E>(scheme.shift * scheme.root), {{0, 0, 1}}}}, "is a committed point");

  const std::vector<F> elements(48);
  EXPECT_TRUE(refuses([&] { trial.prover.commit(ctx(), rows(elements, 2)); }, "have length 24"));
  EXPECT_TRUE(refuses([&] { trial.prover.commit(ctx(), rows(View<F>{}, 0)); }, "polynomials, not 0"));
  EXPECT_TRUE(refuses([&] { fri::Prover(ctx(), scheme).evaluate(ctx(), trial.commitments, trial.openings); },
                      "another prover made commitment 0"));

  fri::Challenger<F> challenger = trial.start;
  fri::OpenedValues<E> values = message.values;
  const auto prove = [&] {
    trial.prover.prove(ctx(), trial.commitments, trial.openings, values, challenger);
  };
  values[0][1] += E::one();
  EXPECT_TRUE(refuses(prove, "the values of opening 0 are not those"));
  values[1].clear();
  EXPECT_TRUE(refuses(prove, "one value for each polynomial"));
  EXPECT_TRUE(refuses([&] { challenger.observe_digests(std::vector<std::uint8_t>(26), 25); }, "26 bytes"));
  EXPECT_TRUE(challenger.challenge() == fri::Challenger{trial.start}.challenge());
}

}  // namespace
}  // namespace verglas::test

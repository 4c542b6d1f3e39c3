// The sponge's every rule, against a plain one over the same permutation.

#include "hash/sponge.hpp"

#include <algorithm>

#include "hash/job.hpp"
#include "hash/placed.hpp"
#include "verglas/curve/bn254.hpp"

namespace verglas::test {
namespace {

using Sponge = OnBackend;
VERGLAS_ON_EACH_BACKEND(Sponge);

/// Holds a whole message back, pads it, and absorbs it block by block.
template <class F>
class PlainSponge {
 public:
  PlainSponge(Permutation<F> permutation, const SpongeOptions& options, const F& tag)
      : permutation_{std::move(permutation)}, options_{options}, state_(permutation_.width()) {
    if (!tag.is_zero()) state_[options.rate_offset > 0 ? 0 : rate()] = tag;
  }

  void absorb(const std::vector<F>& elements) {
    squeezing_ = squeezing_ && elements.empty();
    append(pending_, elements);
  }

  F squeeze() {
    if (!squeezing_) finish();
    const auto offset = static_cast<std::size_t>(options_.digest_offset);
    const auto window = static_cast<std::size_t>(std::max(options_.rate, options_.digest_size));
    if (taken_ == std::min(window, state_.size() - offset)) {
      permutation_(state_);
      taken_ = 0;
    }
    return state_[offset + taken_++];
  }

 private:
  std::size_t rate() const { return static_cast<std::size_t>(options_.rate); }

  void finish() {
    const SpongePadding padding = options_.padding;
    if (padding != SpongePadding::none && padding != SpongePadding::exact) {
      if (padding != SpongePadding::zeros) pending_.push_back(F::one());
      const std::size_t closing = padding == SpongePadding::one_zeros_one ? 1 : 0;
      while (pending_.empty() || (pending_.size() + closing) % rate() != 0) pending_.emplace_back();
      if (closing == 1) pending_.push_back(F::one());
    }
    for (std::size_t i = 0; i < pending_.size(); ++i) {
      F& element = state_[static_cast<std::size_t>(options_.rate_offset) + i % rate()];
      element = options_.absorption == Absorption::add ? element + pending_[i] : pending_[i];
      if (i % rate() == rate() - 1 || i + 1 == pending_.size()) permutation_(state_);
    }
    pending_.clear();
    squeezing_ = true;
    taken_ = 0;
  }

  Permutation<F> permutation_;
  SpongeOptions options_;
  std::vector<F> state_;
  std::vector<F> pending_;
  bool squeezing_ = false;
  std::size_t taken_ = 0;
};

SpongeOptions random_options(std::size_t width, SeededRandom& random) {
  const auto below = [&](int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); };
  const auto elements = static_cast<int>(width);
  SpongeOptions options;
  options.rate = 1 + below(elements - 1);
  options.rate_offset = below(2) * below(elements - options.rate + 1);
  options.digest_size = 1 + below(elements);
  options.digest_offset = below(elements - options.digest_size + 1);
  options.absorption = static_cast<Absorption>(below(2));
  options.padding = static_cast<SpongePadding>(below(5));
  return options;
}

template <class F>
std::vector<F> squeeze_each(std::vector<PlainSponge<F>>& sponges, std::size_t length) {
  std::vector<F> outputs;
  for (PlainSponge<F>& sponge : sponges) {
    for (std::size_t i = 0; i < length; ++i) outputs.push_back(sponge.squeeze());
  }
  return outputs;
}

template <class F>
void check_rules(const Context& ctx, const Permutation<F>& permutation, std::uint64_t seed) {
  SCOPED_TRACE(std::string{F::name} + ", seed " + std::to_string(seed));
  SeededRandom random{seed};
  const SpongeOptions options = random_options(permutation.width(), random);
  const F tag = seed % 2 == 0 ? F{} : F::random(random);
  const Hasher<F> hasher{ctx, permutation, options, tag};
  const auto rate = static_cast<std::size_t>(options.rate);
  const bool exact = options.padding == SpongePadding::exact;
  const std::size_t count = 1 + random() % (seed % 4 == 0 ? 70 : 5);

  std::vector<PlainSponge<F>> plain(count, {permutation, options, tag});
  Sponges<F> sponges{ctx, hasher, count};
  for (int round = 0; round < 3; ++round) {
    std::vector<Placed<F>> placed;
    Matrices<F> whole;
    for (std::size_t parts = exact ? 1 : 1 + random() % 4; parts > 0; --parts) {
      const std::size_t length = exact ? rate : random() % 3 * (random() % (rate + 1));
      const std::vector<F> matrix = random_values<F>(count * length, random());
      for (std::size_t s = 0; s < count; ++s) plain[s].absorb(part(matrix, s * length, length));
      whole.push_back(placed.emplace_back(ctx, matrix, count, random()).batch());
      sponges.absorb(ctx, placed.back().batch());
    }
    if (round == 0) {
      std::vector<PlainSponge<F>> copies = plain;
      std::vector<F> digests(count * hasher.digest_size());
      hash(ctx, hasher, whole, digests);
      ASSERT_TRUE(digests == squeeze_each(copies, hasher.digest_size()));
    }
    for (int call = 0; call < 2; ++call) {
      const std::size_t length = random() % (2 * rate + 1) + (exact ? 1 : 0);
      const Placed<F> outputs{ctx, std::vector<F>(count * length), count, random()};
      sponges.squeeze(ctx, outputs.batch());
      ASSERT_TRUE(outputs.read(ctx) == squeeze_each(plain, length)) << "round " << round;
    }
  }
}

TEST_P(Sponge, FollowsEveryRule) {
  const auto check = [&](const auto& permutation, std::uint64_t seeds) {
    for (std::uint64_t seed = 0; seed < seeds && !HasFailure(); ++seed) check_rules(ctx(), permutation, seed);
  };
  check(plonky2_keccak_permutation(ctx()), 60);
  check(Hasher<Goldilocks>{ctx(), "poseidon-plonky2"}.permutation(), 60);
  check(Hasher<BabyBear>{ctx(), "poseidon2-babybear-24"}.permutation(), 60);
  check(Hasher<bn254::Fr>{ctx(), "poseidon-circom", 3}.permutation(), 30);
}

TEST_P(Sponge, ReadsExtensionsAsTheirCoefficients) {
  const Hasher<BabyBear> hasher{ctx(), "poseidon2-babybear"};
  const std::vector<BabyBearExt4> matrix = random_values<BabyBearExt4>(3 * 5, 1);
  std::vector<BabyBear> expected;
  for (std::size_t row = 0; row < 3; ++row)
    append(expected, hasher.hash({&coefficient(matrix[5 * row], 0), 20}));
  for (std::uint64_t how = 0; how < 64; ++how) {
    std::vector<BabyBear> digests(3 * 8);
    hash(ctx(), hasher, Placed{ctx(), matrix, 3, how}.batch(), digests);
    ASSERT_TRUE(digests == expected) << how;
  }
}

TEST_P(Sponge, PermutesInAnyLayoutAndInPlace) {
  const Permutation<Goldilocks> permutation = Hasher<Goldilocks>{ctx(), "poseidon-plonky2"}.permutation();
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SeededRandom random{seed};
    const std::size_t count = 1 + random() % 200;
    std::vector<Goldilocks> states = random_values<Goldilocks>(count * 12, seed);
    const Placed input{ctx(), states, count, random()};
    const Placed output{ctx(), states, count, random()};
    for (std::size_t s = 0; s < count; ++s) permutation(rows(states, count)[s]);
    permute(ctx(), permutation, input.batch(), output.batch());
    permute(ctx(), permutation, input.batch());
    ASSERT_TRUE(output.read(ctx()) == states && input.read(ctx()) == states) << seed;
  }
}

TEST_P(Sponge, CompressionPermutesOnceIfTheChildrenFit) {
  using F = Goldilocks;
  const Permutation<F> permutation = plonky2_keccak_permutation(ctx());
  const SpongeOptions options{.rate = 8, .digest_size = 4};
  const Hasher<F> hasher{ctx(), permutation, options};
  const Hasher<F> tagged{ctx(), permutation, options, F{5}};
  const auto parent = [&](const Hasher<F>& by, const std::vector<F>& children) {
    std::vector<F> digest(4);
    compress(ctx(), by, rows(children, 1), digest);
    return digest;
  };
  const auto truncated = [&](std::vector<F> state, const F& next) {
    state.push_back(next);
    state.resize(12);
    permutation(state);
    return part(state, 0, 4);
  };
  const std::vector<F> four = random_values<F>(16, 1);
  EXPECT_TRUE(parent(hasher, part(four, 0, 8)) == truncated(part(four, 0, 8), {}));
  EXPECT_TRUE(parent(hasher, part(four, 0, 12)) == truncated(part(four, 0, 12), {}));
  EXPECT_TRUE(parent(hasher, four) == hasher.hash(four));
  EXPECT_TRUE(parent(tagged, part(four, 0, 8)) == truncated(part(four, 0, 8), F{5}));
  EXPECT_TRUE(parent(tagged, part(four, 0, 12)) == tagged.hash(part(four, 0, 12)));
}

template <class F>
void check_grinding(const Context& ctx, const Permutation<F>& permutation) {
  for (int seed = 0; seed < 8; ++seed) {
    const auto width = static_cast<int>(permutation.width());
    const PermutationPuzzle puzzle{seed, static_cast<Zeros>(seed % 2), seed * 5 % width, seed * 3 % width};
    const std::vector<F> start = random_values<F>(permutation.width(), 1);
    std::uint64_t least = 0;
    for (;; ++least) {
      std::vector<F> state = start;
      state[static_cast<std::size_t>(puzzle.nonce_index)] = F{least};
      permutation(state);
      const auto response = state[static_cast<std::size_t>(puzzle.response_index)].integer();
      const int zeros = seed % 2 == 0 ? F::bit_count - response.bit_length() : response.trailing_zeros();
      if (zeros >= puzzle.bits) break;
    }
    EXPECT_EQ(grind(ctx, permutation, start, puzzle), least) << F::name << ' ' << seed;
  }
}

TEST_P(Sponge, GrindFindsTheLeastNonce) {
  check_grinding(ctx(), Hasher<BabyBear>{ctx(), "poseidon2-babybear"}.permutation());
  check_grinding(ctx(), Hasher<bn254::Fr>{ctx(), "poseidon-circom"}.permutation());
}

TEST_P(Sponge, BadArgumentsAreRefused) {
  using F = Goldilocks;
  const Permutation<F> permutation = plonky2_keccak_permutation(ctx());
  const auto making = [&](const SpongeOptions& options, F tag = {}) {
    return [=, this] { Hasher<F>(ctx(), permutation, options, tag); };
  };
  EXPECT_TRUE(refuses(making({}), "a rate of 0"));
  EXPECT_TRUE(
      refuses(making({.rate = 8, .rate_offset = 5}), "from index 5 does not lie within a state of 12"));
  EXPECT_TRUE(refuses(making({.rate = 8, .digest_size = 13}), "a digest of 13"));
  EXPECT_TRUE(refuses(making({.rate = 12}, F{1}), "a tag needs"));

  const Hasher<F> exact{ctx(), permutation, {.rate = 3, .padding = SpongePadding::exact}};
  std::vector<F> data(24);
  Sponges<F> sponges{ctx(), exact, 12};
  sponges.absorb(ctx(), rows(data, 12));
  EXPECT_TRUE(refuses([&] { exact.hash(data); }, "exactly 3 elements, not 24"));
  EXPECT_TRUE(refuses([&] { sponges.squeeze(ctx(), rows(data, 12)); }, "exactly 3 elements, not 2"));
  EXPECT_TRUE(refuses([&] { sponges.absorb(ctx(), rows(data, 12)); }, "exactly 3 elements, not 4"));
  EXPECT_TRUE(refuses([&] { sponges.absorb(ctx(), rows(data, 24)); }, "24 messages for 12 sponges"));
  EXPECT_TRUE(refuses([&] { permutation(data); }, "12 elements, not 24"));
  EXPECT_TRUE(refuses([&] { permute(ctx(), permutation, rows(data, 3)); }, "12 elements, not 8"));
  EXPECT_TRUE(refuses([&] { permute(ctx(), permutation, rows(data, 2), columns(data, 2)); }, "overlap"));
  EXPECT_TRUE(
      refuses([&] { grind(ctx(), permutation, part(data, 0, 12), {.nonce_index = 12}); }, "index 12"));
  EXPECT_TRUE(data == std::vector<F>(24));
  if (on_cuda()) {
    const Hasher<Byte> elsewhere{Context{"cpu"}, "sha256"};
    ByteString digest(32);
    EXPECT_TRUE(
        refuses([&] { hash(ctx(), elsewhere, rows(view(digest).first(0), 1), digest); }, "is on cpu"));
  }
}

/// A card's thread, over a permutation on the host.
template <bool InRegisters>
struct Borrowed {
  using Field = Goldilocks;
  static constexpr int max_width = 12;
  static constexpr bool in_registers = InRegisters;

  const Permutation<Field>* permutation;

  void operator()(Field (&state)[max_width]) const { (*permutation)(state); }
};

template <class Permute>
std::vector<Goldilocks> run_thread(detail::SpongeJob job, const Permute& permute) {
  std::vector<Goldilocks> output(job.output_length);
  job.output = {reinterpret_cast<std::byte*>(output.data()), 0, sizeof(Goldilocks)};
  detail::ThreadState state{permute};
  detail::run_sponge(job, state, 0, 0);
  return output;
}

TEST(SimulatedCard, AThreadsStateFollowsTheRules) {
  const Permutation<Goldilocks> permutation = plonky2_keccak_permutation(Context{"cpu"});
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SeededRandom random{seed};
    SpongeOptions options = random_options(12, random);
    options.padding = SpongePadding::none;
    const std::vector<Goldilocks> message = random_values<Goldilocks>(1 + random() % 30, seed);
    std::vector<PlainSponge<Goldilocks>> plain{{permutation, options, {}}};
    plain[0].absorb(message);

    const int window = std::min(std::max(options.rate, options.digest_size), 12 - options.digest_offset);
    detail::SpongeJob job = detail::permutation_job(12, options.digest_offset, window);
    job.rate = options.rate;
    job.rate_offset = options.rate_offset;
    job.add = options.absorption == Absorption::add;
    job.output_length = 1 + random() % 30;
    job.messages.segments = 1;
    job.messages.inlined[0] = detail::segment_of(rows(message, 1), sizeof(Goldilocks));
    const std::vector<Goldilocks> expected = squeeze_each(plain, job.output_length);
    ASSERT_TRUE(run_thread(job, Borrowed<true>{&permutation}) == expected) << seed;
    ASSERT_TRUE(run_thread(job, Borrowed<false>{&permutation}) == expected) << seed;
  }
}

}  // namespace
}  // namespace verglas::test

#include "kernels.hpp"

#include "verglas/curve/bn254.hpp"
#include "verglas/field/babybear.hpp"
#include "verglas/field/mersenne31.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::icicle {
namespace {

struct MultiplyQuartics {
  Mersenne31* a;
  const Mersenne31* b;

  VERGLAS_HD void operator()(std::size_t index) const {
    Mersenne31* x = a + 4 * index;
    const Mersenne31* y = b + 4 * index;
    Mersenne31 product[8] = {};
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < 4; ++j) product[i + j] += x[i] * y[j];
    }
    for (int i = 0; i < 4; ++i) x[i] = product[i] + Mersenne31{11} * product[i + 4];
  }
};

template <class F>
struct Absorb {
  ScaledPoseidon2 rounds;
  AbsorbRows job;

  VERGLAS_HD void operator()(std::size_t index) const {
    F state[widest_poseidon2] = {};
    F* const saved = static_cast<F*>(job.states);
    if (job.absorbed > 0) copy(saved + index * rounds.width, rounds.width, state);

    const F* row = static_cast<const F*>(job.rows) + index * job.row_length;
    auto filled = static_cast<unsigned>(job.absorbed == 0 ? 0 : (job.absorbed - 1) % job.rate + 1);
    for (std::size_t taken = 0;; filled = 0) {
      while (taken < job.row_length && filled < job.rate) state[filled++] = row[taken++];
      const bool done = taken == job.row_length;
      if (!done || job.permute_last) permute(state);
      if (done) break;
    }

    if (job.digests == nullptr) return copy(state, rounds.width, saved + index * rounds.width);
    copy(state, job.digest_length, static_cast<F*>(job.digests) + index * job.digest_length);
  }

  VERGLAS_HD static void copy(const F* from, std::size_t count, F* to) {
    VERGLAS_NO_UNROLL
    for (std::size_t i = 0; i < count; ++i) to[i] = from[i];
  }

  VERGLAS_HD void permute(F* state) const {
    const F* constant = static_cast<const F*>(rounds.constants) + 1 + rounds.width;
    const unsigned first_internal = rounds.external_rounds / 2;
    bool internal = false;
    for (unsigned round = 0;; ++round) {
      internal ? mix_internally(state) : mix_externally(state);
      if (round == rounds.external_rounds + rounds.internal_rounds) return;
      internal = round >= first_internal && round < first_internal + rounds.internal_rounds;
      VERGLAS_NO_UNROLL
      for (unsigned i = 0; i < (internal ? 1 : rounds.width); ++i) state[i] = raise(state[i] + *constant++);
    }
  }

  /// The exponent is odd.
  VERGLAS_HD F raise(F x) const {
    const F square = x * x;
    VERGLAS_NO_UNROLL
    for (unsigned power = 1; power < rounds.alpha; power += 2) x *= square;
    return x;
  }

  VERGLAS_HD void mix_internally(F* state) const {
    const F* scale = static_cast<const F*>(rounds.constants);
    F sum{};
    VERGLAS_NO_UNROLL
    for (unsigned i = 0; i < rounds.width; ++i) sum += state[i];
    sum *= *scale;
    VERGLAS_NO_UNROLL
    for (unsigned i = 0; i < rounds.width; ++i) state[i] = state[i] * scale[1 + i] + sum;
  }

  VERGLAS_HD void mix_externally(F* state) const {
    F sums[4] = {};
    VERGLAS_NO_UNROLL
    for (F* x = state; x < state + rounds.width; x += 4) {
      mix_block(x);
      VERGLAS_NO_UNROLL
      for (unsigned i = 0; i < 4; ++i) sums[i] += x[i];
    }
    VERGLAS_NO_UNROLL
    for (unsigned i = 0; i < rounds.width; ++i) state[i] += sums[i % 4];
  }

  /// The matrices of Poseidon2Block. Their last two rows are the first two, turned by two places.
  VERGLAS_HD void mix_block(F* x) const {
    const F old[4] = {x[0], x[1], x[2], x[3]};
    VERGLAS_NO_UNROLL
    for (unsigned i = 0; i < 4; i += 2) {
      const F& b = old[i + 1];
      const F own = old[i] + b;
      const F other = old[i ^ 2] + old[(i ^ 2) + 1];
      if (rounds.plonky3_block) {
        const F shared = own + other + b;
        x[i] = shared + own;
        x[i + 1] = shared + old[i ^ 2].doubled();
      } else {
        x[i + 1] = (own.doubled() + b).doubled() + other;
        x[i] = x[i + 1] + own + old[(i ^ 2) + 1].doubled();
      }
    }
  }
};

}  // namespace

void multiply_m31_quartics(const Context& ctx, void* a, const void* b, std::size_t count) {
  for_each(ctx, count, MultiplyQuartics{static_cast<Mersenne31*>(a), static_cast<const Mersenne31*>(b)});
}

void absorb_babybear(const Context& ctx, const ScaledPoseidon2& rounds, const AbsorbRows& job) {
  for_each(ctx, job.count, Absorb<BabyBear>{rounds, job});
}

void absorb_bn254(const Context& ctx, const ScaledPoseidon2& rounds, const AbsorbRows& job) {
  for_each(ctx, job.count, Absorb<bn254::Fr>{rounds, job});
}

}  // namespace verglas::icicle

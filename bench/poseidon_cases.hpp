// hash/poseidon*/INPUT/N
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "bench/measure.hpp"
#include "testkit/inputs.hpp"
#include "verglas/hash.hpp"

namespace verglas::bench {

/// 2^N compressions of `inputs` elements, each of which is one permutation.
template <class F>
class PoseidonCase {
 public:
  PoseidonCase(const Context& ctx, const char* preset, int inputs, int log_count)
      : ctx_{ctx},
        hasher_{ctx, preset, inputs},
        inputs_{static_cast<std::size_t>(inputs)},
        count_{std::size_t{1} << log_count},
        digests_{ctx, count_ * hasher_.digest_size()},
        messages_{upload(ctx, testkit::uniform_elements<F>(count_ * inputs_, seed))} {}

  void run() { compress(ctx_, hasher_, rows(messages_, count_), digests_); }

  /// The host hashes a sample of the messages one at a time. An odd step reaches every lane and thread.
  bool verify() {
    run();
    const std::vector<F> digests = download(ctx_, digests_);
    std::vector<F> message(inputs_);
    for (std::size_t back = 0; back < count_; back += count_ / 2048 | 1) {
      const std::size_t row = count_ - 1 - back;
      for (std::size_t i = 0; i < inputs_; ++i) message[i] = random_element<F>(seed, row * inputs_ + i);
      const std::vector<F> expected = hasher_.compress(message);
      if (!std::equal(expected.begin(), expected.end(), &digests[row * expected.size()])) return false;
    }
    return true;
  }

 private:
  static constexpr int seed = 1;

  Context ctx_;
  Hasher<F> hasher_;
  std::size_t inputs_;
  std::size_t count_;
  Buffer<F> digests_;
  Buffer<F> messages_;
};

template <class F>
void add_poseidon_case(Suite& suite, const char* preset, int inputs) {
  for (const int log_count : {16, 22}) {
    const std::string size = std::to_string(inputs) + "/" + std::to_string(log_count);
    suite.add<PoseidonCase<F>>(std::string{"hash/"} + preset + "/" + size, preset, inputs, log_count);
  }
}

template <class F>
void add_poseidon_cases(Suite& suite) {
  constexpr std::string_view field = F::name;
  if constexpr (field == "bn254") {
    add_poseidon_case<F>(suite, "poseidon-circom", 2);
    add_poseidon_case<F>(suite, "poseidon2-authors-bn254-3", 2);
  } else if constexpr (field == "bls12-381") {
    for (const int arity : {2, 4, 8, 11}) add_poseidon_case<F>(suite, "poseidon-filecoin", arity);
  } else if constexpr (field == "goldilocks") {
    add_poseidon_case<F>(suite, "poseidon-plonky2", 8);
    add_poseidon_case<F>(suite, "poseidon2-goldilocks", 8);
  } else if constexpr (field == "babybear") {
    add_poseidon_case<F>(suite, "poseidon2-babybear", 16);
  } else if constexpr (field == "koalabear") {
    add_poseidon_case<F>(suite, "poseidon2-koalabear", 16);
  } else if constexpr (field == "mersenne31") {
    add_poseidon_case<F>(suite, "poseidon2-mersenne31", 16);
  }
}

}  // namespace verglas::bench

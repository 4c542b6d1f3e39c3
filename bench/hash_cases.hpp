// hash/NAME/INPUT/N and merkle/NAME/COLUMNSxN
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bench/measure.hpp"
#include "testkit/inputs.hpp"
#include "testkit/trees.hpp"
#include "verglas/merkle.hpp"

namespace verglas::bench {

/// 2^N messages of bytes.
class ByteHashCase {
 public:
  ByteHashCase(const Context& ctx, const char* preset, std::size_t length, int log_count)
      : ctx_{ctx},
        hasher_{ctx, preset},
        count_{std::size_t{1} << log_count},
        digests_{ctx, count_ * hasher_.digest_size()} {
    const auto words =
        testkit::tabulate(count_ * length / 8, [](std::size_t i) { return SeededRandom{1, i}(); });
    messages_ = upload(ctx, View{reinterpret_cast<const std::uint8_t*>(words.data()), count_ * length});
  }

  void run() { hash(ctx_, hasher_, rows(messages_, count_), digests_); }

  /// Every digest equals that of the CPU's lanes, and the last that of its plain words.
  bool verify() {
    run();
    const std::vector<std::uint8_t> messages = download(ctx_, messages_);
    std::vector<std::uint8_t> expected(digests_.size());
    hash(Context{"cpu"}, hasher_, rows(messages, count_), expected);
    const std::vector<std::uint8_t> last = hasher_.hash(rows(messages, count_)[count_ - 1]);
    return download(ctx_, digests_) == expected && std::equal(last.rbegin(), last.rend(), expected.rbegin());
  }

 private:
  Context ctx_;
  Hasher<std::uint8_t> hasher_;
  std::size_t count_;
  Buffer<std::uint8_t> digests_;
  Buffer<std::uint8_t> messages_;
};

/// A binary tree with a cap of 16.
template <class F, class Digest>
class MerkleCase {
  static constexpr MerkleOptions options{.cap_height = 4};

 public:
  MerkleCase(const Context& ctx, const char* preset, std::size_t width, int log_height, Layout layout,
             Memory memory)
      : ctx_{ctx},
        hasher_{ctx, preset},
        height_{std::size_t{1} << log_height},
        matrix_{testkit::distinct_rows<F>(memory == Memory::host ? Context{"cpu"} : ctx, height_, width)},
        leaves_{matrix_, height_, layout} {}

  void run() { build(); }

  /// Openings verify on the host, and unless the tree is very large, the CPU reaches the same cap.
  bool verify() {
    const MerkleTree tree = build();
    if (!testkit::openings_verify(ctx_, tree, leaves_)) return false;
    if (height_ > std::size_t{1} << 20 || ctx_.device().backend == Backend::cpu) return true;
    const Context cpu{"cpu"};
    const std::vector<F> matrix = download(ctx_, matrix_);
    const Batch<const F> leaves{matrix, height_, leaves_.layout()};
    return tree.cap(ctx_) == MerkleTree{cpu, hasher_, leaves, options}.cap(cpu);
  }

 private:
  MerkleTree<F, Digest> build() const { return {ctx_, hasher_, leaves_, options}; }

  Context ctx_;
  Hasher<F, Digest> hasher_;
  std::size_t height_;
  Buffer<F> matrix_;
  Batch<const F> leaves_;
};

inline void add_byte_hash_cases(Suite& suite) {
  for (const char* preset : {"keccak256", "sha256", "blake2s", "blake3"}) {
    suite.add<ByteHashCase>(std::string{"hash/"} + preset + "/64/22", preset, std::size_t{64}, 22);
  }
}

/// The matrix is row-major and on the device, unless the suffix says otherwise.
template <class F, class Digest>
void add_merkle_case(Suite& suite, const char* preset, std::size_t width, int log_height,
                     const std::string& suffix = "") {
  const Layout layout = suffix.starts_with("/columns") ? Layout::columns : Layout::rows;
  const Memory memory = suffix.ends_with("/host") ? Memory::host : Memory::device;
  const std::string size = std::to_string(width) + "x" + std::to_string(log_height);
  suite.add<MerkleCase<F, Digest>>(std::string{"merkle/"} + preset + "/" + size + suffix, preset, width,
                                   log_height, layout, memory);
}

template <class F>
void add_merkle_cases(Suite& suite) {
  if constexpr (std::string_view{F::name} == "goldilocks") {
    for (const char* suffix : {"", "/columns", "/host", "/columns/host"}) {
      add_merkle_case<F, F>(suite, "poseidon-plonky2", 135, 19, suffix);
    }
    add_merkle_case<F, F>(suite, "poseidon-plonky2", 135, 23);
    suite.add_within<MerkleCase<F, F>>(2, "merkle/poseidon-plonky2/135x23/host", "poseidon-plonky2",
                                       std::size_t{135}, 23, Layout::rows, Memory::host);
    add_merkle_case<F, F>(suite, "poseidon-plonky2", 32, 11);
    add_merkle_case<F, std::uint8_t>(suite, "keccak256", 135, 19);
    add_merkle_case<F, std::uint8_t>(suite, "keccak-plonky2", 135, 19, "/columns");
    add_merkle_case<F, std::uint8_t>(suite, "blake3", 135, 19);
  } else if constexpr (std::string_view{F::name} == "babybear") {
    add_merkle_case<F, F>(suite, "poseidon2-babybear", 64, 18);
  }
}

}  // namespace verglas::bench

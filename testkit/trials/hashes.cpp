#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "testkit/trials/draw.hpp"
#include "verglas/build.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/merkle.hpp"

namespace verglas::testkit {
namespace {

/// The host hashes one message at a time, from a few leaves up to the cap. The CPU must also give that cap.
template <class F, class Digest>
bool builds_tree(Draw& draw, std::string_view preset) {
  const bool fixed_width = preset == "poseidon-circom" || preset == "poseidon-filecoin";
  const std::size_t width = fixed_width ? 2 : draw.vector_count();
  const std::size_t height = std::max<std::size_t>(draw.size() / width, 1);
  const MerkleOptions options{.cap_height = static_cast<int>(draw.below(3)),
                              .padding = static_cast<MerklePadding>(draw.below(3)),
                              .kept_levels = static_cast<int>(draw.below(4))};
  const Layout layout = draw.layout();
  const std::vector<F> matrix = draw.elements<F>(height * width);
  Placed<F> placed = draw.place(matrix);
  const Batch<const F> leaves{placed.view(), height, layout};
  const Batch<const F> on_host{matrix, height, layout};

  const Context& ctx = draw.ctx();
  const Context cpu{"cpu"};
  const Hasher<F, Digest> hasher{ctx, preset};
  const MerkleTree tree{ctx, hasher, leaves, options};
  const std::vector<Digest> cap = tree.cap(ctx);
  const std::vector<std::size_t> indices{0, draw.below(height), height - 1};
  return cap == MerkleTree{cpu, hasher, on_host, options}.cap(cpu) &&
         std::ranges::all_of(tree.open(ctx, leaves, indices), [&](const auto& opening) {
           return opening.rows[0] == download(cpu, on_host[opening.index]) &&
                  tree.verifier().verify(cap, opening);
         });
}

/// The first eight bytes of the digests of "abc", from FIPS 180-4, FIPS 202 and RFC 7693.
bool gives_published_digest(Draw& draw) {
  constexpr std::pair<const char*, std::uint64_t> answers[] = {
      {"sha256", 0xba7816bf8f01cfea}, {"sha3-256", 0x3a985da74fe225b2}, {"blake2s", 0x508c5e8c327c14e2}};
  return std::ranges::all_of(answers, [&](const auto& answer) {
    const std::size_t count = draw.size();
    std::vector<std::uint8_t> messages;
    for (std::size_t i = 0; i < count; ++i) messages.insert(messages.end(), {'a', 'b', 'c'});
    Placed<std::uint8_t> digests = draw.place(std::vector<std::uint8_t>(32 * count));
    hash(draw.ctx(), Hasher<std::uint8_t>{draw.ctx(), answer.first}, rows(messages, count), digests.view());
    const std::vector<std::uint8_t> got = digests.fetch();
    for (std::size_t i = 0; i < got.size(); ++i) {
      if (got[i] != (i < 8 ? static_cast<std::uint8_t>(answer.second >> (56 - 8 * i)) : got[i % 32]))
        return false;
    }
    return true;
  });
}

template <class F, class Digest>
void add_tree(std::vector<Trial>& all, std::string_view preset) {
  constexpr std::size_t largest = sizeof(Digest) > sizeof(std::uint64_t) ? 1 << 14 : 1 << 20;
  all.push_back({"Merkle trees", std::string{preset}, largest,
                 [preset](Draw& draw) { return builds_tree<F, Digest>(draw, preset); }});
}

}  // namespace

void add_hash_trials(std::vector<Trial>& all) {
  all.push_back({"published digests", "bytes", 1 << 16, gives_published_digest});
  for (const std::string_view preset : byte_hash_presets) add_tree<Goldilocks, std::uint8_t>(all, preset);
  PrimeFields::for_each([&]<class F>() {
    for (const std::string_view preset : sponge_presets<F>()) add_tree<F, F>(all, preset);
  });
}

}  // namespace verglas::testkit

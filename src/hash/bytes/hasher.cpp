// Hashers of bytes: their options, and their presets.

#include <string>
#include <utility>

#include "hash/bytes/job.hpp"
#include "hash/bytes/plonky2_keccak.hpp"
#include "hash/job.hpp"
#include "hash/permutation.hpp"
#include "verglas/build_options.hpp"

namespace verglas::detail {
namespace {

ByteAlgorithm algorithm_of(ByteHash hash) {
  constexpr std::uint8_t keccak_suffix = 0x01;
  constexpr std::uint8_t sha3_suffix = 0x06;
  switch (hash) {
    case ByteHash::keccak256:
      return {ByteFamily::keccak, 32, 136, keccak_suffix};
    case ByteHash::keccak512:
      return {ByteFamily::keccak, 64, 72, keccak_suffix};
    case ByteHash::sha3_256:
      return {ByteFamily::keccak, 32, 136, sha3_suffix};
    case ByteHash::sha3_512:
      return {ByteFamily::keccak, 64, 72, sha3_suffix};
    case ByteHash::keccak_padding_free:
      return {ByteFamily::keccak, 32, 136};
    case ByteHash::sha256:
      return {ByteFamily::sha256, 32};
    case ByteHash::blake2s:
      return {ByteFamily::blake2s, 32};
    case ByteHash::blake3:
      return {ByteFamily::blake3, 32};
  }
  fail(ErrorCode::invalid_argument, "Hasher: there is no byte hash number ", static_cast<int>(hash));
}

class ByteHasher final : public AnyHasher {
 public:
  ByteHasher(const Context& ctx, const ElementType& input, const ByteAlgorithm& algorithm,
             const ByteHashOptions& options, std::span<const std::byte> prefix)
      : AnyHasher{{.input = input,
                   .digest = {},
                   .digest_size = algorithm.digest_size,
                   .keep_short_leaves = options.keep_short_leaves,
                   .encoding = options.encoding,
                   .device = ctx.device(),
                   .permutation = nullptr}},
        algorithm_{algorithm},
        prefix_size_{prefix.size()},
        prefix_{ctx, {prefix.begin(), prefix.end()}} {}

  void check_length(Purpose purpose, std::size_t length) const override {
    constexpr std::size_t blake3_limit = std::size_t{1024} << blake3_max_depth;
    const std::size_t bytes = prefix_size_ + length * (purpose == Purpose::message ? traits.input.size : 1);
    require(algorithm_.family != ByteFamily::blake3 || bytes <= blake3_limit, "hash: a message of ", bytes,
            " bytes is beyond the limit of ", blake3_limit, " for BLAKE3");
  }

  void run(const Context& ctx, Purpose /*purpose*/, HashJob request) const override {
    if (request.work.count == 0) return;
    const Call call{ctx, "byte hash"};
    request.segments.insert(request.segments.begin(), {prefix_.on(ctx, call), 0, prefix_size_, 1});
    const std::size_t length = length_of(request.segments);
    const PackedSegments packed{ctx, std::move(request.segments)};
    const ByteJob job{
        packed.messages(), request.work, request.output, {traits.input, traits.encoding}, algorithm_};
    if constexpr (built_with_cuda) {
      if (on_card(ctx)) return hash_bytes_on_card(ctx, job);
    }
    hash_bytes_on_host(ctx, job, length);
  }

 private:
  ByteAlgorithm algorithm_;
  std::size_t prefix_size_;
  Constants prefix_;
};

class Plonky2KeccakPermutation final : public PermutationOf<Goldilocks> {
  static constexpr std::size_t elements = Plonky2Keccak::max_width;

 public:
  explicit Plonky2KeccakPermutation(Device home) : PermutationOf{elements, home} {}

  void permute(Goldilocks* states, std::size_t count) const override {
    for (std::size_t s = 0; s < count; ++s) {
      Goldilocks state[elements];
      for (std::size_t i = 0; i < elements; ++i) state[i] = states[i * block_states + s];
      Plonky2Keccak{}(state);
      for (std::size_t i = 0; i < elements; ++i) states[i * block_states + s] = state[i];
    }
  }

  void launch(const Context& ctx, const Call& /*call*/, const SpongeJob& job) const override {
    if constexpr (built_with_cuda) launch_plonky2_keccak(ctx, job);
  }
};

}  // namespace

SharedHasher make_byte_hasher(const Context& ctx, const ElementType& input, ByteHash algorithm,
                              const ByteHashOptions& options) {
  const Call call{ctx, "Hasher"};
  ByteAlgorithm chosen = algorithm_of(algorithm);
  require(options.digest_size >= 0 && std::cmp_less_equal(options.digest_size, chosen.digest_size),
          "Hasher: ", options.digest_size, " bytes cannot be kept of a digest of ", chosen.digest_size);
  require(options.encoding >= Encoding::little_endian && options.encoding <= Encoding::stored,
          "Hasher: there is no such encoding");
  if (options.digest_size > 0) chosen.digest_size = static_cast<unsigned>(options.digest_size);
  return std::make_shared<ByteHasher>(ctx, input, chosen, options, std::as_bytes(std::span{options.prefix}));
}

SharedHasher make_byte_hasher(const Context& ctx, const ElementType& input, std::string_view preset) {
  // In the order of byte_hash_presets.
  const std::pair<ByteHash, ByteHashOptions> presets[] = {
      {ByteHash::keccak256, {}},
      {ByteHash::keccak512, {}},
      {ByteHash::sha3_256, {}},
      {ByteHash::sha3_512, {}},
      {ByteHash::sha256, {}},
      {ByteHash::blake2s, {}},
      {ByteHash::blake3, {}},
      {ByteHash::keccak256, {.digest_size = 25, .keep_short_leaves = true}},
      {ByteHash::keccak_padding_free, {.encoding = Encoding::stored}}};
  static_assert(sizeof presets / sizeof presets[0] == byte_hash_presets.size());
  std::string names;
  for (std::size_t i = 0; i < byte_hash_presets.size(); ++i) {
    if (preset == byte_hash_presets[i])
      return make_byte_hasher(ctx, input, presets[i].first, presets[i].second);
    names.append(i == 0 ? "" : ", ").append(byte_hash_presets[i]);
  }
  fail(ErrorCode::invalid_argument, "Hasher: '", preset, "' is not one of the byte hashes ", names);
}

SharedPermutation make_plonky2_keccak_permutation(const Context& ctx) {
  return std::make_shared<Plonky2KeccakPermutation>(ctx.device());
}

}  // namespace verglas::detail

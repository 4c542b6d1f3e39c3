// Proofs of work. Nonces are tried in rounds, by the kernels that hash anything else, so the least is found.

#include <algorithm>
#include <functional>
#include <vector>

#include "hash/chores.hpp"
#include "hash/job.hpp"
#include "hash/sponge.hpp"
#include "runtime/queue.hpp"
#include "verglas/runtime/buffer.hpp"

namespace verglas::detail {
namespace {

constexpr int max_bits = 64;

/// Hashes a round's nonces to their responses.
using Respond = std::function<void(const Segment& nonces, const Work& work, std::byte* responses)>;

unsigned bits_of(const ElementType& field) {
  unsigned words = ElementType::max_words;
  while (field.modulus[words - 1] == 0) --words;
  return 64 * (words - 1) + static_cast<unsigned>(bit_length(field.modulus[words - 1]));
}

Target target_of(const ElementType& type, std::size_t size, std::endian order, int bits, Zeros zeros) {
  const unsigned width = type.size == 1 ? 8 * static_cast<unsigned>(size) : bits_of(type);
  const int most = std::min(max_bits, static_cast<int>(width));
  require(bits >= 0 && bits <= most, "grind: ", bits, " bits are not between 0 and ", most);
  const auto count = static_cast<unsigned>(bits);
  return {type, size, order, zeros == Zeros::leading ? width - count : 0, count};
}

/// About twice the nonces that a solution takes, if that neither leaves the device idle nor overshoots by
/// much.
std::size_t round_size(const Context& ctx, unsigned bits, std::size_t bytes_each) {
  const auto threads = static_cast<std::size_t>(ctx.max_threads());
  const std::size_t least = on_card(ctx) ? 1 << 14 : 64 * threads;
  const std::size_t most = on_card(ctx) ? 1 << 22 : 4096 * threads;
  const std::size_t share = (std::size_t{2} << std::min(bits, 32U)) / (on_card(ctx) ? 1 : 16);
  const std::size_t wanted = std::clamp(share, least, most);
  return std::max<std::size_t>(Queue::of(ctx).room(2 * wanted * bytes_each) / 2 / bytes_each, 1);
}

std::uint64_t search(const Context& ctx, const ElementType& nonce_type, std::endian nonce_order,
                     const Target& target, const Respond& respond) {
  const bool bytes = nonce_type.size == 1;
  const std::size_t nonce_size = bytes ? 8 : nonce_type.size;
  const std::uint64_t end = !bytes && nonce_type.size <= 8 ? nonce_type.modulus[0] : ~std::uint64_t{};
  const std::size_t round = round_size(ctx, target.bits, nonce_size + target.size);
  const Scratch nonces{ctx, round, nonce_size};
  const Scratch responses{ctx, round, target.size};
  const Segment segment{nonces.data(), nonce_size, bytes ? nonce_size : 1, nonce_type.size, nonce_type.size};

  constexpr std::uint32_t none = ~0U;
  Buffer<std::uint32_t> least{ctx, 1};
  put(ctx, std::as_bytes(std::span{&none, 1}), reinterpret_cast<std::byte*>(least.data()));
  for (std::uint64_t first = 0; first < end;) {
    const std::size_t count = std::min<std::uint64_t>(round, end - first);
    write_nonces(ctx, nonce_type, nonce_order, first, count, nonces.data());
    respond(segment, {count}, responses.data());
    find_response(ctx, target, responses.data(), count, least.data());
    if (const std::uint32_t found = download(ctx, least)[0]; found != none) return first + found;
    first += count;
  }
  fail(ErrorCode::invalid_argument, "grind: none of the ", end, " nonces gives ", target.bits, " zero bits");
}

Scratch resident_copy(const Context& ctx, const Bytes& bytes) {
  Scratch copy{ctx, bytes.count, bytes.width};
  copy_bytes(ctx, bytes, copy.bytes());
  return copy;
}

}  // namespace

std::uint64_t grind(const Context& ctx, const AnyPermutation& permutation, const Bytes& state,
                    const PermutationPuzzle& puzzle) {
  const Call call{ctx, "grind"};
  require_usable(ctx, call, permutation.device, "the permutation");
  const int width = permutation.width;
  require(std::cmp_equal(state.count, width), "grind: a state has ", width, " elements, not ", state.count);
  for (const int index : {puzzle.nonce_index, puzzle.response_index}) {
    require(index >= 0 && index < width, "grind: index ", index, " does not lie within a state of ", width);
  }
  const unsigned unit = permutation.field.size;
  const Target target = target_of(permutation.field, unit, std::endian::little, puzzle.bits, puzzle.zeros);

  const Scratch start = resident_copy(ctx, state);
  const auto before = static_cast<std::size_t>(puzzle.nonce_index);
  const Segment head{start.data(), 0, before, unit, unit};
  const Segment tail{start.data() + (before + 1) * unit, 0, state.count - before - 1, unit, unit};
  SpongeJob job = permutation_job(width, puzzle.response_index, 1);
  return search(ctx, permutation.field, std::endian::little, target,
                [&](const Segment& nonces, const Work& work, std::byte* responses) {
                  job.work = work;
                  job.output = {responses, unit, unit};
                  run_job(ctx, permutation, {head, nonces, tail}, job);
                });
}

std::uint64_t grind(const Context& ctx, const AnyHasher& hasher, const Bytes& challenge,
                    const BytePuzzle& puzzle) {
  const Call call{ctx, "grind"};
  const HasherTraits& traits = hasher.traits;
  require(traits.permutation == nullptr, "grind: a sponge grinds through its permutation");
  require_usable(ctx, call, traits.device, "the hasher");
  hasher.check_length(Purpose::children, challenge.count + std::max(traits.input.size, 8U));
  const Target target = target_of({}, traits.digest_size, puzzle.digest_order, puzzle.bits, puzzle.zeros);

  const Scratch start = resident_copy(ctx, challenge);
  const Segment head{start.data(), 0, challenge.count, 1};
  return search(ctx, traits.input, puzzle.nonce_order, target,
                [&](const Segment& nonces, const Work& work, std::byte* responses) {
                  hasher.run(ctx, Purpose::message, {{head, nonces}, work, {responses, target.size, 1}});
                });
}

}  // namespace verglas::detail

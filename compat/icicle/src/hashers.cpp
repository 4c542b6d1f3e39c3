#include "hashers.hpp"

#include <cstring>
#include <limits>

#include "functions.hpp"

namespace verglas::icicle {
namespace {

/// Never destroyed, since the CUDA runtime may be gone by then.
auto& live_hashers() {
  static auto& hashers = *new std::map<const void*, SharedHasher>;
  return hashers;
}

std::mutex live_mutex;

void hash_with(const Call& call, const Handle& hasher, std::span<const Array> batches, const Array& digests) {
  const std::vector<verglas_array> messages(batches.begin(), batches.end());
  check(verglas_hash(call.ctx(), *hasher, messages.data(), messages.size(), digests.batch(1)));
}

class Keccak final : public Hasher {
 public:
  explicit Keccak(std::size_t bytes)
      : Hasher{{&Type::named("u8"), std::numeric_limits<std::size_t>::max(), bytes, false}} {}

  void hash(const Call& call, Absorb /*mode*/, std::span<const Array> batches,
            const Array& digests) const override {
    const std::scoped_lock lock{mutex_};
    Handle& hasher = by_card_and_length_[{call.lane().card, digests.width()}];
    if (hasher == nullptr) {
      const verglas_byte_hash_options options{sizeof options, static_cast<std::int32_t>(digests.width()), 0,
                                              0};
      const std::uint32_t algorithm = shape.longest_digest == 32 ? VERGLAS_KECCAK256 : VERGLAS_KECCAK512;
      hasher = open(verglas_byte_hasher_create, call.ctx(), shape.element->as_stored, algorithm, nullptr, 0U,
                    &options);
    }
    hash_with(call, hasher, batches, digests);
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::pair<int, std::size_t>, Handle> by_card_and_length_;
};

}  // namespace

void Hasher::check_lengths(std::size_t block, std::size_t digest) const {
  require(block <= shape.block, "the hasher takes blocks of up to ", shape.block, " elements, not ", block);
  require(digest > 0 && digest <= shape.longest_digest, "the hasher gives from 1 to ", shape.longest_digest,
          " elements, not ", digest);
}

Sponge::Sponge(const Type& field, Handle permutation, std::size_t block, std::size_t rate, Array tag)
    : Hasher{{&field, block, block, tag.data != nullptr}},
      permutation_{std::move(permutation)},
      rate_{rate},
      tag_{std::move(tag)} {}

void Sponge::hash(const Call& call, Absorb mode, std::span<const Array> batches, const Array& digests) const {
  std::unique_lock lock{mutex_};
  Handle& sponge = by_digest_length_[{mode, digests.width()}];
  if (sponge == nullptr) {
    verglas_sponge_options options{};
    options.size = sizeof options;
    options.rate = static_cast<std::int32_t>(mode == Absorb::block ? shape.block : rate_);
    options.rate_offset = options.digest_offset = tag_.data != nullptr ? 1 : 0;
    options.digest_size = static_cast<std::int32_t>(digests.width());
    options.padding = mode == Absorb::block ? VERGLAS_PAD_ZEROS : VERGLAS_PAD_NONE;
    sponge = open(verglas_sponge_hasher_create, call.ctx(), *permutation_, &options, tag_.data);
  }
  lock.unlock();
  hash_with(call, sponge, batches, digests);
}

SharedHasher keccak_hasher(int bits) {
  static const SharedHasher& narrow = *new SharedHasher{std::make_shared<Keccak>(32)};
  static const SharedHasher& wide = *new SharedHasher{std::make_shared<Keccak>(64)};
  return bits == 256 ? narrow : wide;
}

void publish(SharedHasher hasher, void* destination) {
  require(destination != nullptr, "the address for the hasher is null");
  const void* address = hasher.get();
  const std::scoped_lock lock{live_mutex};
  live_hashers().emplace(address, std::move(hasher));
  std::memcpy(destination, static_cast<const void*>(&address), sizeof address);
}

SharedHasher published(const char* field, const void* pointer, const char* argument) {
  const std::scoped_lock lock{live_mutex};
  const auto found = live_hashers().find(pointer);
  require(found != live_hashers().end(), argument, " is null or deleted");
  const Type* own = found->second->shape.element;
  require(own == &Type::named(field), argument, " is over ", own->name, ", not ", field);
  return found->second;
}

verglas_poseidon_shape checked_shape(unsigned width, unsigned alpha, std::size_t full_rounds,
                                     unsigned partial_rounds) {
  constexpr std::size_t most_rounds = 1023;
  require(alpha == 3 || alpha == 5 || alpha == 7 || alpha == 11, "alpha must be 3, 5, 7 or 11, not ", alpha);
  require(full_rounds <= most_rounds && partial_rounds <= most_rounds, "there are more than ", most_rounds,
          " rounds of one kind");
  return {static_cast<std::int32_t>(width), static_cast<std::int32_t>(alpha),
          static_cast<std::int32_t>(full_rounds), static_cast<std::int32_t>(partial_rounds)};
}

cudaError_t hash_many(const char* field, const void* hasher, const void* inputs, void* output, unsigned count,
                      unsigned input_length, unsigned output_length, const hash::SpongeConfig* config) {
  return guarded([&] {
    Call call{non_null(config, "the config").ctx};
    const SharedHasher found = published(field, hasher, "the hasher");
    const Hasher::Shape& shape = found->shape;
    found->check_lengths(input_length, output_length);
    require(!shape.whole_blocks || input_length == shape.block, "input_block_len must be the arity, ",
            shape.block, ", not ", input_length);
    if (count == 0) return;
    const Array from = call.input(*shape.element, inputs, times(count, input_length),
                                  config->are_inputs_on_device, "the input");
    const Array to = call.output(*shape.element, output, times(count, output_length),
                                 config->are_outputs_on_device, "the output");
    const Array blocks = call.to_montgomery(from).batch(count);
    const Array digests = call.scratch(*shape.element, to.length);
    found->hash(call, Absorb::block, {&blocks, 1}, digests.batch(count));
    call.to_standard(digests, to);
    call.finish(config->is_async);
  });
}

cudaError_t delete_hasher(const char* field, const void* hasher) {
  return guarded_as_unknown([&] {
    const SharedHasher last = published(field, hasher, "the hasher");
    const std::scoped_lock lock{live_mutex};
    live_hashers().erase(last.get());
  });
}

cudaError_t hash_bytes(int bits, const void* input, int length, int count, void* output,
                       const hash::SpongeConfig* config) {
  return guarded([&] {
    Call call{non_null(config, "the config").ctx};
    const SharedHasher hasher = keccak_hasher(bits);
    const Hasher::Shape& shape = hasher->shape;
    const std::size_t messages = count_of(count, "the number of messages");
    const std::size_t bytes = times(messages, count_of(length, "the length of a message"));
    if (messages == 0) return;
    const Array from =
        call.input(*shape.element, input, bytes, config->are_inputs_on_device, "the input").batch(messages);
    const Array to = call.output(*shape.element, output, messages * shape.longest_digest,
                                 config->are_outputs_on_device, "the output");
    hasher->hash(call, Absorb::block, {&from, 1}, to.batch(messages));
    call.finish(config->is_async);
  });
}

}  // namespace verglas::icicle

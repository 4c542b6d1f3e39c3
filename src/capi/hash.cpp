#include <strings.h>

#include <algorithm>
#include <mutex>

#include "capi/hashers.hpp"

using namespace verglas;
using namespace verglas::capi;
using detail::SharedPermutation;

namespace {

constexpr verglas_type byte_type = type_of<std::uint8_t>;

/// What a verglas_sponges names.
struct AnySponges {
  AnySponges(TypedHasher sponge, Buffer<std::byte> memory, const detail::Bytes& elements)
      : hasher{std::move(sponge)}, storage{std::move(memory)}, states{elements} {}

  TypedHasher hasher;
  Buffer<std::byte> storage;
  detail::Bytes states;
  detail::SpongeProgress progress;
  std::mutex mutex;
};

detail::ElementType element_type_of(verglas_type type) {
  detail::ElementType found = detail::element_type<std::uint8_t>;
  if (type != byte_type)
    with_prime_field(type, "the input", [&]<class F>() { found = detail::element_type<F>; });
  return found;
}

/// Each is a whole literal, and so ends with a null.
std::vector<std::string_view> sponge_names(verglas_type type) {
  std::vector<std::string_view> names;
  if (type != byte_type) with_prime_field(type, "the input", [&]<class F>() { names = sponge_presets<F>(); });
  return names;
}

verglas_hasher opened(detail::SharedHasher erased, verglas_type input, verglas_type digest) {
  return open_handle(Kind::hasher, input, TypedHasher{std::move(erased), input, digest});
}

Zeros zeros_of(const verglas_puzzle& puzzle) {
  return puzzle.trailing != 0 ? Zeros::trailing : Zeros::leading;
}

/// Calls work(context, sponges), one thread at a time.
template <class Work>
verglas_status on_sponges(verglas_context ctx, verglas_sponges handle, const Work& work) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Object object = object_of(handle, Kind::sponges);
    const std::scoped_lock lock{object.as<AnySponges>().mutex};
    work(context, object.as<AnySponges>());
  });
}

}  // namespace

verglas_status verglas_hash_preset(verglas_type input, uint32_t index, const char** name) {
  return returning(name, [&] {
    std::vector<std::string_view> names = sponge_names(input);
    names.insert(names.end(), byte_hash_presets.begin(), byte_hash_presets.end());
    return index < names.size() ? names[index].data() : nullptr;
  });
}

verglas_status verglas_hasher_create(verglas_context ctx, verglas_type input, const char* preset,
                                     uint32_t inputs, verglas_hasher* hasher) {
  return returning(hasher, [&] {
    const Context context = context_of(ctx);
    non_null(preset, "the preset");
    const auto is_preset = [&](const char* name) { return strcasecmp(name, preset) == 0; };
    if (input == byte_type || std::ranges::any_of(byte_hash_presets, is_preset)) {
      require(inputs == 0, "a byte hash takes messages of any length, so the inputs must be 0");
      return opened(detail::make_byte_hasher(context, element_type_of(input), preset), input, byte_type);
    }
    detail::SharedHasher erased;
    with_prime_field(input, "the input", [&]<class F>() {
      erased = Hasher<F>{context, preset, static_cast<int>(inputs)}.erased();
    });
    return opened(erased, input, input);
  });
}

verglas_status verglas_byte_hasher_create(verglas_context ctx, verglas_type input, uint32_t algorithm,
                                          const uint8_t* prefix, uint64_t prefix_bytes,
                                          const verglas_byte_hash_options* options, verglas_hasher* hasher) {
  return returning(hasher, [&] {
    using enum ByteHash;
    using enum Encoding;
    const ByteHash chosen = choice(
        algorithm, {keccak256, keccak512, sha3_256, sha3_512, sha256, blake2s, blake3, keccak_padding_free},
        "the algorithm");
    const verglas_byte_hash_options given = options_from(options);
    const auto bytes = span_of(prefix, prefix_bytes, "the prefix");
    const ByteHashOptions settings{
        given.digest_size,
        choice(given.encoding, {little_endian, big_endian, stored}, "the encoding"),
        {bytes.begin(), bytes.end()},
        given.keep_short_leaves != 0};
    return opened(detail::make_byte_hasher(context_of(ctx), element_type_of(input), chosen, settings), input,
                  byte_type);
  });
}

verglas_status verglas_sponge_hasher_create(verglas_context ctx, verglas_permutation permutation,
                                            const verglas_sponge_options* options, const void* tag,
                                            verglas_hasher* hasher) {
  return returning(hasher, [&] {
    using enum SpongePadding;
    const Object object = object_of(permutation, Kind::permutation);
    const verglas_sponge_options given = options_from(options);
    const SpongeOptions settings{
        given.rate,
        given.rate_offset,
        given.digest_size == 0 ? 1 : given.digest_size,
        given.digest_offset,
        given.add != 0 ? Absorption::add : Absorption::overwrite,
        choice(given.padding, {one_zeros, one_zeros_one, zeros, none, exact}, "the padding"),
        given.keep_short_leaves != 0};
    std::uint64_t aligned_tag[detail::ElementType::max_words]{};
    if (tag != nullptr) std::memcpy(aligned_tag, tag, described(object.type).bytes);
    return opened(detail::make_sponge(context_of(ctx), object.as<SharedPermutation>(), settings, aligned_tag),
                  object.type, object.type);
  });
}

verglas_status verglas_hasher_describe(verglas_hasher hasher, verglas_hasher_info* info) {
  return describing(info, [&] {
    const TypedHasher found = hasher_of(hasher);
    return verglas_hasher_info{0, found.input, found.digest,
                               static_cast<std::uint32_t>(found.erased->traits.digest_size)};
  });
}

verglas_status verglas_hash(verglas_context ctx, verglas_hasher hasher, const verglas_array* messages,
                            uint64_t batches, verglas_array digests) {
  return guarded([&] {
    const TypedHasher found = hasher_of(hasher);
    const Batches input{span_of(messages, batches, "the messages"), found.input, "the messages"};
    detail::hash_matrices(context_of(ctx), *found.erased, detail::Purpose::message, input.matrices(),
                          bytes_of(output(digests, "the digests"), found.digest));
  });
}

verglas_status verglas_compress(verglas_context ctx, verglas_hasher hasher, verglas_array children,
                                verglas_array parents) {
  return guarded([&] {
    const TypedHasher found = hasher_of(hasher);
    const Batches input{{&children, 1}, found.digest, "the children"};
    detail::hash_matrices(context_of(ctx), *found.erased, detail::Purpose::children, input.matrices(),
                          bytes_of(output(parents, "the parents"), found.digest));
  });
}

verglas_status verglas_hasher_permutation(verglas_hasher hasher, verglas_permutation* permutation) {
  return returning(permutation, [&] {
    const TypedHasher found = hasher_of(hasher);
    require(found.digest != byte_type, "a byte hash has no permutation of a field");
    return open_handle(Kind::permutation, found.input, found.erased->traits.permutation);
  });
}

verglas_status verglas_permutation_width(verglas_permutation permutation, uint32_t* width) {
  return returning(width,
                   [&] { return object_of(permutation, Kind::permutation).as<SharedPermutation>()->width; });
}

verglas_status verglas_permute(verglas_context ctx, verglas_permutation permutation, verglas_array input,
                               verglas_array output) {
  return guarded([&] {
    const Object object = object_of(permutation, Kind::permutation);
    const Batches from{{&input, 1}, object.type, "the input"};
    const Batches to{{&output, 1}, object.type, "the output", Access::write};
    require_type("the input", input.type, object.type);
    require_type("the output", output.type, object.type);
    detail::permute_matrix(context_of(ctx), *object.as<SharedPermutation>(), from.matrices()[0],
                           to.matrices()[0]);
  });
}

verglas_status verglas_sponges_create(verglas_context ctx, verglas_hasher hasher, uint64_t count,
                                      verglas_sponges* sponges) {
  return returning(sponges, [&] {
    const Context context = context_of(ctx);
    const TypedHasher found = hasher_of(hasher);
    require(found.digest != byte_type, "a byte hash has no sponge of a field");
    const std::size_t element = described(found.input).bytes;
    const std::size_t state = element * static_cast<std::size_t>(found.erased->traits.permutation->width);
    require(count <= SIZE_MAX / state, count, " states are more than can be addressed");
    Buffer<std::byte> storage{context, count * state};
    detail::Bytes states = storage.view();
    states.count /= element;
    states.width = states.pitch = element;
    detail::start_sponges(context, *found.erased, states);
    return open_handle(
        {Kind::sponges, found.input, std::make_shared<AnySponges>(found, std::move(storage), states)});
  });
}

verglas_status verglas_sponges_absorb(verglas_context ctx, verglas_sponges sponges, verglas_array messages) {
  return on_sponges(ctx, sponges, [&](const Context& context, AnySponges& all) {
    const Batches input{{&messages, 1}, all.hasher.input, "the messages"};
    detail::absorb(context, *all.hasher.erased, all.states, all.progress, input.matrices());
  });
}

verglas_status verglas_sponges_squeeze(verglas_context ctx, verglas_sponges sponges, verglas_array outputs) {
  return on_sponges(ctx, sponges, [&](const Context& context, AnySponges& all) {
    const Batches to{{&outputs, 1}, all.hasher.input, "the outputs", Access::write};
    require_type("the outputs", outputs.type, all.hasher.input);
    detail::squeeze(context, *all.hasher.erased, all.states, all.progress, to.matrices()[0]);
  });
}

verglas_status verglas_permutation_grind(verglas_context ctx, verglas_permutation permutation,
                                         verglas_array state, const verglas_puzzle* puzzle, uint64_t* nonce) {
  return returning(nonce, [&] {
    const Object object = object_of(permutation, Kind::permutation);
    const verglas_puzzle given = options_from(puzzle);
    return detail::grind(context_of(ctx), *object.as<SharedPermutation>(),
                         bytes_of({state, "the state"}, object.type),
                         {given.bits, zeros_of(given), given.nonce_index, given.response_index});
  });
}

verglas_status verglas_hasher_grind(verglas_context ctx, verglas_hasher hasher, verglas_array challenge,
                                    const verglas_puzzle* puzzle, uint64_t* nonce) {
  return returning(nonce, [&] {
    const TypedHasher found = hasher_of(hasher);
    require(found.digest == byte_type, "a sponge grinds through its permutation");
    const verglas_puzzle given = options_from(puzzle);
    return detail::grind(
        context_of(ctx), *found.erased, bytes_of({challenge, "the challenge"}, byte_type),
        {given.bits, zeros_of(given), given.nonce_big_endian != 0 ? std::endian::big : std::endian::little,
         given.digest_little_endian != 0 ? std::endian::little : std::endian::big});
  });
}

// Permutations, sponges and byte hashes, over many messages at once, and proofs of work.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "verglas/field/goldilocks.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/hash/detail/erased.hpp"
#include "verglas/hash/options.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas {

namespace detail {

/// E is T, or lies in memory as several of T.
template <class E, class T>
concept MadeOf = std::same_as<PrimeOf<std::remove_const_t<E>>, T>;

}  // namespace detail

/// One batch, or several in braces, each on the host or on the device and in either layout. The elements are
/// T or, read as their coefficients, of an extension of T. It owns none of them.
template <class T>
class Matrices {
 public:
  Matrices() = default;

  template <detail::MadeOf<T>... Elements>
  Matrices(const Batch<Elements>&... batches) : matrices_{detail::Matrix{batches}...} {}

  template <detail::MadeOf<T> Element>
  void push_back(const Batch<Element>& batch) {
    matrices_.emplace_back(batch);
  }

  std::span<const detail::Matrix> erased() const { return matrices_; }

 private:
  std::vector<detail::Matrix> matrices_;
};

/// A permutation of `width()` elements of a prime field, with its tables. It is immutable, and its copies
/// share them. It serves contexts on the device that it was built for, and always the CPU.
template <class F>
class Permutation {
 public:
  explicit Permutation(detail::SharedPermutation erased) : erased_{std::move(erased)} {}

  std::size_t width() const { return static_cast<std::size_t>(detail::alive(erased_).width); }
  Device device() const { return detail::alive(erased_).device; }

  /// Permutes one state on the calling thread.
  void operator()(View<F> state) const { detail::permute_on_host(detail::alive(erased_), state); }

  const detail::SharedPermutation& erased() const { return erased_; }

 private:
  detail::SharedPermutation erased_;
};

/// The map of 12 elements that Plonky2's Keccak configuration has in its transcript. It is not one to one.
inline Permutation<Goldilocks> plonky2_keccak_permutation(const Context& ctx) {
  return Permutation<Goldilocks>{detail::make_plonky2_keccak_permutation(ctx)};
}

template <class T, class Digest = T>
class Hasher;

namespace detail {

/// The named hashes over a prime field.
template <class F>
struct SpongePresets {
  static std::vector<std::string_view> names();
  /// `inputs` picks among the widths of a preset that has several; 0 picks its usual one.
  static Hasher<F> make(const Context& ctx, std::string_view name, int inputs);
};

}  // namespace detail

/// The names that Hasher<F> takes.
template <FieldOfPrimeOrder F>
std::vector<std::string_view> sponge_presets() {
  return detail::SpongePresets<F>::names();
}

/// A hash of messages of T to `digest_size()` of Digest, and a compression function of such digests:
///
///     Hasher<F>                  a sponge over a permutation of a prime field
///     Hasher<std::uint8_t>       a byte hash
///     Hasher<F, std::uint8_t>    a byte hash of field elements
///
/// It is immutable, and its copies share its tables. It serves contexts on the device that it was built for,
/// and always the CPU.
template <class T, class Digest>
class Hasher {
  static constexpr bool is_sponge = !std::same_as<Digest, std::uint8_t>;
  static_assert(!is_sponge || std::same_as<T, Digest>, "a digest is of bytes, or of the message's field");

 public:
  /// One of sponge_presets<T>(). `inputs` picks among the widths of a preset that has several.
  Hasher(const Context& ctx, std::string_view preset, int inputs = 0)
    requires is_sponge
      : Hasher{detail::SpongePresets<T>::make(ctx, preset, inputs)} {}

  /// A state starts as zeros, with `tag` in the first element that is outside the rate.
  Hasher(const Context& ctx, const Permutation<T>& permutation, const SpongeOptions& options,
         const T& tag = {})
    requires is_sponge
      : erased_{detail::make_sponge(ctx, permutation.erased(), options, &tag)} {}

  /// One of byte_hash_presets.
  Hasher(const Context& ctx, std::string_view preset)
    requires(!is_sponge)
      : erased_{detail::make_byte_hasher(ctx, detail::element_type<T>, preset)} {}

  Hasher(const Context& ctx, ByteHash algorithm, const ByteHashOptions& options = {})
    requires(!is_sponge)
      : erased_{detail::make_byte_hasher(ctx, detail::element_type<T>, algorithm, options)} {}

  std::size_t digest_size() const { return detail::alive(erased_).traits.digest_size; }
  Device device() const { return detail::alive(erased_).traits.device; }

  Permutation<T> permutation() const
    requires is_sponge
  {
    return Permutation<T>{detail::alive(erased_).traits.permutation};
  }

  /// The digest of one message on the host, on the calling thread.
  std::vector<Digest> hash(View<const T> message) const {
    return on_host(detail::Purpose::message, rows(message, 1));
  }

  /// The parent of digests that lie one after another on the host, on the calling thread.
  std::vector<Digest> compress(View<const Digest> children) const {
    return on_host(detail::Purpose::children, rows(children, 1));
  }

  const detail::SharedHasher& erased() const { return erased_; }

 private:
  std::vector<Digest> on_host(detail::Purpose purpose, const detail::Matrix& message) const {
    std::vector<Digest> digest(digest_size());
    detail::hash_matrices(erased_->host, *erased_, purpose, {&message, 1}, view(digest));
    return digest;
  }

  detail::SharedHasher erased_;
};

/// Writes the digest of each vector, one after another. With several batches, message i is their vectors i
/// end to end. Messages on the host go to a card in pieces, so they may exceed its memory.
template <class T, class Digest>
void hash(const Context& ctx, const Hasher<T, Digest>& hasher, const detail::Converted<Matrices<T>>& messages,
          detail::Converted<View<Digest>> digests) {
  detail::hash_matrices(ctx, detail::alive(hasher.erased()), detail::Purpose::message, messages.erased(),
                        digests);
}

/// Writes the parent of each vector of digests. A sponge lays them on a new state from its rate on, over its
/// capacity if need be, and permutes once with no padding. If they do not fit, or would cover a tag that is
/// not zero, it hashes them as a message. A byte hash always does.
template <class T, class Digest>
void compress(const Context& ctx, const Hasher<T, Digest>& hasher,
              const detail::Converted<Matrices<Digest>>& children, detail::Converted<View<Digest>> parents) {
  detail::hash_matrices(ctx, detail::alive(hasher.erased()), detail::Purpose::children, children.erased(),
                        parents);
}

/// Permutes each vector. The batches are the same array with the same layout, or do not overlap.
template <class F>
void permute(const Context& ctx, const Permutation<F>& permutation, detail::Converted<Batch<const F>> input,
             detail::Converted<Batch<F>> output) {
  detail::permute_matrix(ctx, detail::alive(permutation.erased()), input, output);
}

template <class F>
void permute(const Context& ctx, const Permutation<F>& permutation, detail::Converted<Batch<F>> states) {
  permute(ctx, permutation, states, states);
}

/// `count` sponges that absorb and squeeze in step, with their states on a context's device. How a message or
/// an output is cut into calls makes no difference, and the first elements squeezed are its digest.
template <class F>
class Sponges {
 public:
  Sponges(const Context& ctx, Hasher<F> hasher, std::size_t count)
      : hasher_{std::move(hasher)}, states_{ctx, state_elements(count)} {
    detail::start_sponges(ctx, *hasher_.erased(), states_.view());
  }

  /// Takes a vector for each sponge. After a squeeze, it starts again at the beginning of the rate.
  void absorb(const Context& ctx, const Matrices<F>& messages) {
    detail::absorb(ctx, detail::alive(hasher_.erased()), states_.view(), progress_, messages.erased());
  }

  /// Pads what was absorbed, and fills a vector for each sponge. Each permutation gives the rate's worth of
  /// elements from the digest's offset on, or a digest if that is longer, and no more than the state has.
  void squeeze(const Context& ctx, Batch<F> outputs) {
    detail::squeeze(ctx, detail::alive(hasher_.erased()), states_.view(), progress_, outputs);
  }

 private:
  std::size_t state_elements(std::size_t count) const {
    const std::size_t width = hasher_.permutation().width();
    detail::require(count <= SIZE_MAX / width, "Sponges: ", count, " states are more than can be addressed");
    return count * width;
  }

  Hasher<F> hasher_;
  Buffer<F> states_;
  detail::SpongeProgress progress_;
};

/// The least nonce that solves the puzzle when it is written, as an element, into `state`. It waits for the
/// device, and throws if no element does.
template <class F>
std::uint64_t grind(const Context& ctx, const Permutation<F>& permutation,
                    detail::Converted<View<const F>> state, const PermutationPuzzle& puzzle) {
  return detail::grind(ctx, detail::alive(permutation.erased()), state, puzzle);
}

/// The least nonce for which the digest of `challenge` and then the nonce solves the puzzle. The nonce is
/// eight bytes or, if T is a field, an element in the hasher's encoding. It waits for the device.
template <class T>
std::uint64_t grind(const Context& ctx, const Hasher<T, std::uint8_t>& hasher,
                    View<const std::uint8_t> challenge, const BytePuzzle& puzzle) {
  return detail::grind(ctx, detail::alive(hasher.erased()), challenge, puzzle);
}

}  // namespace verglas

// Hashing without element types. The typed classes are thin covers over this, which is compiled once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "verglas/field/traits.hpp"
#include "verglas/hash/options.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/bytes.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas::detail {

/// A byte, or an element of a prime field.
struct ElementType {
  static constexpr int max_words = 6;

  unsigned size = 1;        ///< In bytes.
  bool montgomery = false;  ///< Stored times R = 2^(8 size).
  std::uint64_t modulus[max_words]{};
  std::uint64_t one[max_words]{};  ///< As stored.
  std::uint64_t r[max_words]{};    ///< The stored form of the value that `one` spells.
  std::uint64_t inverse = 0;       ///< -1 / modulus, modulo 2^64.

  bool operator==(const ElementType&) const = default;
};

template <class F>
constexpr ElementType describe_field() {
  static_assert(F::Integer::word_count <= ElementType::max_words, "hashes take fields of up to 384 bits");
  using Integer = typename F::Integer;
  const auto stored = [](const F& element) {
    if constexpr (SmallField<F>) {
      return Integer{element.stored()};
    } else {
      return element.montgomery();
    }
  };
  const Integer one = stored(F::one());
  const Integer r = stored(F{one});
  ElementType type{.size = sizeof(F), .montgomery = one != Integer{1}};
  for (int i = 0; i < Integer::word_count; ++i) {
    type.modulus[i] = F::modulus().word[i];
    type.one[i] = one.word[i];
    type.r[i] = r.word[i];
  }
  type.inverse = 1;  // Each of Newton's steps doubles the bits that are right.
  for (int step = 0; step < 6; ++step) type.inverse *= 2 - type.modulus[0] * type.inverse;
  type.inverse = 0 - type.inverse;
  return type;
}

template <class T>
inline constexpr ElementType element_type = describe_field<T>();
template <>
inline constexpr ElementType element_type<std::uint8_t> = {};

/// A Batch without its element type. Its vectors are called rows here, whichever way they lie.
struct Matrix {
  Bytes elements;
  std::size_t height;
  Layout layout;

  template <class T>
  Matrix(const Batch<T>& batch) : elements{batch.elements()}, height{batch.count()}, layout{batch.layout()} {}

  /// The elements in a row.
  std::size_t length() const { return height == 0 ? 0 : elements.count / height; }
  std::size_t row_bytes() const { return length() * elements.width; }
};

class Call;
struct HashJob;
struct SpongeJob;

/// A permutation's tables and code. src/hash/permutation.hpp says how to write one.
class AnyPermutation {
 public:
  AnyPermutation(const ElementType& element, int state_width, Device home)
      : field{element}, width{state_width}, device{home} {}
  AnyPermutation(const AnyPermutation&) = delete;
  AnyPermutation& operator=(const AnyPermutation&) = delete;
  virtual ~AnyPermutation() = default;

  virtual void permute_block(void* states, std::size_t count) const = 0;
  virtual void launch(const Context& ctx, const Call& call, const SpongeJob& job) const = 0;

  const ElementType field;
  const int width;
  const Device device;
};

enum class Purpose {
  message,   ///< The elements are the hasher's input type.
  children,  ///< They are its own digests, to compress.
};

struct HasherTraits {
  ElementType input;
  ElementType digest;
  std::size_t digest_size;
  bool keep_short_leaves;
  Encoding encoding;  ///< Of a short leaf in its digest.
  Device device;
  std::shared_ptr<const AnyPermutation> permutation;  ///< Null for a byte hash.

  std::size_t digest_bytes() const { return digest_size * digest.size; }
};

class AnyHasher {
 public:
  explicit AnyHasher(HasherTraits description) : traits{std::move(description)} {}
  AnyHasher(const AnyHasher&) = delete;
  AnyHasher& operator=(const AnyHasher&) = delete;
  virtual ~AnyHasher() = default;

  /// Refuses a length, in elements, that the hash does not take.
  virtual void check_length(Purpose purpose, std::size_t length) const = 0;
  /// The job's lengths have been checked. The context is the CPU's, or is on the hasher's device.
  virtual void run(const Context& ctx, Purpose purpose, HashJob job) const = 0;

  const HasherTraits traits;
  /// For hashing on the calling thread.
  const Context host{Device{Backend::cpu}, {.max_threads = 1}};
};

using SharedPermutation = std::shared_ptr<const AnyPermutation>;
using SharedHasher = std::shared_ptr<const AnyHasher>;

/// What a handle points to. Throws if it has been moved from.
template <class T>
const T& alive(const std::shared_ptr<const T>& handle) {
  require(handle != nullptr, "the hasher, permutation or tree has been moved from");
  return *handle;
}

/// Lets tests reach with small inputs, and on the CPU, what is otherwise chosen by size and device.
struct HashOverrides {
  std::size_t piece_bytes = 0;    ///< Rows go through staging pieces of this size, wherever they lie.
  std::size_t scratch_nodes = 0;  ///< The most leaves under the discarded levels that are built at once.
};

/// Where a sponge stands between two calls.
struct SpongeProgress {
  int absorbed = 0;  ///< Elements of the rate that have been filled since the last permutation.
  int ready = 0;     ///< Elements that can be squeezed before the next one.
  bool squeezing = false;
};

/// `tag` points to one element.
SharedHasher make_sponge(const Context& ctx, const SharedPermutation& permutation,
                         const SpongeOptions& options, const void* tag);
SharedHasher make_byte_hasher(const Context& ctx, const ElementType& input, ByteHash algorithm,
                              const ByteHashOptions& options);
SharedHasher make_byte_hasher(const Context& ctx, const ElementType& input, std::string_view preset);
SharedPermutation make_plonky2_keccak_permutation(const Context& ctx);

void hash_matrices(const Context& ctx, const AnyHasher& hasher, Purpose purpose,
                   std::span<const Matrix> matrices, const Bytes& digests,
                   const HashOverrides& overrides = {});
void permute_matrix(const Context& ctx, const AnyPermutation& permutation, const Matrix& input,
                    const Matrix& output);
void permute_on_host(const AnyPermutation& permutation, const Bytes& state);

/// `states` is resident, and holds one state after another.
void start_sponges(const Context& ctx, const AnyHasher& hasher, const Bytes& states);
void absorb(const Context& ctx, const AnyHasher& hasher, const Bytes& states, SpongeProgress& progress,
            std::span<const Matrix> messages);
void squeeze(const Context& ctx, const AnyHasher& hasher, const Bytes& states, SpongeProgress& progress,
             const Matrix& output);

std::uint64_t grind(const Context& ctx, const AnyPermutation& permutation, const Bytes& state,
                    const PermutationPuzzle& puzzle);
std::uint64_t grind(const Context& ctx, const AnyHasher& hasher, const Bytes& challenge,
                    const BytePuzzle& puzzle);

}  // namespace verglas::detail

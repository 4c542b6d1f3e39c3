// What ICICLE's hasher pointers point to.
#pragma once

#include <map>
#include <mutex>
#include <span>

#include "call.hpp"

namespace verglas::icicle {

enum class Absorb {
  block,  ///< A message is filled with zeros to one block, and permuted once.
  rows    ///< A message of any length overwrites the rate, a part at a time, with no padding.
};

class Hasher {
 public:
  struct Shape {
    const Type* element;
    std::size_t block;  ///< The most elements in a block.
    std::size_t longest_digest;
    bool whole_blocks;  ///< Whether hash_many takes no shorter ones.
  };

  explicit Hasher(const Shape& limits) : shape{limits} {}
  Hasher(const Hasher&) = delete;
  Hasher& operator=(const Hasher&) = delete;
  virtual ~Hasher() = default;

  void check_lengths(std::size_t block, std::size_t digest) const;

  /// Message i is vector i of each batch, end to end, and its digest is vector i of `digests`. There is at
  /// least one. Field elements are in Montgomery form, in scratch.
  virtual void hash(const Call& call, Absorb mode, std::span<const Array> batches,
                    const Array& digests) const = 0;

  const Shape shape;
};

using SharedHasher = std::shared_ptr<const Hasher>;

/// Over one of Verglas's permutations.
class Sponge final : public Hasher {
 public:
  /// A tag, in Montgomery form on the host, takes element 0 of the state, as in ICICLE's Poseidon.
  Sponge(const Type& field, Handle permutation, std::size_t block, std::size_t rate, Array tag = {});

  void hash(const Call& call, Absorb mode, std::span<const Array> batches,
            const Array& digests) const override;

 private:
  Handle permutation_;
  std::size_t rate_;
  Array tag_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<Absorb, std::size_t>, Handle> by_digest_length_;
};

/// Its digests may be cut short.
SharedHasher keccak_hasher(int bits);

/// Stores a hasher's address through `destination`, and keeps it until delete_hasher.
void publish(SharedHasher hasher, void* destination);
/// Refuses a null or deleted pointer, and one for another field.
SharedHasher published(const char* field, const void* pointer, const char* argument);

/// For the functions in which ICICLE catches its own exceptions, and so reports a bad argument as unknown.
template <class Work>
cudaError_t guarded_as_unknown(const Work& work) noexcept {
  const cudaError_t code = guarded(work);
  return code == cudaErrorInvalidValue ? cudaErrorUnknown : code;
}

/// The shape in Verglas's terms, for one of ICICLE's exponents.
verglas_poseidon_shape checked_shape(unsigned width, unsigned alpha, std::size_t full_rounds,
                                     unsigned partial_rounds);

}  // namespace verglas::icicle

// The FRI polynomial commitment, bit for bit as in Plonky2 1.1.
//
// The library has it for E = GoldilocksExt2, with Goldilocks or std::uint8_t for Digest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "verglas/field/goldilocks.hpp"
#include "verglas/fri/challenger.hpp"
#include "verglas/fri/scheme.hpp"
#include "verglas/merkle.hpp"
#include "verglas/ntt.hpp"
#include "verglas/runtime/stages.hpp"

namespace verglas::fri {

template <class E, class Digest>
class Prover;

/// Polynomials, their low-degree extension and its Merkle tree, on one device. It is immutable, its copies
/// share the memory, and its views are valid while one of them lives.
template <class E, class Digest = PrimeOf<E>>
class Commitment {
 public:
  using F = PrimeOf<E>;

  Shape shape() const { return contents().shape; }

  /// Vector v is polynomial v, contiguous, from the constant up.
  Batch<const F> coefficients() const { return rows(contents().coefficients, shape().count); }

  /// Vector v is the N = 2^(degree_bits + rate_bits) values of polynomial v, contiguous and without salt.
  /// Element i is the value at shift * root^j, where j is i with its log2(N) bits reversed. So the first
  /// N / 2^k are those on the coset of the subgroup of that size, likewise reversed.
  Batch<const F> values() const {
    return rows(contents().matrix.view().first(shape().count * tree().leaf_count()), shape().count);
  }

  /// Leaf i is element i of each vector of values(), and then any salt.
  const MerkleTree<F, Digest>& tree() const { return contents().tree; }

  /// It waits for the device.
  std::vector<Digest> cap(const Context& ctx) const { return tree().cap(ctx); }

 private:
  friend class Prover<E, Digest>;

  struct Contents {
    std::shared_ptr<const Scheme<E, Digest>> scheme;
    Shape shape;
    Buffer<F> coefficients;
    Buffer<F> matrix;  ///< The vectors of values, and then those of salt.
    MerkleTree<F, Digest> tree;
  };

  explicit Commitment(Contents contents) : contents_{std::make_shared<Contents>(std::move(contents))} {}

  const Contents& contents() const {
    detail::require(contents_ != nullptr, "the commitment has been moved from");
    return *contents_;
  }

  std::shared_ptr<const Contents> contents_;
};

struct CommitOptions {
  /// Evaluations are in natural order, at the powers of root^(2^rate_bits), on no coset.
  Form input = Form::evaluations;
  /// Ends each leaf with elements from ChaCha20, under a new key from the operating system.
  bool salted = false;
  StageObserver stages = {};
};

template <class F>
struct ProveOptions {
  /// Stands in for the least nonce, and saves the search. It is an error if it does not prove the work.
  std::optional<F> nonce = std::nullopt;
  StageObserver stages = {};
};

/// Commits and opens, for contexts on the device that it was built for. It is immutable, and its copies share
/// the tables. It opens the commitments that it or a copy made.
template <class E, class Digest = PrimeOf<E>>
class Prover {
 public:
  using F = PrimeOf<E>;
  using Commitments = std::vector<Commitment<E, Digest>>;

  Prover(const Context& ctx, Scheme<E, Digest> scheme);

  const Scheme<E, Digest>& scheme() const;
  /// Of the scheme's root.
  const Domain<F>& domain() const { return domain_; }

  /// Each vector is a polynomial, in either layout, on the host or on the device. There is at least one. With
  /// the batch on the device, the call is stream-ordered and does not wait.
  Commitment<E, Digest> commit(const Context& ctx, Batch<const F> polynomials,
                               const CommitOptions& options = {}) const;

  /// It waits for the device, once.
  OpenedValues<E> evaluate(const Context& ctx, const Commitments& commitments,
                           const std::vector<Opening<E>>& openings) const;

  /// Observes the values, which `evaluate` gave, and proves them: Plonky2's `observe_openings` and
  /// `prove_openings`. The challenger must have observed every cap, and have given or observed the points.
  /// It waits for the device. After an error, the challenger is as it was.
  Proof<E, Digest> prove(const Context& ctx, const Commitments& commitments,
                         const std::vector<Opening<E>>& openings, const OpenedValues<E>& values,
                         Challenger<F>& challenger, const ProveOptions<F>& options = {}) const;

 private:
  void accept(const Commitments& commitments, const std::vector<Opening<E>>& openings) const;

  std::shared_ptr<const Scheme<E, Digest>> scheme_;
  Domain<F> domain_;
};

/// Checks openings of commitments of the given shapes, on the calling thread.
template <class E, class Digest = PrimeOf<E>>
class Verifier {
 public:
  using F = PrimeOf<E>;

  Verifier(Scheme<E, Digest> scheme, std::vector<Shape> shapes);

  /// The challenger must stand as the prover's did before `prove`, and if all is right, ends as that did.
  /// Caps, values or a proof of the wrong shape give false. Only openings that `prove` refuses are an error.
  [[nodiscard]] bool verify(const std::vector<std::vector<Digest>>& caps,
                            const std::vector<Opening<E>>& openings, const OpenedValues<E>& values,
                            const Proof<E, Digest>& proof, Challenger<F>& challenger) const;

 private:
  Scheme<E, Digest> scheme_;
  std::vector<Shape> shapes_;
  std::vector<MerkleVerifier<F, Digest>> trees_;  ///< Those of the commitments, and then those of the folds.
};

/// Plonky2's root, shift and hash: that of PoseidonGoldilocksConfig, or if Digest is std::uint8_t, that of
/// KeccakGoldilocksConfig.
template <class Digest = Goldilocks>
Scheme<GoldilocksExt2, Digest> plonky2_scheme(const Context& ctx, const Parameters& parameters);

/// The challenger of the same configuration, which has observed nothing.
template <class Digest = Goldilocks>
Challenger<Goldilocks> plonky2_challenger(const Context& ctx);

}  // namespace verglas::fri

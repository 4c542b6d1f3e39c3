// Groth16 proofs (Groth, 2016) from snarkjs's keys, on a curve C such as bn254::Curve.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "verglas/msm.hpp"
#include "verglas/pairing.hpp"
#include "verglas/runtime/stages.hpp"

namespace verglas {

namespace detail {
template <class C>
struct ProvingKey;
}

namespace groth16 {

template <class C>
struct Proof {
  Affine<typename C::G1> a;
  Affine<typename C::G2> b;
  Affine<typename C::G1> c;
};

template <class C>
struct ProofWithInputs {
  Proof<C> proof;
  std::vector<typename C::Fr>
      public_inputs;  ///< The witness from index 1 on: circom's outputs, then its inputs.
};

template <class C>
struct VerificationKey {
  Affine<typename C::G1> alpha;
  Affine<typename C::G2> beta;
  Affine<typename C::G2> gamma;
  Affine<typename C::G2> delta;
  std::vector<Affine<typename C::G1>> ic;  ///< One for the constant 1, and one for each public input.
};

/// Checks proofs on the calling thread. It is immutable.
template <class C>
class Verifier {
 public:
  /// Throws if a point is outside its group, or if alpha, beta, gamma or delta is infinity.
  explicit Verifier(VerificationKey<C> key);

  const VerificationKey<C>& key() const { return key_; }

  /// Throws, with the cause, for the wrong number of inputs, an input that is not stored below r, or a point
  /// outside its group.
  [[nodiscard]] bool verify(std::span<const typename C::Fr> public_inputs, const Proof<C>& proof) const;

 private:
  VerificationKey<C> key_;
  Gt<C> alpha_beta_;
  PreparedG2<C> gamma_;
  PreparedG2<C> delta_;
};

struct KeyInfo {
  const char* curve;    ///< Its name, such as "bn254".
  std::size_t signals;  ///< The length of a witness, which starts with the constant 1.
  std::size_t public_inputs;
  std::size_t domain_size;
};

/// Checks a .zkey file's header and the lengths of its sections, and reads no more.
KeyInfo describe_zkey(const std::filesystem::path& file);

/// The values of a .wtns file, each below r.
template <class C>
std::vector<typename C::Fr::Integer> load_witness(const std::filesystem::path& file);

/// The same from a file's contents, at any alignment.
template <class C>
std::vector<typename C::Fr::Integer> read_witness(std::span<const std::byte> bytes);

struct ProverOptions {
  /// The most that the key's points and their multiples may take. The points are always kept, so 0 means no
  /// precomputation, which suits a few proofs. The default is half of what a card has free, and 0 on the CPU.
  std::optional<std::size_t> max_bytes = std::nullopt;
  /// Checks that every point lies in its group. Without it, a wrong point gives proofs that do not verify.
  bool validate = true;
  /// Is told now and then, on the calling thread, the share of the key that is loaded. The last is 1.
  std::function<void(double)> progress = {};
};

struct ProveOptions {
  /// Verifies the proof, so that a witness that fails the circuit, or a fault in the hardware, is
  /// ErrorCode::unsatisfied and not a bad proof.
  bool verify = true;
  /// With an observer, the stages run one after another and do not overlap.
  StageObserver stages = {};
};

/// A proving key on a device. It is immutable, its copies share the memory, and any thread or context on its
/// device may use it.
template <class C>
class Prover {
 public:
  /// Maps a .zkey file, and waits until the key is ready. It checks the file's structure before it allocates.
  /// It does not check the ceremony's contributions.
  Prover(const Context& ctx, const std::filesystem::path& zkey, const ProverOptions& options = {});
  /// The same from a file's contents, on the host and at any alignment.
  Prover(const Context& ctx, std::span<const std::byte> zkey, const ProverOptions& options = {});

  KeyInfo info() const;
  const Verifier<C>& verifier() const;
  Device device() const;
  /// What the points and their multiples take on the device. It is 0 for a key that a card had no room for,
  /// which stays on the host and goes to the card in pieces for each proof.
  std::size_t memory_bytes() const;

  /// `witness` is every signal, as elements or as plain integers, on the host or on the device. The blinding
  /// comes from the operating system. It waits for the device, and its time depends on the witness.
  ProofWithInputs<C> prove(const Context& ctx, const Scalars<typename C::Fr>& witness,
                           const ProveOptions& options = {}) const;

 private:
  const detail::ProvingKey<C>& key() const;

  std::shared_ptr<const detail::ProvingKey<C>> key_;
};

}  // namespace groth16
}  // namespace verglas

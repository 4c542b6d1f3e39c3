// The prover of Plonky2 1.1, over Goldilocks and its quadratic extension. Circuits are built, and witnesses
// generated, by that crate; verglas-plonky2 hands them over.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "verglas/field/goldilocks.hpp"
#include "verglas/fri/scheme.hpp"
#include "verglas/runtime/stages.hpp"

namespace verglas {

namespace detail {
class Plonky2Engine;
}

namespace plonky2 {

/// Each with its parameters, under the names that Plonky2 gives them.
enum class GateKind {
  noop,
  arithmetic,            ///< num_ops
  arithmetic_extension,  ///< num_ops
  mul_extension,         ///< num_ops
  base_sum,              ///< num_limbs, B
  constant,              ///< num_consts
  coset_interpolation,   ///< subgroup_bits, degree
  exponentiation,        ///< num_power_bits
  lookup,
  lookup_table,
  poseidon,
  poseidon_mds,
  public_input,
  random_access,       ///< bits, num_copies, num_extra_constants
  reducing,            ///< num_coeffs
  reducing_extension,  ///< num_coeffs
  custom,              ///< num_constraints, num_wires, num_constants
};

/// Rows on the host, laid out as in Plonky2's EvaluationVarsBaseBatch: item j of row i is at j count + i.
struct Rows {
  std::size_t count = 0;
  std::span<const Goldilocks> constants;  ///< The gate's own, without the selectors.
  std::span<const Goldilocks> wires;
  std::array<Goldilocks, 4> public_inputs_hash{};
};

struct Gate {
  GateKind kind = GateKind::noop;
  std::array<std::uint32_t, 3> parameters{};
  /// The index of its selector polynomial. From one gate to the next it stays, or rises by one.
  std::size_t selector = 0;
  std::string name = {};  ///< For messages.
  /// For a custom gate: writes its unfiltered constraints, in the layout of the rows. Several threads call it
  /// at once.
  std::function<void(const Rows&, std::span<Goldilocks> constraints)> evaluate = {};
};

/// A lookup table, and its rows as in Plonky2's LookupWire.
struct Table {
  std::vector<std::array<std::uint16_t, 2>> entries;  ///< An input and an output each.
  std::size_t last_lookup_row = 0;
  std::size_t last_table_row = 0;
  std::size_t first_table_row = 0;
};

/// PoseidonGoldilocksConfig and KeccakGoldilocksConfig.
enum class Hash { poseidon, keccak };

/// CommonCircuitData, and a little of ProverOnlyCircuitData. The defaults are `standard_recursion_config`.
struct Circuit {
  Hash hash = Hash::poseidon;
  bool zero_knowledge = false;
  fri::Parameters fri = {};
  std::vector<Goldilocks> reduction_strategy =
      {};  ///< FriReductionStrategy::serialize(), for the transcript.
  std::size_t wire_count = 135;
  std::size_t routed_wire_count = 80;
  std::size_t challenge_count = 2;
  std::size_t quotient_degree_factor = 8;
  std::size_t public_input_count = 0;
  std::vector<Gate> gates = {};
  std::vector<Table> tables = {};
  std::vector<Goldilocks> coset_shifts = {};  ///< `k_is`: one for each routed wire.
  /// These two are as Plonky2 serialises them: 32 bytes a digest with Poseidon, and 25 with Keccak.
  std::vector<std::uint8_t> constants_sigmas_cap = {};
  std::vector<std::uint8_t> digest = {};
};

struct ProveOptions {
  /// The proof-of-work witness, which must be valid. By default it is the least.
  std::optional<Goldilocks> nonce = std::nullopt;
  /// The names are those of Plonky2's TimingTree.
  StageObserver stages = {};
};

/// A circuit on a device. It is immutable, its copies share the memory, and any thread or context on its
/// device may use it.
class Prover {
 public:
  /// `constants_sigmas` has the coefficients of the selectors, the constants and the sigmas, one polynomial
  /// after another. It commits to them, and waits to check the cap.
  Prover(const Context& ctx, Circuit circuit, View<const Goldilocks> constants_sigmas);

  /// What ProofWithPublicInputs::to_bytes would give. The witness is on the host or on the device, with wire
  /// w of row r at w 2^degree_bits + r, and includes the lookups' multiplicities and padding. One that fails
  /// a gate, a copy constraint or a lookup is ErrorCode::unsatisfied. It waits for the device.
  std::vector<std::uint8_t> prove(const Context& ctx, View<const Goldilocks> witness,
                                  std::span<const Goldilocks> public_inputs,
                                  const ProveOptions& options = {}) const;

 private:
  std::shared_ptr<const detail::Plonky2Engine> engine_;
};

/// A gate's unfiltered constraints, in the layout of the rows, from the very code that the prover runs on the
/// context's device. It is for checks, on a few rows.
std::vector<Goldilocks> evaluate_gate(const Context& ctx, const Gate& gate, const Rows& rows);

}  // namespace plonky2
}  // namespace verglas

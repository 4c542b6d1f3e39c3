// The prover's algebra: all that does not depend on the hash.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "plonky2/layout.hpp"
#include "verglas/ntt.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

/// A circuit's tables on a device.
struct PlonkCircuit {
  using F = Goldilocks;

  /// `domain` is that of the commitments, whose coset `shift` is.
  PlonkCircuit(const Context& ctx, plonky2::Circuit described, CircuitLayout checked,
               const Domain<F>& committed_domain, F coset_shift, Batch<const F> constants_sigmas);

  plonky2::Circuit circuit;
  CircuitLayout layout;
  Domain<F> domain;
  F shift;
  Buffer<F> round_constants;
  Buffer<F> coset_shifts;
  /// These two are on the rows.
  Buffer<F> preprocessed;
  Buffer<F> subgroup;
  /// These three are on the quotient's coset, in bit-reversed order.
  Buffer<F> points;
  Buffer<F> first_lagrange;
  Buffer<F> inverse_vanishing;
};

Buffer<Goldilocks> poseidon_round_constants(const Context& ctx);

/// One proof's work. Its steps come in the order of their declarations.
class PlonkProof {
 public:
  using F = Goldilocks;

  /// The wires are resident and contiguous, and must last until `running_polynomials` has returned.
  PlonkProof(const Context& ctx, const PlonkCircuit& circuit, View<const F> wires,
             const std::array<F, 4>& public_inputs_hash, const StageObserver& stages);

  /// Throws ErrorCode::unsatisfied, with the row and the gate. It waits for the device.
  void check_gates() const;

  /// How many challenges the next step takes.
  std::size_t challenge_count() const;

  /// The values of the third commitment's polynomials. Throws ErrorCode::unsatisfied if a copy constraint or
  /// a lookup fails, and so waits for the device.
  Buffer<F> running_polynomials(std::vector<F> challenges);

  /// The coefficients of each alpha's quotient, from the values of the first three commitments.
  Buffer<F> quotients(const std::array<Batch<const F>, 3>& committed, std::span<const F> alphas) const;

 private:
  /// Where a family of terms finds the columns beside the wires and the constants.
  struct Columns {
    const F* preprocessed;
    const F* running;
    const F* x;
    std::size_t pitch;
  };

  class Sums;

  terms::Job job_on(std::size_t rows, const F* wires, const Columns& columns) const;
  terms::Permutation permutation(std::size_t challenge, const Columns& columns, const F* next_z) const;
  terms::LookupLayout lookup_layout(std::size_t challenge) const;
  terms::Lookups lookups(std::size_t challenge, const Columns& columns, const F* next_value,
                         const F* next_sum) const;
  void add_gates(const Sums& sums, const Columns& columns, std::size_t first_term) const;
  void write_lookups(View<F> running);
  void check_lookups(View<const F> running) const;

  const Context& ctx_;
  Call call_;
  const PlonkCircuit& circuit_;
  const CircuitLayout& layout_;
  View<const F> wires_;
  std::array<F, 4> public_inputs_hash_;
  const StageObserver& stages_;
  std::vector<F> challenges_;
  Buffer<F> table_values_;  ///< Each table's, for one challenge after another.
};

}  // namespace verglas::detail

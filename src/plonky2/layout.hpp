// What follows from a circuit's description: how many polynomials and terms it has, and where each lies.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "plonky2/terms.hpp"
#include "verglas/plonky2.hpp"

namespace verglas::detail {

struct GateLayout {
  /// Refuses parameters that make no gate. `round_constants` are Poseidon's, on the device.
  GateLayout(const plonky2::Gate& gate, const Goldilocks* round_constants);

  std::size_t wires = 0;
  std::size_t constants = 0;
  std::size_t constraints = 0;
  std::optional<terms::Family> kernel;  ///< None for a custom gate, or one with no constraints.
};

struct CircuitLayout {
  /// Refuses a circuit that is inconsistent, or that the prover does not support.
  CircuitLayout(const plonky2::Circuit& circuit, std::size_t constants_sigmas_size);

  std::size_t rows = 0;
  int quotient_bits = 0;  ///< The quotient is evaluated at 2^quotient_bits times as many points.

  /// The preprocessed polynomials: the gates' selectors, the lookups', the gates' constants, and the sigmas.
  std::size_t selectors = 0;
  std::size_t first_gate_constant = 0;
  std::size_t first_sigma = 0;
  std::vector<terms::Filter> filters;  ///< Each gate's, but for its selector's column.

  /// The third commitment: each challenge's Z, then each one's partial products, then each one's lookups.
  std::size_t challenges = 0;
  std::size_t partial_products = 0;
  std::size_t lookup_polynomials = 0;
  terms::LookupLayout lookups{};  ///< Without its challenges.

  std::size_t first_partial_product(std::size_t challenge) const {
    return challenges + challenge * partial_products;
  }
  std::size_t first_lookup(std::size_t challenge) const {
    return first_partial_product(challenges) + challenge * lookup_polynomials;
  }
  std::size_t running_polynomials() const { return first_lookup(challenges); }

  /// The terms: each challenge's start of Z, then each one's steps, then each one's lookups, then the gates'.
  std::size_t lookup_terms = 0;
  std::size_t gate_terms = 0;

  std::size_t first_step_term(std::size_t challenge) const {
    return challenges + challenge * (partial_products + 1);
  }
  std::size_t first_lookup_term(std::size_t challenge) const {
    return first_step_term(challenges) + challenge * lookup_terms;
  }
  std::size_t first_gate_term() const { return first_lookup_term(challenges); }

 private:
  void add_gates(const plonky2::Circuit& circuit);
  void add_tables(const plonky2::Circuit& circuit);
};

}  // namespace verglas::detail

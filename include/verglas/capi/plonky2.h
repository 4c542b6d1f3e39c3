/* The prover of Plonky2 1.1, over Goldilocks and its quadratic extension. verglas/plonky2.hpp explains it.
 *
 * A uint64_t element is a plain Goldilocks word. Those given may be p or above; those returned never are. */
#ifndef VERGLAS_CAPI_PLONKY2_H
#define VERGLAS_CAPI_PLONKY2_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef verglas_handle verglas_plonky2_prover;

/** The kinds of gate, each with its parameters under the names that Plonky2 gives them. */
enum {
  VERGLAS_PLONKY2_NOOP = 0,
  VERGLAS_PLONKY2_ARITHMETIC = 1,           /**< num_ops */
  VERGLAS_PLONKY2_ARITHMETIC_EXTENSION = 2, /**< num_ops */
  VERGLAS_PLONKY2_MUL_EXTENSION = 3,        /**< num_ops */
  VERGLAS_PLONKY2_BASE_SUM = 4,             /**< num_limbs, B */
  VERGLAS_PLONKY2_CONSTANT = 5,             /**< num_consts */
  VERGLAS_PLONKY2_COSET_INTERPOLATION = 6,  /**< subgroup_bits, degree */
  VERGLAS_PLONKY2_EXPONENTIATION = 7,       /**< num_power_bits */
  VERGLAS_PLONKY2_LOOKUP = 8,
  VERGLAS_PLONKY2_LOOKUP_TABLE = 9,
  VERGLAS_PLONKY2_POSEIDON = 10,
  VERGLAS_PLONKY2_POSEIDON_MDS = 11,
  VERGLAS_PLONKY2_PUBLIC_INPUT = 12,
  VERGLAS_PLONKY2_RANDOM_ACCESS = 13,      /**< bits, num_copies, num_extra_constants */
  VERGLAS_PLONKY2_REDUCING = 14,           /**< num_coeffs */
  VERGLAS_PLONKY2_REDUCING_EXTENSION = 15, /**< num_coeffs */
  VERGLAS_PLONKY2_CUSTOM = 16              /**< num_constraints, num_wires, num_constants */
};

/** Rows on the host, laid out as in Plonky2's EvaluationVarsBaseBatch: item j of row i is at j count + i. */
typedef struct verglas_plonky2_rows {
  uint64_t count;
  uint32_t constant_count;
  uint32_t wire_count;
  const uint64_t* constants; /**< The gate's own, without the selectors. */
  const uint64_t* wires;
  uint64_t public_inputs_hash[4];
} verglas_plonky2_rows;

/** Writes a gate's unfiltered constraints, in the layout of the rows, and returns 0. Anything else fails the
 * proof. Several threads call it at once, during calls on the prover. */
typedef int32_t (*verglas_plonky2_evaluator)(void* user, const verglas_plonky2_rows* rows,
                                             uint64_t* constraints);

typedef struct verglas_plonky2_gate {
  uint32_t kind;
  uint32_t parameters[3];
  uint32_t selector;                  /**< The index of its selector polynomial. */
  const char* name;                   /**< For messages; it may be null. */
  verglas_plonky2_evaluator evaluate; /**< For a custom gate. */
  void* user;
} verglas_plonky2_gate;

/** A lookup table, and its rows as in Plonky2's LookupWire. */
typedef struct verglas_plonky2_table {
  const uint16_t* entries; /**< An input and an output for each. */
  uint64_t entry_count;
  uint64_t last_lookup_row;
  uint64_t last_table_row;
  uint64_t first_table_row;
} verglas_plonky2_table;

enum { VERGLAS_PLONKY2_POSEIDON_CONFIG = 0, VERGLAS_PLONKY2_KECCAK_CONFIG = 1 };

/** Everything is copied, but for what the gates' `user` points to. */
typedef struct verglas_plonky2_circuit {
  uint32_t size;
  uint32_t hash;
  uint32_t zero_knowledge;
  uint32_t degree_bits;
  uint32_t wire_count;
  uint32_t routed_wire_count;
  uint32_t challenge_count;
  uint32_t quotient_degree_factor;
  uint32_t rate_bits;
  uint32_t cap_height;
  uint32_t proof_of_work_bits;
  uint32_t query_count;
  const uint32_t* arity_bits; /**< FriParams::reduction_arity_bits. */
  uint64_t fold_count;
  const uint64_t* reduction_strategy; /**< FriReductionStrategy::serialize(), for the transcript. */
  uint64_t reduction_strategy_length;
  const verglas_plonky2_gate* gates; /**< In the order of CommonCircuitData::gates. */
  uint64_t gate_count;
  const verglas_plonky2_table* tables;
  uint64_t table_count;
  uint64_t public_input_count;
  const uint64_t* coset_shifts; /**< CommonCircuitData::k_is: one for each routed wire. */
  /** "goldilocks": the coefficients of the selectors, the constants and the sigmas, 2^degree_bits for each,
   * one polynomial after another. */
  verglas_array constants_sigmas;
  /** As Plonky2 serialises them: 32 bytes a digest with Poseidon, and 25 with Keccak. */
  const uint8_t* constants_sigmas_cap;
  const uint8_t* circuit_digest;
} verglas_plonky2_circuit;

/** Commits to the constants and sigmas on the context's device, and checks the cap. It waits for that. */
verglas_status verglas_plonky2_prover_create(verglas_context ctx, const verglas_plonky2_circuit* circuit,
                                             verglas_plonky2_prover* prover);

/** Is called on the calling thread with a stage's name as it begins, and with null as the innermost ends,
 * also when the proof fails. The names are those of Plonky2's TimingTree. The prover waits for the device
 * before each call. */
typedef void (*verglas_stage_observer)(void* user, const char* name);

typedef struct verglas_plonky2_options {
  uint32_t size;
  uint32_t has_nonce; /**< Otherwise the proof-of-work witness is the least. */
  uint64_t nonce;
  verglas_stage_observer on_stage; /**< It may be null. */
  void* user;
} verglas_plonky2_options;

/** `witness` is "goldilocks", on the host or the device: wire w of row r at w 2^degree_bits + r. It includes
 * the lookups' multiplicities and padding.
 *
 * `proof` becomes the "u8" that ProofWithPublicInputs::to_bytes would give, on the host at `data`. The caller
 * closes its owner. A witness that fails a gate, a copy constraint or a lookup is VERGLAS_UNSATISFIED. */
verglas_status verglas_plonky2_prove(verglas_context ctx, verglas_plonky2_prover prover,
                                     verglas_array witness, const uint64_t* public_inputs,
                                     uint64_t public_input_count, const verglas_plonky2_options* options,
                                     verglas_array* proof);

/** Runs the prover's kernel for one gate on the context's device, and writes the gate's `constraint_count`
 * unfiltered constraints for each row, in the layout of the rows. It is for checks, on a few rows. */
verglas_status verglas_plonky2_evaluate_gate(verglas_context ctx, const verglas_plonky2_gate* gate,
                                             const verglas_plonky2_rows* rows, uint64_t* constraints,
                                             uint32_t constraint_count);

#ifdef __cplusplus
}
#endif

#endif

// Generated from the C headers by tests/headers.rs.

use core::ffi::{c_char, c_void};

// verglas/capi/core.h

#[repr(C)]
pub struct verglas_failure([u8; 0]);
pub type verglas_status = *mut verglas_failure;

pub const VERGLAS_OK: u32 = 0;
pub const VERGLAS_INVALID_ARGUMENT: u32 = 1;
pub const VERGLAS_OUT_OF_MEMORY: u32 = 2;
pub const VERGLAS_DEVICE_UNAVAILABLE: u32 = 3;
pub const VERGLAS_DEVICE_FAILURE: u32 = 4;
pub const VERGLAS_SYSTEM_FAILURE: u32 = 5;
pub const VERGLAS_UNSATISFIED: u32 = 6;

pub type verglas_handle = u64;

pub type verglas_context = verglas_handle;

pub type verglas_buffer = verglas_handle;

pub type verglas_type = u32;

pub const VERGLAS_KIND_BYTE: u32 = 0;
pub const VERGLAS_KIND_INDEX: u32 = 1;
pub const VERGLAS_KIND_FIELD: u32 = 2;
pub const VERGLAS_KIND_AFFINE: u32 = 3;
pub const VERGLAS_KIND_JACOBIAN: u32 = 4;
pub const VERGLAS_KIND_XYZZ: u32 = 5;
pub const VERGLAS_KIND_HOMOGENEOUS: u32 = 6;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_type_info {
    pub size: u32,
    pub kind: u32,
    pub name: *const c_char,
    pub bytes: u32,
    pub alignment: u32,
    pub word_bytes: u32,
    pub montgomery: u32,
    pub plain: u32,
    pub degree: u32,
    pub two_adicity: u32,
    pub scalar: verglas_type,
    pub modulus: *const c_void,
    pub generator: *const c_void,
}

pub const VERGLAS_ROWS: u32 = 0;
pub const VERGLAS_COLUMNS: u32 = 1;
pub const VERGLAS_REPEATED: u32 = 2;

pub const VERGLAS_HOST: u32 = 0;
pub const VERGLAS_DEVICE: u32 = 1;
pub const VERGLAS_PINNED: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_array {
    pub data: *mut c_void,
    pub owner: verglas_buffer,
    pub offset: u64,
    pub length: u64,
    pub stride: u64,
    pub vectors: u64,
    pub r#type: verglas_type,
    pub layout: u32,
    pub memory: u32,
    pub card: i32,
}

unsafe extern "C" {
    pub fn verglas_version() -> *const c_char;
    pub fn verglas_status_code(status: verglas_status) -> i32;
    pub fn verglas_status_message(status: verglas_status) -> *const c_char;
    pub fn verglas_status_free(status: verglas_status);
    pub fn verglas_close(handle: verglas_handle) -> verglas_status;
    pub fn verglas_type_count() -> u32;
    pub fn verglas_type_named(name: *const c_char, r#type: *mut verglas_type) -> verglas_status;
    pub fn verglas_type_describe(r#type: verglas_type, info: *mut verglas_type_info) -> verglas_status;
}

// verglas/capi/curve.h

pub type verglas_bases = verglas_handle;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_bases_options {
    pub size: u32,
    pub has_max_bytes: u32,
    pub max_bytes: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_msm_options {
    pub size: u32,
    pub max_scalar_bits: i32,
}

pub type verglas_fixed_base = verglas_handle;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_fixed_base_options {
    pub size: u32,
    pub has_max_bytes: u32,
    pub max_bytes: u64,
    pub expected_scalars: u64,
}

pub const VERGLAS_CHECK_SUBGROUP: u32 = 0;
pub const VERGLAS_CHECK_CURVE: u32 = 1;

pub const VERGLAS_FLAW_NONE: u32 = 0;
pub const VERGLAS_FLAW_FLAGS: u32 = 1;
pub const VERGLAS_FLAW_COORDINATE: u32 = 2;
pub const VERGLAS_FLAW_OFF_CURVE: u32 = 3;
pub const VERGLAS_FLAW_OUTSIDE_SUBGROUP: u32 = 4;

pub const VERGLAS_POINTS_ZCASH: u32 = 0;
pub const VERGLAS_POINTS_ARKWORKS: u32 = 1;
pub const VERGLAS_POINTS_GNARK: u32 = 2;

unsafe extern "C" {
    pub fn verglas_bases_create(ctx: verglas_context, points: verglas_array, options: *const verglas_bases_options, bases: *mut verglas_bases) -> verglas_status;
    pub fn verglas_bases_memory(bases: verglas_bases, bytes: *mut u64) -> verglas_status;
    pub fn verglas_msm(ctx: verglas_context, scalars: verglas_array, points: verglas_array, sums: verglas_array, options: *const verglas_msm_options) -> verglas_status;
    pub fn verglas_points_multiply(ctx: verglas_context, scalars: verglas_array, points: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_fixed_base_create(ctx: verglas_context, group: verglas_type, base: *const c_void, options: *const verglas_fixed_base_options, table: *mut verglas_fixed_base) -> verglas_status;
    pub fn verglas_fixed_base_multiply(ctx: verglas_context, scalars: verglas_array, table: verglas_fixed_base, out: verglas_array) -> verglas_status;
    pub fn verglas_points_check(ctx: verglas_context, points: verglas_array, check: u32, flaws: verglas_array) -> verglas_status;
    pub fn verglas_points_first_flaw(ctx: verglas_context, points: verglas_array, check: u32, flaw: *mut u32, index: *mut u64) -> verglas_status;
    pub fn verglas_points_compressed_size(group: verglas_type, encoding: u32, bytes: *mut u64) -> verglas_status;
    pub fn verglas_points_compress(ctx: verglas_context, points: verglas_array, encoding: u32, bytes: verglas_array) -> verglas_status;
    pub fn verglas_points_decompress(ctx: verglas_context, bytes: verglas_array, encoding: u32, check: u32, points: verglas_array) -> verglas_status;
}

// verglas/capi/ethereum.h

pub const VERGLAS_BYTES_PER_ELEMENT: u32 = 32;
pub const VERGLAS_BYTES_PER_POINT: u32 = 48;
pub const VERGLAS_BYTES_PER_CELL: u32 = 2048;
pub const VERGLAS_BYTES_PER_BLOB: u32 = 131072;
pub const VERGLAS_CELLS_PER_BLOB: u32 = 128;

pub type verglas_ethereum_setup = verglas_handle;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_ethereum_options {
    pub size: u32,
    pub skip_cell_proofs: u32,
    pub has_max_bytes: u64,
    pub max_bytes: u64,
}

unsafe extern "C" {
    pub fn verglas_ethereum_setup_load(ctx: verglas_context, path: *const c_char, options: *const verglas_ethereum_options, setup: *mut verglas_ethereum_setup) -> verglas_status;
    pub fn verglas_ethereum_setup_parse(ctx: verglas_context, text: verglas_array, options: *const verglas_ethereum_options, setup: *mut verglas_ethereum_setup) -> verglas_status;
    pub fn verglas_blob_to_kzg_commitment(ctx: verglas_context, setup: verglas_ethereum_setup, blobs: verglas_array, commitments: verglas_array) -> verglas_status;
    pub fn verglas_compute_kzg_proof(ctx: verglas_context, setup: verglas_ethereum_setup, blobs: verglas_array, zs: verglas_array, proofs: verglas_array, ys: verglas_array) -> verglas_status;
    pub fn verglas_compute_blob_kzg_proof(ctx: verglas_context, setup: verglas_ethereum_setup, blobs: verglas_array, commitments: verglas_array, proofs: verglas_array) -> verglas_status;
    pub fn verglas_verify_kzg_proof(setup: verglas_ethereum_setup, commitment: verglas_array, z: verglas_array, y: verglas_array, proof: verglas_array, valid: *mut u32) -> verglas_status;
    pub fn verglas_verify_blob_kzg_proof_batch(ctx: verglas_context, setup: verglas_ethereum_setup, blobs: verglas_array, commitments: verglas_array, proofs: verglas_array, valid: *mut u32) -> verglas_status;
    pub fn verglas_compute_cells(ctx: verglas_context, setup: verglas_ethereum_setup, blobs: verglas_array, cells: verglas_array) -> verglas_status;
    pub fn verglas_compute_cells_and_kzg_proofs(ctx: verglas_context, setup: verglas_ethereum_setup, blobs: verglas_array, cells: verglas_array, proofs: verglas_array) -> verglas_status;
    pub fn verglas_recover_cells_and_kzg_proofs(ctx: verglas_context, setup: verglas_ethereum_setup, cell_indices: verglas_array, known_cells: verglas_array, cells: verglas_array, proofs: verglas_array) -> verglas_status;
    pub fn verglas_verify_cell_kzg_proof_batch(ctx: verglas_context, setup: verglas_ethereum_setup, commitments: verglas_array, cell_indices: verglas_array, cells: verglas_array, proofs: verglas_array, valid: *mut u32) -> verglas_status;
}

// verglas/capi/groth16.h

pub type verglas_groth16_prover = verglas_handle;

pub type verglas_groth16_verifier = verglas_handle;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_groth16_info {
    pub size: u32,
    pub curve: verglas_type,
    pub signals: u64,
    pub public_inputs: u64,
    pub domain_size: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_groth16_options {
    pub size: u32,
    pub skip_validation: u32,
    pub has_max_bytes: u64,
    pub max_bytes: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_groth16_prove_options {
    pub size: u32,
    pub skip_verification: u32,
}

unsafe extern "C" {
    pub fn verglas_zkey_describe(path: *const c_char, info: *mut verglas_groth16_info) -> verglas_status;
    pub fn verglas_groth16_prover_load(ctx: verglas_context, path: *const c_char, curve: verglas_type, options: *const verglas_groth16_options, prover: *mut verglas_groth16_prover) -> verglas_status;
    pub fn verglas_groth16_prover_read(ctx: verglas_context, zkey: verglas_array, curve: verglas_type, options: *const verglas_groth16_options, prover: *mut verglas_groth16_prover) -> verglas_status;
    pub fn verglas_groth16_prover_describe(prover: verglas_groth16_prover, info: *mut verglas_groth16_info) -> verglas_status;
    pub fn verglas_groth16_witness_read(wtns: verglas_array, witness: verglas_array) -> verglas_status;
    pub fn verglas_groth16_prove(ctx: verglas_context, prover: verglas_groth16_prover, witness: verglas_array, options: *const verglas_groth16_prove_options, proof_g1: verglas_array, proof_g2: verglas_array, public_inputs: verglas_array) -> verglas_status;
    pub fn verglas_groth16_verification_key(prover: verglas_groth16_prover, g1: verglas_array, g2: verglas_array) -> verglas_status;
    pub fn verglas_groth16_verifier_create(g1: verglas_array, g2: verglas_array, verifier: *mut verglas_groth16_verifier) -> verglas_status;
    pub fn verglas_groth16_verify(verifier: verglas_groth16_verifier, public_inputs: verglas_array, proof_g1: verglas_array, proof_g2: verglas_array, valid: *mut u32) -> verglas_status;
}

// verglas/capi/hash.h

pub type verglas_permutation = verglas_handle;

pub type verglas_hasher = verglas_handle;

pub const VERGLAS_KECCAK256: u32 = 0;
pub const VERGLAS_KECCAK512: u32 = 1;
pub const VERGLAS_SHA3_256: u32 = 2;
pub const VERGLAS_SHA3_512: u32 = 3;
pub const VERGLAS_SHA256: u32 = 4;
pub const VERGLAS_BLAKE2S: u32 = 5;
pub const VERGLAS_BLAKE3: u32 = 6;
pub const VERGLAS_KECCAK_PADDING_FREE: u32 = 7;

pub const VERGLAS_LITTLE_ENDIAN: u32 = 0;
pub const VERGLAS_BIG_ENDIAN: u32 = 1;
pub const VERGLAS_AS_STORED: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_byte_hash_options {
    pub size: u32,
    pub digest_size: i32,
    pub encoding: u32,
    pub keep_short_leaves: u32,
}

pub const VERGLAS_PAD_ONE_ZEROS: u32 = 0;
pub const VERGLAS_PAD_ONE_ZEROS_ONE: u32 = 1;
pub const VERGLAS_PAD_ZEROS: u32 = 2;
pub const VERGLAS_PAD_NONE: u32 = 3;
pub const VERGLAS_PAD_EXACT: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_sponge_options {
    pub size: u32,
    pub rate: i32,
    pub rate_offset: i32,
    pub digest_size: i32,
    pub digest_offset: i32,
    pub add: u32,
    pub padding: u32,
    pub keep_short_leaves: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_hasher_info {
    pub size: u32,
    pub input: verglas_type,
    pub digest: verglas_type,
    pub digest_size: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_poseidon_shape {
    pub width: i32,
    pub exponent: i32,
    pub full_rounds: i32,
    pub partial_rounds: i32,
}

pub const VERGLAS_POSEIDON2_AUTHORS: u32 = 0;
pub const VERGLAS_POSEIDON2_PLONKY3: u32 = 1;

pub const VERGLAS_GRAIN_AUTHORS: u32 = 0;
pub const VERGLAS_GRAIN_FILECOIN: u32 = 1;

pub type verglas_sponges = verglas_handle;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_puzzle {
    pub size: u32,
    pub bits: i32,
    pub trailing: u32,
    pub nonce_index: i32,
    pub response_index: i32,
    pub nonce_big_endian: u32,
    pub digest_little_endian: u32,
}

unsafe extern "C" {
    pub fn verglas_hash_preset(input: verglas_type, index: u32, name: *mut *const c_char) -> verglas_status;
    pub fn verglas_hasher_create(ctx: verglas_context, input: verglas_type, preset: *const c_char, inputs: u32, hasher: *mut verglas_hasher) -> verglas_status;
    pub fn verglas_byte_hasher_create(ctx: verglas_context, input: verglas_type, algorithm: u32, prefix: *const u8, prefix_bytes: u64, options: *const verglas_byte_hash_options, hasher: *mut verglas_hasher) -> verglas_status;
    pub fn verglas_sponge_hasher_create(ctx: verglas_context, permutation: verglas_permutation, options: *const verglas_sponge_options, tag: *const c_void, hasher: *mut verglas_hasher) -> verglas_status;
    pub fn verglas_hasher_describe(hasher: verglas_hasher, info: *mut verglas_hasher_info) -> verglas_status;
    pub fn verglas_hash(ctx: verglas_context, hasher: verglas_hasher, messages: *const verglas_array, batches: u64, digests: verglas_array) -> verglas_status;
    pub fn verglas_compress(ctx: verglas_context, hasher: verglas_hasher, children: verglas_array, parents: verglas_array) -> verglas_status;
    pub fn verglas_poseidon_create(ctx: verglas_context, shape: verglas_poseidon_shape, round_constants: verglas_array, mds: verglas_array, permutation: *mut verglas_permutation) -> verglas_status;
    pub fn verglas_unchecked_poseidon_from_optimised(ctx: verglas_context, shape: verglas_poseidon_shape, round_constants: verglas_array, mds: verglas_array, pre_sparse_matrix: verglas_array, sparse_matrices: verglas_array, permutation: *mut verglas_permutation) -> verglas_status;
    pub fn verglas_poseidon2_create(ctx: verglas_context, shape: verglas_poseidon_shape, block: u32, round_constants: verglas_array, diagonal: verglas_array, permutation: *mut verglas_permutation) -> verglas_status;
    pub fn verglas_poseidon_grain(shape: verglas_poseidon_shape, flavour: u32, field_bits: i32, round_constants: verglas_array, mds: verglas_array) -> verglas_status;
    pub fn verglas_poseidon2_grain(shape: verglas_poseidon_shape, round_constants: verglas_array) -> verglas_status;
    pub fn verglas_hasher_permutation(hasher: verglas_hasher, permutation: *mut verglas_permutation) -> verglas_status;
    pub fn verglas_permutation_width(permutation: verglas_permutation, width: *mut u32) -> verglas_status;
    pub fn verglas_permute(ctx: verglas_context, permutation: verglas_permutation, input: verglas_array, output: verglas_array) -> verglas_status;
    pub fn verglas_sponges_create(ctx: verglas_context, hasher: verglas_hasher, count: u64, sponges: *mut verglas_sponges) -> verglas_status;
    pub fn verglas_sponges_absorb(ctx: verglas_context, sponges: verglas_sponges, messages: verglas_array) -> verglas_status;
    pub fn verglas_sponges_squeeze(ctx: verglas_context, sponges: verglas_sponges, outputs: verglas_array) -> verglas_status;
    pub fn verglas_permutation_grind(ctx: verglas_context, permutation: verglas_permutation, state: verglas_array, puzzle: *const verglas_puzzle, nonce: *mut u64) -> verglas_status;
    pub fn verglas_hasher_grind(ctx: verglas_context, hasher: verglas_hasher, challenge: verglas_array, puzzle: *const verglas_puzzle, nonce: *mut u64) -> verglas_status;
}

// verglas/capi/kzg.h

pub type verglas_kzg_setup = verglas_handle;

pub type verglas_kzg_verifier = verglas_handle;

pub const VERGLAS_KEEP_GIVEN: u32 = 0;
pub const VERGLAS_KEEP_MONOMIAL: u32 = 1;
pub const VERGLAS_KEEP_LAGRANGE: u32 = 2;
pub const VERGLAS_KEEP_BOTH: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_kzg_options {
    pub size: u32,
    pub keep: u32,
    pub domain_size: u64,
    pub root_preset: u32,
    pub bit_reversed: u32,
    pub skip_validation: u32,
    pub has_max_bytes: u32,
    pub max_bytes: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_ptau_info {
    pub size: u32,
    pub curve: verglas_type,
    pub powers: u64,
    pub prepared: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_kzg_info {
    pub size: u32,
    pub curve: verglas_type,
    pub domain_size: u64,
    pub monomial: u64,
    pub lagrange: u64,
    pub memory_bytes: u64,
}

pub const VERGLAS_KZG_MONOMIAL: u32 = 0;
pub const VERGLAS_KZG_LAGRANGE: u32 = 1;
pub const VERGLAS_KZG_G1: u32 = 2;
pub const VERGLAS_KZG_G2: u32 = 3;

pub const VERGLAS_COEFFICIENTS: u32 = 0;
pub const VERGLAS_EVALUATIONS: u32 = 1;

unsafe extern "C" {
    pub fn verglas_pairing_check(g1: verglas_array, g2: verglas_array, is_one: *mut u32) -> verglas_status;
    pub fn verglas_kzg_setup_create(ctx: verglas_context, monomial: verglas_array, lagrange: verglas_array, g2: verglas_array, root: *const c_void, options: *const verglas_kzg_options, setup: *mut verglas_kzg_setup) -> verglas_status;
    pub fn verglas_ptau_describe(path: *const c_char, info: *mut verglas_ptau_info) -> verglas_status;
    pub fn verglas_kzg_setup_load_ptau(ctx: verglas_context, path: *const c_char, curve: verglas_type, powers: u64, root: *const c_void, options: *const verglas_kzg_options, setup: *mut verglas_kzg_setup) -> verglas_status;
    pub fn verglas_kzg_setup_describe(setup: verglas_kzg_setup, info: *mut verglas_kzg_info) -> verglas_status;
    pub fn verglas_kzg_setup_points(ctx: verglas_context, setup: verglas_kzg_setup, list: u32, points: verglas_array) -> verglas_status;
    pub fn verglas_kzg_verifier_create(g1: verglas_array, g2: verglas_array, verifier: *mut verglas_kzg_verifier) -> verglas_status;
    pub fn verglas_kzg_commit(ctx: verglas_context, setup: verglas_kzg_setup, polynomials: verglas_array, form: u32, commitments: verglas_array) -> verglas_status;
    pub fn verglas_kzg_evaluate(ctx: verglas_context, setup: verglas_kzg_setup, polynomials: verglas_array, form: u32, points: verglas_array, values: verglas_array) -> verglas_status;
    pub fn verglas_kzg_open(ctx: verglas_context, setup: verglas_kzg_setup, polynomials: verglas_array, form: u32, points: verglas_array, values: verglas_array, proofs: verglas_array) -> verglas_status;
    pub fn verglas_kzg_open_folded(ctx: verglas_context, setup: verglas_kzg_setup, polynomials: verglas_array, form: u32, point: *const c_void, challenge: *const c_void, proof: verglas_array) -> verglas_status;
    pub fn verglas_kzg_verify(ctx: verglas_context, verifier: verglas_kzg_verifier, commitments: verglas_array, points: verglas_array, values: verglas_array, proofs: verglas_array, valid: *mut u32) -> verglas_status;
    pub fn verglas_kzg_verify_folded(ctx: verglas_context, verifier: verglas_kzg_verifier, commitments: verglas_array, point: *const c_void, values: verglas_array, challenge: *const c_void, proof: *const c_void, valid: *mut u32) -> verglas_status;
}

// verglas/capi/merkle.h

pub type verglas_tree = verglas_handle;

pub type verglas_verifier = verglas_handle;

pub const VERGLAS_ZERO_DIGESTS: u32 = 0;
pub const VERGLAS_ZERO_SUBTREES: u32 = 1;
pub const VERGLAS_ZERO_LEAVES: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_merkle_options {
    pub size: u32,
    pub arity: i32,
    pub cap_height: i32,
    pub padding: u32,
    pub kept_levels: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_tree_info {
    pub size: u32,
    pub path_length: u32,
    pub leaf_count: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_matrix_shape {
    pub height: u64,
    pub width: u64,
}

unsafe extern "C" {
    pub fn verglas_tree_create(ctx: verglas_context, leaf_hasher: verglas_hasher, node_hasher: verglas_hasher, leaves: *const verglas_array, batches: u64, options: *const verglas_merkle_options, tree: *mut verglas_tree) -> verglas_status;
    pub fn verglas_tree_describe(tree: verglas_tree, info: *mut verglas_tree_info) -> verglas_status;
    pub fn verglas_tree_cap(ctx: verglas_context, tree: verglas_tree, cap: *mut verglas_array) -> verglas_status;
    pub fn verglas_tree_level(tree: verglas_tree, level: i32, digests: *mut verglas_array) -> verglas_status;
    pub fn verglas_tree_open(ctx: verglas_context, tree: verglas_tree, leaves: *const verglas_array, batches: u64, indices: verglas_array, parts: *mut verglas_array, storage: *mut verglas_handle) -> verglas_status;
    pub fn verglas_verifier_create(leaf_hasher: verglas_hasher, node_hasher: verglas_hasher, shapes: *const verglas_matrix_shape, batches: u64, options: *const verglas_merkle_options, verifier: *mut verglas_verifier) -> verglas_status;
    pub fn verglas_tree_verifier(tree: verglas_tree, verifier: *mut verglas_verifier) -> verglas_status;
    pub fn verglas_verify_opening(verifier: verglas_verifier, cap: verglas_array, index: u64, rows: *const verglas_array, batches: u64, siblings: verglas_array, valid: *mut u32) -> verglas_status;
}

// verglas/capi/ntt.h

pub const VERGLAS_ROOT_STANDARD: u32 = 0;
pub const VERGLAS_ROOT_SNARKJS: u32 = 1;
pub const VERGLAS_ROOT_HALO2: u32 = 2;
pub const VERGLAS_ROOT_PLONKY2: u32 = 3;

pub type verglas_domain = verglas_handle;

pub const VERGLAS_NATURAL: u32 = 0;
pub const VERGLAS_TO_BIT_REVERSED: u32 = 1;
pub const VERGLAS_FROM_BIT_REVERSED: u32 = 2;
pub const VERGLAS_BIT_REVERSED: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_ntt_options {
    pub size: u32,
    pub order: u32,
    pub inverse: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_lde_options {
    pub size: u32,
    pub input_bit_reversed: u32,
    pub output_natural: u32,
    pub from_evaluations: u32,
}

unsafe extern "C" {
    pub fn verglas_root_of_unity(field: verglas_type, size: u64, preset: u32, root: *mut c_void) -> verglas_status;
    pub fn verglas_domain_create(ctx: verglas_context, field: verglas_type, size: u64, root: *const c_void, domain: *mut verglas_domain) -> verglas_status;
    pub fn verglas_ntt(ctx: verglas_context, domain: verglas_domain, input: verglas_array, output: verglas_array, coset: *const c_void, options: *const verglas_ntt_options) -> verglas_status;
    pub fn verglas_ecntt(ctx: verglas_context, domain: verglas_domain, input: verglas_array, output: verglas_array, coset: *const c_void, options: *const verglas_ntt_options) -> verglas_status;
    pub fn verglas_lde(ctx: verglas_context, domain: verglas_domain, input: verglas_array, output: verglas_array, coset: *const c_void, options: *const verglas_lde_options) -> verglas_status;
    pub fn verglas_convolve(ctx: verglas_context, domain: verglas_domain, a: verglas_array, b: verglas_array, product: verglas_array) -> verglas_status;
}

// verglas/capi/plonky2.h

pub type verglas_plonky2_prover = verglas_handle;

pub const VERGLAS_PLONKY2_NOOP: u32 = 0;
pub const VERGLAS_PLONKY2_ARITHMETIC: u32 = 1;
pub const VERGLAS_PLONKY2_ARITHMETIC_EXTENSION: u32 = 2;
pub const VERGLAS_PLONKY2_MUL_EXTENSION: u32 = 3;
pub const VERGLAS_PLONKY2_BASE_SUM: u32 = 4;
pub const VERGLAS_PLONKY2_CONSTANT: u32 = 5;
pub const VERGLAS_PLONKY2_COSET_INTERPOLATION: u32 = 6;
pub const VERGLAS_PLONKY2_EXPONENTIATION: u32 = 7;
pub const VERGLAS_PLONKY2_LOOKUP: u32 = 8;
pub const VERGLAS_PLONKY2_LOOKUP_TABLE: u32 = 9;
pub const VERGLAS_PLONKY2_POSEIDON: u32 = 10;
pub const VERGLAS_PLONKY2_POSEIDON_MDS: u32 = 11;
pub const VERGLAS_PLONKY2_PUBLIC_INPUT: u32 = 12;
pub const VERGLAS_PLONKY2_RANDOM_ACCESS: u32 = 13;
pub const VERGLAS_PLONKY2_REDUCING: u32 = 14;
pub const VERGLAS_PLONKY2_REDUCING_EXTENSION: u32 = 15;
pub const VERGLAS_PLONKY2_CUSTOM: u32 = 16;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_plonky2_rows {
    pub count: u64,
    pub constant_count: u32,
    pub wire_count: u32,
    pub constants: *const u64,
    pub wires: *const u64,
    pub public_inputs_hash: [u64; 4],
}

pub type verglas_plonky2_evaluator = Option<unsafe extern "C" fn(user: *mut c_void, rows: *const verglas_plonky2_rows, constraints: *mut u64) -> i32>;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_plonky2_gate {
    pub kind: u32,
    pub parameters: [u32; 3],
    pub selector: u32,
    pub name: *const c_char,
    pub evaluate: verglas_plonky2_evaluator,
    pub user: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_plonky2_table {
    pub entries: *const u16,
    pub entry_count: u64,
    pub last_lookup_row: u64,
    pub last_table_row: u64,
    pub first_table_row: u64,
}

pub const VERGLAS_PLONKY2_POSEIDON_CONFIG: u32 = 0;
pub const VERGLAS_PLONKY2_KECCAK_CONFIG: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_plonky2_circuit {
    pub size: u32,
    pub hash: u32,
    pub zero_knowledge: u32,
    pub degree_bits: u32,
    pub wire_count: u32,
    pub routed_wire_count: u32,
    pub challenge_count: u32,
    pub quotient_degree_factor: u32,
    pub rate_bits: u32,
    pub cap_height: u32,
    pub proof_of_work_bits: u32,
    pub query_count: u32,
    pub arity_bits: *const u32,
    pub fold_count: u64,
    pub reduction_strategy: *const u64,
    pub reduction_strategy_length: u64,
    pub gates: *const verglas_plonky2_gate,
    pub gate_count: u64,
    pub tables: *const verglas_plonky2_table,
    pub table_count: u64,
    pub public_input_count: u64,
    pub coset_shifts: *const u64,
    pub constants_sigmas: verglas_array,
    pub constants_sigmas_cap: *const u8,
    pub circuit_digest: *const u8,
}

pub type verglas_stage_observer = Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char)>;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_plonky2_options {
    pub size: u32,
    pub has_nonce: u32,
    pub nonce: u64,
    pub on_stage: verglas_stage_observer,
    pub user: *mut c_void,
}

unsafe extern "C" {
    pub fn verglas_plonky2_prover_create(ctx: verglas_context, circuit: *const verglas_plonky2_circuit, prover: *mut verglas_plonky2_prover) -> verglas_status;
    pub fn verglas_plonky2_prove(ctx: verglas_context, prover: verglas_plonky2_prover, witness: verglas_array, public_inputs: *const u64, public_input_count: u64, options: *const verglas_plonky2_options, proof: *mut verglas_array) -> verglas_status;
    pub fn verglas_plonky2_evaluate_gate(ctx: verglas_context, gate: *const verglas_plonky2_gate, rows: *const verglas_plonky2_rows, constraints: *mut u64, constraint_count: u32) -> verglas_status;
}

// verglas/capi/polynomial.h

pub type verglas_polynomial = verglas_handle;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_polynomial_info {
    pub size: u32,
    pub r#type: verglas_type,
    pub length: u64,
    pub as_evaluations: u64,
}

unsafe extern "C" {
    pub fn verglas_polynomial_from_coefficients(ctx: verglas_context, domain: verglas_domain, coefficients: verglas_array, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_from_evaluations(ctx: verglas_context, domain: verglas_domain, evaluations: verglas_array, coset: *const c_void, bit_reversed: u32, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_embed(p: verglas_polynomial, extension: verglas_type, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_describe(p: verglas_polynomial, info: *mut verglas_polynomial_info) -> verglas_status;
    pub fn verglas_polynomial_elements(p: verglas_polynomial, elements: *mut verglas_array) -> verglas_status;
    pub fn verglas_polynomial_to_coefficients(p: verglas_polynomial, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_degree(p: verglas_polynomial, degree: *mut i64) -> verglas_status;
    pub fn verglas_polynomial_slice(p: verglas_polynomial, first: u64, count: u64, step: u64, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_add(a: verglas_polynomial, b: verglas_polynomial, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_subtract(a: verglas_polynomial, b: verglas_polynomial, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_multiply(a: verglas_polynomial, b: verglas_polynomial, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_add_element(p: verglas_polynomial, element: *const c_void, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_multiply_element(p: verglas_polynomial, element: *const c_void, out: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_divide(a: verglas_polynomial, b: verglas_polynomial, quotient: *mut verglas_polynomial, remainder: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_divide_by_linear(p: verglas_polynomial, z: *const c_void, quotient: *mut verglas_polynomial, remainder: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_divide_by_vanishing(p: verglas_polynomial, n: u64, coset: *const c_void, quotient: *mut verglas_polynomial, remainder: *mut verglas_polynomial) -> verglas_status;
    pub fn verglas_polynomial_evaluate(p: verglas_polynomial, points: verglas_array, values: verglas_array) -> verglas_status;
    pub fn verglas_polynomial_evaluate_on(p: verglas_polynomial, domain: verglas_domain, coset: *const c_void, bit_reversed: u32, values: verglas_array) -> verglas_status;
}

// verglas/capi/runtime.h

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct verglas_device_info {
    pub size: u32,
    pub card: i32,
    pub processors: i32,
    pub compute_capability: i32,
    pub memory_bytes: u64,
    pub model: [c_char; 128],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_context_options {
    pub size: u32,
    pub max_threads: i32,
    pub memory_budget: u64,
    pub has_stream: u64,
    pub stream: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_context_info {
    pub size: u32,
    pub card: i32,
    pub stream: u64,
    pub max_threads: u64,
    pub memory_budget: u64,
    pub memory_in_use: u64,
    pub peak_memory: u64,
}

pub type verglas_graph = verglas_handle;

pub type verglas_calls = Option<unsafe extern "C" fn(user: *mut c_void, ctx: verglas_context) -> verglas_status>;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct verglas_buffer_info {
    pub size: u32,
    pub memory: u32,
    pub card: i32,
    pub read_only: u32,
    pub data: *mut c_void,
    pub bytes: u64,
}

unsafe extern "C" {
    pub fn verglas_device_count(count: *mut u32) -> verglas_status;
    pub fn verglas_device_describe(device: u32, info: *mut verglas_device_info) -> verglas_status;
    pub fn verglas_require_cuda() -> verglas_status;
    pub fn verglas_context_create(device: *const c_char, options: *const verglas_context_options, ctx: *mut verglas_context) -> verglas_status;
    pub fn verglas_context_fork(ctx: verglas_context, fork: *mut verglas_context) -> verglas_status;
    pub fn verglas_context_wait_for(ctx: verglas_context, other: verglas_context) -> verglas_status;
    pub fn verglas_context_synchronize(ctx: verglas_context) -> verglas_status;
    pub fn verglas_context_describe(ctx: verglas_context, info: *mut verglas_context_info) -> verglas_status;
    pub fn verglas_graph_create(ctx: verglas_context, calls: verglas_calls, user: *mut c_void, graph: *mut verglas_graph) -> verglas_status;
    pub fn verglas_graph_replay(graph: verglas_graph) -> verglas_status;
    pub fn verglas_memory_needed(ctx: verglas_context, calls: verglas_calls, user: *mut c_void, bytes: *mut u64) -> verglas_status;
    pub fn verglas_buffer_create(ctx: verglas_context, bytes: u64, memory: u32, buffer: *mut verglas_buffer) -> verglas_status;
    pub fn verglas_buffer_describe(buffer: verglas_buffer, info: *mut verglas_buffer_info) -> verglas_status;
    pub fn verglas_copy(ctx: verglas_context, from: verglas_array, to: verglas_array) -> verglas_status;
    pub fn verglas_fill_zero(ctx: verglas_context, array: verglas_array) -> verglas_status;
    pub fn verglas_convert(ctx: verglas_context, from: verglas_array, to: verglas_array) -> verglas_status;
    pub fn verglas_fill_random(ctx: verglas_context, seed: u64, array: verglas_array) -> verglas_status;
}

// verglas/capi/vector.h

pub type verglas_sparse_matrix = verglas_handle;

unsafe extern "C" {
    pub fn verglas_vec_add(ctx: verglas_context, a: verglas_array, b: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_subtract(ctx: verglas_context, a: verglas_array, b: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_multiply(ctx: verglas_context, a: verglas_array, b: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_divide(ctx: verglas_context, a: verglas_array, b: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_negate(ctx: verglas_context, a: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_invert(ctx: verglas_context, a: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_power(ctx: verglas_context, a: verglas_array, exponent: *const u8, exponent_bytes: u64, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_powers(ctx: verglas_context, base: *const c_void, first: *const c_void, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_sum(ctx: verglas_context, a: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_product(ctx: verglas_context, a: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_inner_product(ctx: verglas_context, a: verglas_array, b: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_prefix_sum(ctx: verglas_context, a: verglas_array, exclusive: u32, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_prefix_product(ctx: verglas_context, a: verglas_array, exclusive: u32, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_bit_reverse(ctx: verglas_context, a: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_transpose(ctx: verglas_context, a: verglas_array, rows: u64, out: verglas_array) -> verglas_status;
    pub fn verglas_vec_gather(ctx: verglas_context, a: verglas_array, indices: verglas_array, out: verglas_array) -> verglas_status;
    pub fn verglas_sparse_matrix_create(ctx: verglas_context, column_count: u64, row_starts: verglas_array, columns: verglas_array, values: verglas_array, matrix: *mut verglas_sparse_matrix) -> verglas_status;
    pub fn verglas_sparse_matrix_multiply(ctx: verglas_context, matrix: verglas_sparse_matrix, x: verglas_array, out: verglas_array) -> verglas_status;
}

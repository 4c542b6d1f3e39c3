// ICICLE 2's C functions and their structs, on Verglas. docs/migrating-from-icicle.md says what they do.
//
// Elements are in standard form, and have no arithmetic here: see verglas/field for that.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the names are ICICLE's and CUDA's.

#if __has_include(<cuda_runtime_api.h>)
#include <cuda_runtime_api.h>
#else
enum cudaError_t {
  cudaSuccess = 0,
  cudaErrorInvalidValue = 1,
  cudaErrorMemoryAllocation = 2,
  cudaErrorNoDevice = 100,
  cudaErrorUnknown = 999
};
using cudaStream_t = struct CUstream_st*;
using cudaMemPool_t = struct CUmemPoolHandle_st*;
#endif

namespace verglas::icicle {

/// `Tag` keeps fields of one size apart.
template <class Tag, std::size_t Limbs>
struct Element {
  struct {
    std::uint32_t limbs[Limbs];  ///< The least significant first.
  } limbs_storage;

  static constexpr Element from(std::uint32_t value) { return {{{value}}}; }
  static constexpr Element zero() { return from(0); }
  static constexpr Element one() { return from(1); }
};

template <class F>
struct Quadratic {
  F real, imaginary;
};

/// x^4 = 11.
template <class F>
struct Quartic {
  F real, im1, im2, im3;
};

/// Infinity is (0, 0).
template <class F>
struct AffinePoint {
  F x, y;
};

/// The point (x / z, y / z). The identity is (0, 1, 0).
template <class F>
struct ProjectivePoint {
  F x, y, z;
};

}  // namespace verglas::icicle

namespace device_context {

struct DeviceContext {
  cudaStream_t& stream;
  std::size_t device_id;  ///< Picks one of 32 NTT domains. Work runs on the thread's current card.
  cudaMemPool_t mempool;  ///< Unused.
};

inline DeviceContext get_default_device_context() {
  static cudaStream_t default_stream = nullptr;
  return {default_stream, 0, nullptr};
}

}  // namespace device_context

namespace msm {

struct MSMConfig {
  device_context::DeviceContext ctx;
  int points_size;
  int precompute_factor;
  int c;
  int bitsize;
  int large_bucket_factor;
  int batch_size;
  bool are_scalars_on_device;
  bool are_scalars_montgomery_form;
  bool are_points_on_device;
  bool are_points_montgomery_form;
  bool are_results_on_device;
  bool is_big_triangle;
  bool is_async;
};

inline MSMConfig default_msm_config(
    const device_context::DeviceContext& ctx = device_context::get_default_device_context()) {
  return {ctx, 0, 1, 0, 0, 10, 1, false, false, false, false, false, false, false};
}

}  // namespace msm

namespace ntt {

enum class NTTDir { kForward, kInverse };
enum class Ordering { kNN, kNR, kRN, kRR, kNM, kMN };
enum class NttAlgorithm { Auto, Radix2, MixedRadix };

template <class S>
struct NTTConfig {
  device_context::DeviceContext ctx;
  S coset_gen;
  int batch_size;
  bool columns_batch;
  Ordering ordering;
  bool are_inputs_on_device;
  bool are_outputs_on_device;
  bool is_async;
  NttAlgorithm ntt_algorithm;
};

template <class S>
NTTConfig<S> default_ntt_config(
    const device_context::DeviceContext& ctx = device_context::get_default_device_context()) {
  return {ctx, S::one(), 1, false, Ordering::kNN, false, false, false, NttAlgorithm::Auto};
}

}  // namespace ntt

namespace vec_ops {

struct VecOpsConfig {
  device_context::DeviceContext ctx;
  bool is_a_on_device;
  bool is_b_on_device;
  bool is_result_on_device;
  bool is_async;
};

struct BitReverseConfig {
  device_context::DeviceContext ctx;
  bool is_input_on_device;
  bool is_output_on_device;
  bool is_async;
};

inline VecOpsConfig DefaultVecOpsConfig() {
  return {device_context::get_default_device_context(), false, false, false, false};
}

inline BitReverseConfig DefaultBitReverseConfig() {
  return {device_context::get_default_device_context(), false, false, false};
}

}  // namespace vec_ops

namespace hash {

struct SpongeConfig {
  device_context::DeviceContext ctx;
  bool are_inputs_on_device;
  bool are_outputs_on_device;
  bool is_async;
};

inline SpongeConfig default_sponge_config(
    const device_context::DeviceContext& ctx = device_context::get_default_device_context()) {
  return {ctx, false, false, false};
}

/// Only its address means anything.
template <class PreImage, class Image>
struct SpongeHasher {};

// Their names from v2.8.0 on.
using HashConfig = SpongeConfig;
template <class PreImage, class Image>
using Hasher = SpongeHasher<PreImage, Image>;

inline HashConfig default_hash_config(
    const device_context::DeviceContext& ctx = device_context::get_default_device_context()) {
  return default_sponge_config(ctx);
}

}  // namespace hash

namespace keccak {
using KeccakConfig = hash::SpongeConfig;
using hash::HashConfig;
}  // namespace keccak

namespace poseidon {
template <class S>
struct Poseidon : hash::SpongeHasher<S, S> {};
}  // namespace poseidon

namespace poseidon2 {
enum MdsType : int { DEFAULT_MDS, PLONKY };
enum DiffusionStrategy : int { DEFAULT_DIFFUSION, MONTGOMERY };

template <class S>
struct Poseidon2 : hash::SpongeHasher<S, S> {};
}  // namespace poseidon2

namespace matrix {
/// Row-major.
template <class T>
struct Matrix {
  T* values;
  std::size_t width;
  std::size_t height;
};
}  // namespace matrix

namespace merkle_tree {

struct TreeBuilderConfig {
  device_context::DeviceContext ctx;
  unsigned arity;
  unsigned keep_rows;
  unsigned digest_elements;
  bool are_inputs_on_device;
  bool are_outputs_on_device;
  bool is_async;
};

inline TreeBuilderConfig default_merkle_config(
    const device_context::DeviceContext& ctx = device_context::get_default_device_context()) {
  return {ctx, 2, 0, 1, false, false, false};
}

}  // namespace merkle_tree

// ICICLE's headers declare two functions otherwise than its library defines them. Its symbols keep the
// library's forms, which Go and Rust call, and the headers' forms are bound to other symbols.
//
// The library defines VERGLAS_ICICLE_BINARY_FORMS, and so sees each reference as the pointer that it is.
#ifdef VERGLAS_ICICLE_BINARY_FORMS
#define VERGLAS_ICICLE_REF *
#define VERGLAS_ICICLE_PRECOMPUTE_BASES(X, Affine)                                                       \
  cudaError_t X##_precompute_msm_bases_cuda(Affine* bases, int count, int factor, int c, bool on_device, \
                                            device_context::DeviceContext* ctx, Affine* output_bases);
#define VERGLAS_ICICLE_POSEIDON_CREATE(X, ...)                                       \
  cudaError_t X##_poseidon_create_cuda(__VA_ARGS__, const X::scalar_t* domain_tag,   \
                                       device_context::DeviceContext* ctx);          \
  cudaError_t X##_poseidon_create_by_value_cuda(__VA_ARGS__, X::scalar_t domain_tag, \
                                                device_context::DeviceContext* ctx);
#else
#define VERGLAS_ICICLE_REF &
#define VERGLAS_ICICLE_PRECOMPUTE_BASES(X, Affine)                                               \
  cudaError_t X##_precompute_msm_bases_cuda(Affine* bases, int msm_size, msm::MSMConfig& config, \
                                            Affine* output_bases) __asm__(#X "_precompute_msm_points_cuda");
#define VERGLAS_ICICLE_POSEIDON_CREATE(X, ...) \
  cudaError_t X##_poseidon_create_cuda(        \
      __VA_ARGS__, X::scalar_t domain_tag,     \
      device_context::DeviceContext& ctx) __asm__(#X "_poseidon_create_by_value_cuda");
#endif

#define VERGLAS_ICICLE_CONTEXT device_context::DeviceContext VERGLAS_ICICLE_REF ctx

#define VERGLAS_ICICLE_VECTORS(X, T)                                                                       \
  cudaError_t X##_add_cuda(T* a, T* b, int n, vec_ops::VecOpsConfig VERGLAS_ICICLE_REF config, T* result); \
  cudaError_t X##_sub_cuda(T* a, T* b, int n, vec_ops::VecOpsConfig VERGLAS_ICICLE_REF config, T* result); \
  cudaError_t X##_mul_cuda(T* a, T* b, int n, vec_ops::VecOpsConfig VERGLAS_ICICLE_REF config, T* result); \
  cudaError_t X##_accumulate_cuda(T* a, T* b, int n, vec_ops::VecOpsConfig VERGLAS_ICICLE_REF config);     \
  cudaError_t X##_transpose_matrix_cuda(const T* input, std::uint32_t row_size, std::uint32_t column_size, \
                                        T* output, VERGLAS_ICICLE_CONTEXT, bool on_device, bool is_async); \
  cudaError_t X##_bit_reverse_cuda(const T* input, std::uint64_t n,                                        \
                                   vec_ops::BitReverseConfig VERGLAS_ICICLE_REF config, T* output);        \
  void X##_generate_scalars(T* scalars, int size);                                                         \
  cudaError_t X##_scalar_convert_montgomery(T* d_inout, std::size_t n, bool is_into, VERGLAS_ICICLE_CONTEXT);

#define VERGLAS_ICICLE_TRANSFORM(name, S, T)                                                               \
  cudaError_t name(const T* input, int size, ntt::NTTDir dir, ntt::NTTConfig<S> VERGLAS_ICICLE_REF config, \
                   T* output);

#define VERGLAS_ICICLE_NTT(X)                                                            \
  cudaError_t X##_initialize_domain(X::scalar_t* primitive_root, VERGLAS_ICICLE_CONTEXT, \
                                    bool fast_twiddles_mode);                            \
  cudaError_t X##_release_domain(VERGLAS_ICICLE_CONTEXT);                                \
  X::scalar_t X##_get_root_of_unity(std::uint32_t size);                                 \
  VERGLAS_ICICLE_TRANSFORM(X##_ntt_cuda, X::scalar_t, X::scalar_t)

#define VERGLAS_ICICLE_GROUP(X, S, Affine, Projective)                                                \
  cudaError_t X##_msm_cuda(const S* scalars, const Affine* points, int msm_size,                      \
                           msm::MSMConfig VERGLAS_ICICLE_REF config, Projective* out);                \
  cudaError_t X##_precompute_msm_points_cuda(                                                         \
      Affine* points, int msm_size, msm::MSMConfig VERGLAS_ICICLE_REF config, Affine* output_points); \
  VERGLAS_ICICLE_PRECOMPUTE_BASES(X, Affine)                                                          \
  bool X##_eq(Projective* point1, Projective* point2);                                                \
  void X##_to_affine(Projective* point, Affine* point_out);                                           \
  void X##_generate_affine_points(Affine* points, int size);                                          \
  void X##_generate_projective_points(Projective* points, int size);                                  \
  cudaError_t X##_affine_convert_montgomery(Affine* d_inout, std::size_t n, bool is_into,             \
                                            VERGLAS_ICICLE_CONTEXT);                                  \
  cudaError_t X##_projective_convert_montgomery(Projective* d_inout, std::size_t n, bool is_into,     \
                                                VERGLAS_ICICLE_CONTEXT);

#define VERGLAS_ICICLE_HASHER(X, S, Hasher)                                                                \
  cudaError_t X##_hash_many_cuda(const Hasher* hasher, const S* inputs, S* output,                         \
                                 unsigned number_of_states, unsigned input_block_len, unsigned output_len, \
                                 hash::SpongeConfig VERGLAS_ICICLE_REF config);                            \
  cudaError_t X##_delete_cuda(Hasher* hasher);

#define VERGLAS_ICICLE_POSEIDON(X)                                                                         \
  VERGLAS_ICICLE_POSEIDON_CREATE(X, poseidon::Poseidon<X::scalar_t>** hasher, unsigned arity,              \
                                 unsigned alpha, unsigned partial_rounds, unsigned full_rounds_half,       \
                                 const X::scalar_t* round_constants, const X::scalar_t* mds_matrix,        \
                                 const X::scalar_t* non_sparse_matrix, const X::scalar_t* sparse_matrices) \
  cudaError_t X##_poseidon_load_cuda(poseidon::Poseidon<X::scalar_t>** hasher, unsigned arity,             \
                                     VERGLAS_ICICLE_CONTEXT);                                              \
  VERGLAS_ICICLE_HASHER(X##_poseidon, X::scalar_t, poseidon::Poseidon<X::scalar_t>)

#define VERGLAS_ICICLE_POSEIDON2(X)                                                                    \
  cudaError_t X##_poseidon2_create_cuda(                                                               \
      poseidon2::Poseidon2<X::scalar_t>** hasher, unsigned width, unsigned rate, unsigned alpha,       \
      unsigned internal_rounds, unsigned external_rounds, const X::scalar_t* round_constants,          \
      const X::scalar_t* internal_matrix_diag, poseidon2::MdsType mds_type,                            \
      poseidon2::DiffusionStrategy diffusion, VERGLAS_ICICLE_CONTEXT);                                 \
  cudaError_t X##_poseidon2_load_cuda(poseidon2::Poseidon2<X::scalar_t>** hasher, unsigned width,      \
                                      unsigned rate, poseidon2::MdsType mds_type,                      \
                                      poseidon2::DiffusionStrategy diffusion, VERGLAS_ICICLE_CONTEXT); \
  VERGLAS_ICICLE_HASHER(X##_poseidon2, X::scalar_t, poseidon2::Poseidon2<X::scalar_t>)

#define VERGLAS_ICICLE_FIELD(X, limbs)                                                                   \
  namespace X {                                                                                          \
  using scalar_t = verglas::icicle::Element<struct Scalars, limbs>;                                      \
  static_assert(sizeof(scalar_t) == sizeof(std::uint32_t) * limbs);                                      \
  }                                                                                                      \
  VERGLAS_ICICLE_VECTORS(X, X::scalar_t)                                                                 \
  cudaError_t X##_build_merkle_tree(const X::scalar_t* leaves, X::scalar_t* digests, unsigned height,    \
                                    unsigned input_block_len,                                            \
                                    const hash::SpongeHasher<X::scalar_t, X::scalar_t>* compression,     \
                                    const hash::SpongeHasher<X::scalar_t, X::scalar_t>* bottom_layer,    \
                                    const merkle_tree::TreeBuilderConfig VERGLAS_ICICLE_REF config);     \
  cudaError_t X##_mmcs_commit_cuda(const matrix::Matrix<X::scalar_t>* leaves, unsigned number_of_inputs, \
                                   X::scalar_t* digests,                                                 \
                                   const hash::SpongeHasher<X::scalar_t, X::scalar_t>* hasher,           \
                                   const hash::SpongeHasher<X::scalar_t, X::scalar_t>* compression,      \
                                   const merkle_tree::TreeBuilderConfig VERGLAS_ICICLE_REF config);

#define VERGLAS_ICICLE_EXTENSION(X)                       \
  namespace X {                                           \
  using extension_t = verglas::icicle::Quartic<scalar_t>; \
  }                                                       \
  VERGLAS_ICICLE_VECTORS(X##_extension, X::extension_t)

#define VERGLAS_ICICLE_CURVE(X, scalar_limbs, base_limbs)                         \
  VERGLAS_ICICLE_FIELD(X, scalar_limbs)                                           \
  namespace X {                                                                   \
  using point_field_t = verglas::icicle::Element<struct Coordinates, base_limbs>; \
  using affine_t = verglas::icicle::AffinePoint<point_field_t>;                   \
  using projective_t = verglas::icicle::ProjectivePoint<point_field_t>;           \
  }                                                                               \
  VERGLAS_ICICLE_GROUP(X, X::scalar_t, X::affine_t, X::projective_t)              \
  VERGLAS_ICICLE_POSEIDON(X)

#define VERGLAS_ICICLE_PAIRING_CURVE(X, scalar_limbs, base_limbs, G2Field)      \
  VERGLAS_ICICLE_CURVE(X, scalar_limbs, base_limbs)                             \
  namespace X {                                                                 \
  using g2_point_field_t = G2Field;                                             \
  using g2_affine_t = verglas::icicle::AffinePoint<g2_point_field_t>;           \
  using g2_projective_t = verglas::icicle::ProjectivePoint<g2_point_field_t>;   \
  }                                                                             \
  VERGLAS_ICICLE_GROUP(X##_g2, X::scalar_t, X::g2_affine_t, X::g2_projective_t) \
  VERGLAS_ICICLE_NTT(X)                                                         \
  VERGLAS_ICICLE_TRANSFORM(X##_ecntt_cuda, X::scalar_t, X::projective_t)

#define VERGLAS_ICICLE_KECCAK(bits)                                                                      \
  cudaError_t keccak##bits##_cuda(std::uint8_t* input, int input_block_size, int number_of_blocks,       \
                                  std::uint8_t* output, keccak::KeccakConfig VERGLAS_ICICLE_REF config); \
  cudaError_t build_keccak##bits##_merkle_tree_cuda(                                                     \
      const std::uint8_t* leaves, std::uint64_t* digests, unsigned height, unsigned input_block_len,     \
      const merkle_tree::TreeBuilderConfig VERGLAS_ICICLE_REF config);

extern "C" {

/// Why this thread's last failed call failed. The text lasts until its next failure. ICICLE has no such
/// function.
const char* verglas_icicle_last_error();

VERGLAS_ICICLE_PAIRING_CURVE(bn254, 8, 8, verglas::icicle::Quadratic<point_field_t>)
VERGLAS_ICICLE_POSEIDON2(bn254)
VERGLAS_ICICLE_PAIRING_CURVE(bls12_381, 8, 12, verglas::icicle::Quadratic<point_field_t>)
VERGLAS_ICICLE_PAIRING_CURVE(bls12_377, 8, 12, verglas::icicle::Quadratic<point_field_t>)
VERGLAS_ICICLE_PAIRING_CURVE(bw6_761, 12, 24, point_field_t)
VERGLAS_ICICLE_CURVE(grumpkin, 8, 8)

VERGLAS_ICICLE_FIELD(stark252, 8)
VERGLAS_ICICLE_NTT(stark252)

VERGLAS_ICICLE_FIELD(babybear, 1)
VERGLAS_ICICLE_EXTENSION(babybear)
VERGLAS_ICICLE_NTT(babybear)
VERGLAS_ICICLE_TRANSFORM(babybear_extension_ntt_cuda, babybear::scalar_t, babybear::extension_t)
VERGLAS_ICICLE_POSEIDON2(babybear)

VERGLAS_ICICLE_FIELD(m31, 1)
VERGLAS_ICICLE_EXTENSION(m31)

VERGLAS_ICICLE_KECCAK(256)
VERGLAS_ICICLE_KECCAK(512)

}  // extern "C"

// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

// The exported names, for each curve and field in the build. The compiler checks them against icicle.hpp.

#include "functions.hpp"

namespace vi = verglas::icicle;
using device_context::DeviceContext;
using merkle_tree::TreeBuilderConfig;

namespace {

template <class S>
cudaError_t transform(const char* field, const char* type, const void* input, int size, ntt::NTTDir direction,
                      const ntt::NTTConfig<S>* config, void* output) {
  if (config == nullptr) return vi::transform(field, type, input, size, direction, nullptr, output);
  const auto& [ctx, coset, batch, columns, ordering, input_on_device, output_on_device, is_async, algorithm] =
      *config;
  const vi::TransformConfig erased{
      ctx, &coset, batch, columns, ordering, input_on_device, output_on_device, is_async, algorithm};
  return vi::transform(field, type, input, size, direction, &erased, output);
}

}  // namespace

// X is ICICLE's prefix, and `field`, `group` and `type` are Verglas's names.
// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

#define COMBINE(name, T, field, operation)                                        \
  cudaError_t name(T* a, T* b, int n, vec_ops::VecOpsConfig* config, T* result) { \
    return vi::combine(field, vi::Operation::operation, a, b, n, config, result); \
  }

#define FORMS(generate_name, convert_name, T, type)                                    \
  void generate_name(T* output, int size) { vi::generate(type, output, size); }        \
  cudaError_t convert_name(T* data, std::size_t n, bool is_into, DeviceContext* ctx) { \
    return vi::convert_montgomery(type, data, n, is_into, ctx);                        \
  }

#define VECTORS(X, T, field)                                                                               \
  COMBINE(X##_add_cuda, T, field, add)                                                                     \
  COMBINE(X##_sub_cuda, T, field, subtract)                                                                \
  COMBINE(X##_mul_cuda, T, field, multiply)                                                                \
  FORMS(X##_generate_scalars, X##_scalar_convert_montgomery, T, field)                                     \
  cudaError_t X##_accumulate_cuda(T* a, T* b, int n, vec_ops::VecOpsConfig* config) {                      \
    return vi::accumulate(field, a, b, n, config);                                                         \
  }                                                                                                        \
  cudaError_t X##_transpose_matrix_cuda(const T* input, std::uint32_t row_size, std::uint32_t column_size, \
                                        T* output, DeviceContext* ctx, bool on_device, bool is_async) {    \
    return vi::transpose(field, input, row_size, column_size, output, ctx, on_device, is_async);           \
  }                                                                                                        \
  cudaError_t X##_bit_reverse_cuda(const T* input, std::uint64_t n, vec_ops::BitReverseConfig* config,     \
                                   T* output) {                                                            \
    return vi::bit_reverse(field, input, n, config, output);                                               \
  }

#define FIELD(X, S, field)                                                                                  \
  VECTORS(X, S, field)                                                                                      \
  cudaError_t X##_build_merkle_tree(const S* leaves, S* digests, unsigned height, unsigned block_length,    \
                                    const hash::Hasher<S, S>* compression,                                  \
                                    const hash::Hasher<S, S>* bottom_layer,                                 \
                                    const TreeBuilderConfig* config) {                                      \
    return vi::build_tree(field, leaves, digests, height, block_length, compression, bottom_layer, config); \
  }                                                                                                         \
  cudaError_t X##_mmcs_commit_cuda(const matrix::Matrix<S>* leaves, unsigned count, S* digests,             \
                                   const hash::Hasher<S, S>* hasher, const hash::Hasher<S, S>* compression, \
                                   const TreeBuilderConfig* config) {                                       \
    return vi::commit(field, leaves, count, digests, hasher, compression, config);                          \
  }

#define TRANSFORM(name, S, T, field, type)                                                                  \
  cudaError_t name(const T* input, int size, ntt::NTTDir direction, ntt::NTTConfig<S>* config, T* output) { \
    return transform(field, type, input, size, direction, config, output);                                  \
  }

// ICICLE's root of order n is base^((p - 1) / n).
#define NTT(X, S, field, base)                                                                  \
  TRANSFORM(X##_ntt_cuda, S, S, field, field)                                                   \
  cudaError_t X##_initialize_domain(S* root, DeviceContext* ctx, bool /*fast_twiddles_mode*/) { \
    return vi::initialize_domain(field, root, ctx);                                             \
  }                                                                                             \
  cudaError_t X##_release_domain(DeviceContext* ctx) { return vi::release_domain(field, ctx); } \
  S X##_get_root_of_unity(std::uint32_t size) {                                                 \
    S root{};                                                                                   \
    vi::root_of_unity(field, base, size, &root);                                                \
    return root;                                                                                \
  }

#define GROUP(X, S, Affine, Projective, field, group)                                                        \
  FORMS(X##_generate_affine_points, X##_affine_convert_montgomery, Affine, group)                            \
  FORMS(X##_generate_projective_points, X##_projective_convert_montgomery, Projective, group "/homogeneous") \
  cudaError_t X##_msm_cuda(const S* scalars, const Affine* points, int size, msm::MSMConfig* config,         \
                           Projective* out) {                                                                \
    return vi::sum(field, group, scalars, points, size, config, out);                                        \
  }                                                                                                          \
  cudaError_t X##_precompute_msm_points_cuda(Affine* points, int size, msm::MSMConfig* config,               \
                                             Affine* table) {                                                \
    return vi::precompute(field, group, points, size, config, table);                                        \
  }                                                                                                          \
  cudaError_t X##_precompute_msm_bases_cuda(Affine* points, int count, int factor, int /*c*/,                \
                                            bool on_device, DeviceContext* ctx, Affine* table) {             \
    return vi::precompute(field, group, points, count, factor, on_device, ctx, table);                       \
  }                                                                                                          \
  bool X##_eq(Projective* a, Projective* b) { return vi::equal(group, a, b); }                               \
  void X##_to_affine(Projective* point, Affine* out) { vi::to_affine(group, point, out); }

#define HASHER(X, S, Hasher, field)                                                                  \
  cudaError_t X##_hash_many_cuda(const Hasher* hasher, const S* inputs, S* output, unsigned count,   \
                                 unsigned input_length, unsigned output_length,                      \
                                 hash::SpongeConfig* config) {                                       \
    return vi::hash_many(field, hasher, inputs, output, count, input_length, output_length, config); \
  }                                                                                                  \
  cudaError_t X##_delete_cuda(Hasher* hasher) { return vi::delete_hasher(field, hasher); }

#define CREATE_POSEIDON(name, S, field, Tag, tag_address)                                                 \
  cudaError_t name(poseidon::Poseidon<S>** hasher, unsigned arity, unsigned alpha, unsigned partial,      \
                   unsigned half, const S* constants, const S* mds, const S* pre_sparse, const S* sparse, \
                   Tag tag, DeviceContext* ctx) {                                                         \
    return vi::create_poseidon(                                                                           \
        field, static_cast<void*>(hasher),                                                                \
        {arity, alpha, partial, half, constants, mds, pre_sparse, sparse, tag_address}, ctx);             \
  }

#define CURVE(X, S, field)                                                                                 \
  FIELD(X, S, field)                                                                                       \
  GROUP(X, S, X::affine_t, X::projective_t, field, field "-g1")                                            \
  HASHER(X##_poseidon, S, poseidon::Poseidon<S>, field)                                                    \
  CREATE_POSEIDON(X##_poseidon_create_cuda, S, field, const S*, tag)                                       \
  CREATE_POSEIDON(X##_poseidon_create_by_value_cuda, S, field, S, &tag)                                    \
  cudaError_t X##_poseidon_load_cuda(poseidon::Poseidon<S>** hasher, unsigned arity, DeviceContext* ctx) { \
    return vi::load_poseidon(field, static_cast<void*>(hasher), arity, ctx);                               \
  }

#define PAIRING_CURVE(X, S, field, base)                                   \
  CURVE(X, S, field)                                                       \
  GROUP(X##_g2, S, X::g2_affine_t, X::g2_projective_t, field, field "-g2") \
  NTT(X, S, field, base)                                                   \
  TRANSFORM(X##_ecntt_cuda, S, X::projective_t, field, field "-g1/homogeneous")

#define POSEIDON2(X, S, field)                                                                           \
  HASHER(X##_poseidon2, S, poseidon2::Poseidon2<S>, field)                                               \
  cudaError_t X##_poseidon2_create_cuda(poseidon2::Poseidon2<S>** hasher, unsigned width, unsigned rate, \
                                        unsigned alpha, unsigned internal, unsigned external,            \
                                        const S* constants, const S* diagonal, poseidon2::MdsType mds,   \
                                        poseidon2::DiffusionStrategy diffusion, DeviceContext* ctx) {    \
    return vi::create_poseidon2(field, static_cast<void*>(hasher), {width, rate, mds, diffusion},        \
                                {alpha, internal, external, constants, diagonal}, ctx);                  \
  }                                                                                                      \
  cudaError_t X##_poseidon2_load_cuda(poseidon2::Poseidon2<S>** hasher, unsigned width, unsigned rate,   \
                                      poseidon2::MdsType mds, poseidon2::DiffusionStrategy diffusion,    \
                                      DeviceContext* ctx) {                                              \
    return vi::load_poseidon2(field, static_cast<void*>(hasher), {width, rate, mds, diffusion}, ctx);    \
  }

#define KECCAK(bits)                                                                                    \
  cudaError_t keccak##bits##_cuda(std::uint8_t* input, int length, int count, std::uint8_t* output,     \
                                  hash::SpongeConfig* config) {                                         \
    return vi::hash_bytes(bits, input, length, count, output, config);                                  \
  }                                                                                                     \
  cudaError_t build_keccak##bits##_merkle_tree_cuda(const std::uint8_t* leaves, std::uint64_t* digests, \
                                                    unsigned height, unsigned block_length,             \
                                                    const TreeBuilderConfig* config) {                  \
    return vi::build_keccak_tree(bits, leaves, digests, height, block_length, config);                  \
  }

extern "C" {

#ifdef WITH_BN254
PAIRING_CURVE(bn254, bn254::scalar_t, "bn254", 5)
POSEIDON2(bn254, bn254::scalar_t, "bn254")
#endif

#ifdef WITH_BLS12_381
PAIRING_CURVE(bls12_381, bls12_381::scalar_t, "bls12-381", 5)
#endif

#ifdef WITH_BLS12_377
PAIRING_CURVE(bls12_377, bls12_377::scalar_t, "bls12-377", 22)
#endif

#ifdef WITH_BW6_761
PAIRING_CURVE(bw6_761, bw6_761::scalar_t, "bw6-761", 15)
#endif

#ifdef WITH_GRUMPKIN
CURVE(grumpkin, grumpkin::scalar_t, "grumpkin")
#endif

#ifdef WITH_STARK252
FIELD(stark252, stark252::scalar_t, "stark252")
NTT(stark252, stark252::scalar_t, "stark252", 3)
#endif

#ifdef WITH_BABYBEAR
FIELD(babybear, babybear::scalar_t, "babybear")
VECTORS(babybear_extension, babybear::extension_t, "babybear-ext4")
// The base's 15th power is 137, which is ICICLE's root of order 2^27.
NTT(babybear, babybear::scalar_t, "babybear", 593866669)
TRANSFORM(babybear_extension_ntt_cuda, babybear::scalar_t, babybear::extension_t, "babybear", "babybear-ext4")
POSEIDON2(babybear, babybear::scalar_t, "babybear")
#endif

#ifdef WITH_M31
FIELD(m31, m31::scalar_t, "mersenne31")
VECTORS(m31_extension, m31::extension_t, "mersenne31-ext4")
#endif

KECCAK(256)
KECCAK(512)

}  // extern "C"

// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

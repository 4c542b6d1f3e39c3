// ICICLE's functions, each written once. `field`, `group` and `type` are Verglas's names for types.
#pragma once

#include "icicle.hpp"

namespace verglas::icicle {

using device_context::DeviceContext;
using merkle_tree::TreeBuilderConfig;

// vectors.cpp

enum class Operation { add, subtract, multiply };

cudaError_t combine(const char* field, Operation operation, const void* a, const void* b, int n,
                    const vec_ops::VecOpsConfig* config, void* result);
cudaError_t accumulate(const char* field, void* a, const void* b, int n, const vec_ops::VecOpsConfig* config);
cudaError_t transpose(const char* field, const void* input, std::uint32_t row_size, std::uint32_t column_size,
                      void* output, const DeviceContext* ctx, bool on_device, bool is_async);
cudaError_t bit_reverse(const char* field, const void* input, std::uint64_t n,
                        const vec_ops::BitReverseConfig* config, void* output);
/// These two also take points.
void generate(const char* type, void* output, int size);
cudaError_t convert_montgomery(const char* type, void* data, std::size_t n, bool is_into,
                               const DeviceContext* ctx);

// points.cpp

cudaError_t sum(const char* field, const char* group, const void* scalars, const void* points, int msm_size,
                const msm::MSMConfig* config, void* results);
cudaError_t precompute(const char* field, const char* group, const void* points, int msm_size,
                       const msm::MSMConfig* config, void* table);
cudaError_t precompute(const char* field, const char* group, const void* points, int count, int factor,
                       bool on_device, const DeviceContext* ctx, void* table);
bool equal(const char* group, const void* a, const void* b);
void to_affine(const char* group, const void* projective, void* affine);

// transforms.cpp

/// An NTTConfig without its scalar's type, and with the coset's address in its place.
using TransformConfig = ntt::NTTConfig<const void*>;

cudaError_t initialize_domain(const char* field, const void* root, const DeviceContext* ctx);
cudaError_t release_domain(const char* field, const DeviceContext* ctx);
/// Writes base^((p - 1) / n), where n is `size` rounded up to a power of two.
void root_of_unity(const char* field, std::uint32_t base, std::uint32_t size, void* root);
cudaError_t transform(const char* field, const char* type, const void* input, int size, ntt::NTTDir direction,
                      const TransformConfig* config, void* output);

// poseidon.cpp and poseidon2.cpp. `hasher` is the address of the caller's pointer.

struct PoseidonTables {
  unsigned arity;
  unsigned alpha;
  unsigned partial_rounds;
  unsigned full_rounds_half;
  const void* round_constants;
  const void* mds_matrix;
  const void* non_sparse_matrix;
  const void* sparse_matrices;
  const void* domain_tag;
};

struct Poseidon2Layers {
  unsigned width;
  unsigned rate;
  poseidon2::MdsType mds;
  poseidon2::DiffusionStrategy diffusion;
};

struct Poseidon2Tables {
  unsigned alpha;
  unsigned internal_rounds;
  unsigned external_rounds;
  const void* round_constants;
  const void* diagonal;
};

cudaError_t create_poseidon(const char* field, void* hasher, const PoseidonTables& tables,
                            const DeviceContext* ctx);
cudaError_t load_poseidon(const char* field, void* hasher, unsigned arity, const DeviceContext* ctx);
cudaError_t create_poseidon2(const char* field, void* hasher, const Poseidon2Layers& layers,
                             const Poseidon2Tables& tables, const DeviceContext* ctx);
cudaError_t load_poseidon2(const char* field, void* hasher, const Poseidon2Layers& layers,
                           const DeviceContext* ctx);

// hashers.cpp

cudaError_t hash_many(const char* field, const void* hasher, const void* inputs, void* output, unsigned count,
                      unsigned input_length, unsigned output_length, const hash::SpongeConfig* config);
cudaError_t delete_hasher(const char* field, const void* hasher);
cudaError_t hash_bytes(int bits, const void* input, int length, int count, void* output,
                       const hash::SpongeConfig* config);

// trees.cpp

cudaError_t build_tree(const char* field, const void* leaves, void* digests, unsigned height,
                       unsigned block_length, const void* compression, const void* bottom_layer,
                       const TreeBuilderConfig* config);
cudaError_t build_keccak_tree(int bits, const void* leaves, void* digests, unsigned height,
                              unsigned block_length, const TreeBuilderConfig* config);
cudaError_t commit(const char* field, const void* matrices, unsigned count, void* digests, const void* hasher,
                   const void* compression, const TreeBuilderConfig* config);

}  // namespace verglas::icicle

// verglas._native: the C interface under its own names less "verglas_", and DLPack's capsules. Everything
// that a user sees is written in Python. src/verglas/_native.pyi gives the signatures.

#include <nanobind/ndarray.h>

#include <bit>
#include <exception>

#include "binder.hpp"

namespace verglas::python {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

void bind_arrays(nb::module_& module) {
  nb::class_<verglas_array>{module, "Array"}
      .def(
          "__init__",
          [](verglas_array* self, std::uintptr_t data, verglas_buffer owner, uint64_t offset, uint64_t length,
             uint64_t stride, uint64_t vectors, verglas_type type, uint32_t layout, int32_t card) {
            const uint32_t memory = card < 0 ? VERGLAS_HOST : VERGLAS_DEVICE;
            new (self) verglas_array{std::bit_cast<void*>(data),
                                     owner,
                                     offset,
                                     length,
                                     stride,
                                     vectors,
                                     type,
                                     layout,
                                     memory,
                                     card};
          })
      .def_ro("owner", &verglas_array::owner)
      .def_ro("length", &verglas_array::length)
      .def_ro("stride", &verglas_array::stride);
}

void bind_options(nb::module_& module) {
  bind_struct<verglas_context_options, int32_t, uint64_t, uint64_t, uint64_t>(module, "ContextOptions");
  bind_struct<verglas_bases_options, uint32_t, uint64_t>(module, "BasesOptions");
  bind_struct<verglas_msm_options, int32_t>(module, "MsmOptions");
  bind_struct<verglas_fixed_base_options, uint32_t, uint64_t, uint64_t>(module, "FixedBaseOptions");
  bind_struct<verglas_ntt_options, uint32_t, uint32_t>(module, "NttOptions");
  bind_struct<verglas_lde_options, uint32_t, uint32_t, uint32_t>(module, "LdeOptions");
  bind_struct<verglas_byte_hash_options, int32_t, uint32_t, uint32_t>(module, "ByteHashOptions");
  bind_struct<verglas_sponge_options, int32_t, int32_t, int32_t, int32_t, uint32_t, uint32_t, uint32_t>(
      module, "SpongeOptions");
  bind_struct<verglas_poseidon_shape, int32_t, int32_t, int32_t, int32_t>(module, "PoseidonShape");
  bind_struct<verglas_puzzle, int32_t, uint32_t, int32_t, int32_t, uint32_t, uint32_t>(module, "Puzzle");
  bind_struct<verglas_merkle_options, int32_t, int32_t, uint32_t, int32_t>(module, "MerkleOptions");
  bind_struct<verglas_matrix_shape, uint64_t, uint64_t>(module, "MatrixShape");
  bind_struct<verglas_kzg_options, uint32_t, uint64_t, uint32_t, uint32_t, uint32_t, uint32_t, uint64_t>(
      module, "KzgOptions");
  bind_struct<verglas_ethereum_options, uint32_t, uint64_t, uint64_t>(module, "EthereumOptions");
  bind_struct<verglas_groth16_options, uint32_t, uint64_t, uint64_t>(module, "Groth16Options");
  bind_struct<verglas_groth16_prove_options, uint32_t>(module, "Groth16ProveOptions");
}

nb::bytes bytes_at(const void* data, std::size_t size) {
  return data == nullptr ? nb::bytes{""} : nb::bytes{data, size};
}

void bind_descriptions(nb::module_& module) {
  using Type = verglas_type_info;
  nb::class_<Type>{module, "TypeInfo"}
      .def_ro("kind", &Type::kind)
      .def_ro("name", &Type::name)
      .def_ro("itemsize", &Type::bytes)
      .def_ro("word_bytes", &Type::word_bytes)
      .def_ro("montgomery", &Type::montgomery)
      .def_ro("plain", &Type::plain)
      .def_ro("degree", &Type::degree)
      .def_ro("two_adicity", &Type::two_adicity)
      .def_ro("scalar", &Type::scalar)
      .def_prop_ro("modulus", [](const Type& type) { return bytes_at(type.modulus, type.word_bytes); })
      .def_prop_ro("generator", [](const Type& type) { return bytes_at(type.generator, type.bytes); });
  nb::class_<verglas_device_info>{module, "DeviceInfo"}
      .def_ro("card", &verglas_device_info::card)
      .def_ro("processors", &verglas_device_info::processors)
      .def_ro("compute_capability", &verglas_device_info::compute_capability)
      .def_ro("memory_bytes", &verglas_device_info::memory_bytes)
      .def_prop_ro("model", [](const verglas_device_info& device) { return nb::str{device.model}; });
  nb::class_<verglas_context_info>{module, "ContextInfo"}
      .def_ro("card", &verglas_context_info::card)
      .def_ro("stream", &verglas_context_info::stream)
      .def_ro("max_threads", &verglas_context_info::max_threads)
      .def_ro("memory_budget", &verglas_context_info::memory_budget)
      .def_ro("memory_in_use", &verglas_context_info::memory_in_use)
      .def_ro("peak_memory", &verglas_context_info::peak_memory);
  using Buffer = verglas_buffer_info;
  nb::class_<Buffer>{module, "BufferInfo"}
      .def_ro("card", &Buffer::card)
      .def_ro("read_only", &Buffer::read_only)
      .def_prop_ro("address",
                   [](const Buffer& buffer) { return std::bit_cast<std::uintptr_t>(buffer.data); });
  nb::class_<verglas_polynomial_info>{module, "PolynomialInfo"}
      .def_ro("type", &verglas_polynomial_info::type)
      .def_ro("length", &verglas_polynomial_info::length)
      .def_ro("as_evaluations", &verglas_polynomial_info::as_evaluations);
  nb::class_<verglas_hasher_info>{module, "HasherInfo"}
      .def_ro("input", &verglas_hasher_info::input)
      .def_ro("digest", &verglas_hasher_info::digest)
      .def_ro("digest_size", &verglas_hasher_info::digest_size);
  nb::class_<verglas_tree_info>{module, "TreeInfo"}
      .def_ro("path_length", &verglas_tree_info::path_length)
      .def_ro("leaf_count", &verglas_tree_info::leaf_count);
  nb::class_<verglas_ptau_info>{module, "PtauInfo"}.def_ro("curve", &verglas_ptau_info::curve);
  nb::class_<verglas_kzg_info>{module, "KzgInfo"}
      .def_ro("domain_size", &verglas_kzg_info::domain_size)
      .def_ro("monomial", &verglas_kzg_info::monomial)
      .def_ro("lagrange", &verglas_kzg_info::lagrange);
  nb::class_<verglas_groth16_info>{module, "Groth16Info"}
      .def_ro("curve", &verglas_groth16_info::curve)
      .def_ro("signals", &verglas_groth16_info::signals)
      .def_ro("public_inputs", &verglas_groth16_info::public_inputs);
}

/// Copies out every part of every opening, as stored.
nb::list tree_open(verglas_context ctx, verglas_tree tree, const std::vector<verglas_array>& leaves,
                   uint64_t batches, const verglas_array& indices) {
  std::vector<verglas_array> parts(indices.length * (batches + 1));
  verglas_handle storage = 0;
  call(verglas_tree_open, ctx, tree, leaves.data(), batches, indices, parts.data(), &storage);
  const auto close = [](const verglas_handle* handle) { verglas_status_free(verglas_close(*handle)); };
  const std::unique_ptr<verglas_handle, decltype(close)> closer{&storage, close};

  nb::list copies;
  for (const verglas_array& part : parts) {
    auto type = blank<verglas_type_info>();
    verglas_status_free(verglas_type_describe(part.type, &type));
    copies.append(bytes_at(part.data, part.length * type.bytes));
  }
  return copies;
}

/// Runs a C function that takes calls. What they raise comes before its own failure, which they may have
/// caused.
template <auto Function>
uint64_t call_with(verglas_context ctx, const nb::callable& calls) {
  struct Lent {
    const nb::callable& calls;
    std::exception_ptr raised;
  } lent{calls, nullptr};
  const verglas_calls enter = [](void* user, verglas_context stand_in) {
    const nb::gil_scoped_acquire acquired;
    Lent& given = *static_cast<Lent*>(user);
    try {
      given.calls(stand_in);
      return verglas_status{};
    } catch (...) {
      given.raised = std::current_exception();
      // Any failure stops the C function.
      return verglas_context_synchronize(0);
    }
  };
  try {
    uint64_t result = 0;
    call(Function, ctx, enter, &lent, &result);
    return result;
  } catch (const nb::python_error&) {
    if (lent.raised) std::rethrow_exception(lent.raised);
    throw;
  }
}

void bind_functions(nb::module_& module) {
  module.def("version", verglas_version);
  module.def("type_count", verglas_type_count);
  module.def("best_context_create", [](const verglas_context_options& options) {
    verglas_context ctx = 0;
    call(verglas_context_create, nullptr, &options, &ctx);
    return ctx;
  });
  module.def("tree_open", tree_open);
  module.def("graph_create", call_with<verglas_graph_create>);
  module.def("memory_needed", call_with<verglas_memory_needed>);

#define VERGLAS_BIND(name) bind_function(module, #name, verglas_##name)
  VERGLAS_BIND(close);
  VERGLAS_BIND(type_named);
  VERGLAS_BIND(type_describe);

  VERGLAS_BIND(device_count);
  VERGLAS_BIND(device_describe);
  VERGLAS_BIND(require_cuda);
  VERGLAS_BIND(context_create);
  VERGLAS_BIND(context_fork);
  VERGLAS_BIND(context_wait_for);
  VERGLAS_BIND(context_synchronize);
  VERGLAS_BIND(context_describe);
  VERGLAS_BIND(graph_replay);
  VERGLAS_BIND(buffer_create);
  VERGLAS_BIND(buffer_describe);
  VERGLAS_BIND(copy);
  VERGLAS_BIND(fill_zero);
  VERGLAS_BIND(convert);
  VERGLAS_BIND(fill_random);

  VERGLAS_BIND(vec_add);
  VERGLAS_BIND(vec_subtract);
  VERGLAS_BIND(vec_multiply);
  VERGLAS_BIND(vec_divide);
  VERGLAS_BIND(vec_negate);
  VERGLAS_BIND(vec_invert);
  VERGLAS_BIND(vec_power);
  VERGLAS_BIND(vec_powers);
  VERGLAS_BIND(vec_sum);
  VERGLAS_BIND(vec_product);
  VERGLAS_BIND(vec_inner_product);
  VERGLAS_BIND(vec_prefix_sum);
  VERGLAS_BIND(vec_prefix_product);
  VERGLAS_BIND(vec_bit_reverse);
  VERGLAS_BIND(vec_transpose);
  VERGLAS_BIND(vec_gather);
  VERGLAS_BIND(sparse_matrix_create);
  VERGLAS_BIND(sparse_matrix_multiply);

  VERGLAS_BIND(root_of_unity);
  VERGLAS_BIND(domain_create);
  VERGLAS_BIND(ntt);
  VERGLAS_BIND(ecntt);
  VERGLAS_BIND(lde);
  VERGLAS_BIND(convolve);

  VERGLAS_BIND(bases_create);
  VERGLAS_BIND(bases_memory);
  VERGLAS_BIND(msm);
  VERGLAS_BIND(points_multiply);
  VERGLAS_BIND(fixed_base_create);
  VERGLAS_BIND(fixed_base_multiply);
  VERGLAS_BIND(points_check);
  VERGLAS_BIND(points_first_flaw);
  VERGLAS_BIND(points_compressed_size);
  VERGLAS_BIND(points_compress);
  VERGLAS_BIND(points_decompress);

  VERGLAS_BIND(polynomial_from_coefficients);
  VERGLAS_BIND(polynomial_from_evaluations);
  VERGLAS_BIND(polynomial_embed);
  VERGLAS_BIND(polynomial_describe);
  VERGLAS_BIND(polynomial_elements);
  VERGLAS_BIND(polynomial_to_coefficients);
  VERGLAS_BIND(polynomial_degree);
  VERGLAS_BIND(polynomial_slice);
  VERGLAS_BIND(polynomial_add);
  VERGLAS_BIND(polynomial_subtract);
  VERGLAS_BIND(polynomial_multiply);
  VERGLAS_BIND(polynomial_add_element);
  VERGLAS_BIND(polynomial_multiply_element);
  VERGLAS_BIND(polynomial_divide);
  VERGLAS_BIND(polynomial_divide_by_linear);
  VERGLAS_BIND(polynomial_divide_by_vanishing);
  VERGLAS_BIND(polynomial_evaluate);
  VERGLAS_BIND(polynomial_evaluate_on);

  VERGLAS_BIND(hash_preset);
  VERGLAS_BIND(hasher_create);
  VERGLAS_BIND(byte_hasher_create);
  VERGLAS_BIND(sponge_hasher_create);
  VERGLAS_BIND(hasher_describe);
  VERGLAS_BIND(hash);
  VERGLAS_BIND(compress);
  VERGLAS_BIND(poseidon_create);
  VERGLAS_BIND(unchecked_poseidon_from_optimised);
  VERGLAS_BIND(poseidon2_create);
  VERGLAS_BIND(poseidon_grain);
  VERGLAS_BIND(poseidon2_grain);
  VERGLAS_BIND(hasher_permutation);
  VERGLAS_BIND(permutation_width);
  VERGLAS_BIND(permute);
  VERGLAS_BIND(sponges_create);
  VERGLAS_BIND(sponges_absorb);
  VERGLAS_BIND(sponges_squeeze);
  VERGLAS_BIND(permutation_grind);
  VERGLAS_BIND(hasher_grind);

  VERGLAS_BIND(tree_create);
  VERGLAS_BIND(tree_describe);
  VERGLAS_BIND(tree_cap);
  VERGLAS_BIND(tree_level);
  VERGLAS_BIND(verifier_create);
  VERGLAS_BIND(tree_verifier);
  VERGLAS_BIND(verify_opening);

  VERGLAS_BIND(pairing_check);
  VERGLAS_BIND(kzg_setup_create);
  VERGLAS_BIND(ptau_describe);
  VERGLAS_BIND(kzg_setup_load_ptau);
  VERGLAS_BIND(kzg_setup_describe);
  VERGLAS_BIND(kzg_setup_points);
  VERGLAS_BIND(kzg_verifier_create);
  VERGLAS_BIND(kzg_commit);
  VERGLAS_BIND(kzg_evaluate);
  VERGLAS_BIND(kzg_open);
  VERGLAS_BIND(kzg_open_folded);
  VERGLAS_BIND(kzg_verify);
  VERGLAS_BIND(kzg_verify_folded);

  VERGLAS_BIND(ethereum_setup_load);
  VERGLAS_BIND(blob_to_kzg_commitment);
  VERGLAS_BIND(compute_kzg_proof);
  VERGLAS_BIND(compute_blob_kzg_proof);
  VERGLAS_BIND(verify_kzg_proof);
  VERGLAS_BIND(verify_blob_kzg_proof_batch);
  VERGLAS_BIND(compute_cells);
  VERGLAS_BIND(compute_cells_and_kzg_proofs);
  VERGLAS_BIND(recover_cells_and_kzg_proofs);
  VERGLAS_BIND(verify_cell_kzg_proof_batch);

  VERGLAS_BIND(zkey_describe);
  VERGLAS_BIND(groth16_prover_load);
  VERGLAS_BIND(groth16_witness_read);
  VERGLAS_BIND(groth16_prove);
  VERGLAS_BIND(groth16_verification_key);
  VERGLAS_BIND(groth16_verifier_create);
  VERGLAS_BIND(groth16_verify);
#undef VERGLAS_BIND
}

/// What a DLPack capsule held. Its producer gets the memory back when this is destroyed.
struct Borrowed {
  explicit Borrowed(nb::handle capsule) {
    nb::ndarray<> writable;
    read_only = !nb::try_cast(capsule, writable, false);
    tensor = read_only ? nb::cast<nb::ndarray<nb::ro>>(capsule, false) : nb::ndarray<nb::ro>{writable};
  }

  std::vector<int64_t> each_axis(const int64_t* numbers) const { return {numbers, numbers + tensor.ndim()}; }

  nb::ndarray<nb::ro> tensor;
  bool read_only;
};

/// An object with `__dlpack__`, on unsigned words that `owner` keeps alive. Strides count words.
nb::object lend(std::uintptr_t address, const std::vector<std::size_t>& shape,
                const std::vector<int64_t>& strides, std::uint8_t bits, int32_t card, bool read_only,
                nb::handle owner) {
  const auto with = [&]<class... Access>() {
    const nb::dlpack::dtype word{static_cast<std::uint8_t>(nb::dlpack::dtype_code::UInt), bits, 1};
    const int device = card < 0 ? nb::device::cpu::value : nb::device::cuda::value;
    return nb::cast(
        nb::ndarray<nb::array_api, Access...>{std::bit_cast<void*>(address), shape.size(), shape.data(),
                                              owner, strides.data(), word, device, card < 0 ? 0 : card},
        nb::rv_policy::reference);
  };
  return read_only ? with.operator()<nb::ro>() : with.operator()<>();
}

void bind_dlpack(nb::module_& module) {
  nb::class_<Borrowed>{module, "Borrowed"}
      .def(nb::init<nb::handle>())
      .def_ro("read_only", &Borrowed::read_only)
      .def_prop_ro("address",
                   [](const Borrowed& b) { return std::bit_cast<std::uintptr_t>(b.tensor.data()); })
      .def_prop_ro("shape", [](const Borrowed& b) { return b.each_axis(b.tensor.shape_ptr()); })
      .def_prop_ro("strides", [](const Borrowed& b) { return b.each_axis(b.tensor.stride_ptr()); })
      .def_prop_ro("dtype", [](const Borrowed& b) {
        const nb::dlpack::dtype word = b.tensor.dtype();
        return std::tuple{word.code, word.bits, word.lanes};
      });
  module.def("lend", lend);
}

}  // namespace
}  // namespace verglas::python

NB_MODULE(_native, module) {
  using namespace verglas::python;
  // Another library may hold a lent tensor until the process ends.
  nb::set_leak_warnings(false);
  bind_arrays(module);
  bind_options(module);
  bind_descriptions(module);
  bind_functions(module);
  bind_dlpack(module);
}

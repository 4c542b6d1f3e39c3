#include "verglas/capi/ethereum.h"

#include "capi/operands.hpp"
#include "verglas/ethereum.hpp"

using namespace verglas;
using namespace verglas::capi;
using ethereum::Setup;

static_assert(VERGLAS_BYTES_PER_ELEMENT == ethereum::bytes_per_element &&
              VERGLAS_BYTES_PER_POINT == ethereum::bytes_per_point &&
              VERGLAS_BYTES_PER_CELL == ethereum::bytes_per_cell &&
              VERGLAS_BYTES_PER_BLOB == ethereum::bytes_per_blob &&
              VERGLAS_CELLS_PER_BLOB == ethereum::cells_per_blob);

namespace {

/// As a temporary, it keeps its buffer alive until the call that takes it has returned.
template <class Byte>
struct Argument {
  Array array;

  operator View<Byte>() const { return array.view<Byte>(); }
};

Argument<const std::uint8_t> in(const verglas_array& array, const char* name) { return {{array, name}}; }
Argument<std::uint8_t> out(const verglas_array& array, const char* name) { return {output(array, name)}; }

template <class Load>
verglas_status open_setup(const verglas_ethereum_options* options, verglas_ethereum_setup* setup,
                          const Load& load) {
  return guarded([&] {
    verglas_ethereum_setup& result = *non_null(setup, "the result");
    const verglas_ethereum_options given = options_from(options);
    const ethereum::SetupOptions chosen{given.skip_cell_proofs == 0,
                                        limit(given.has_max_bytes, given.max_bytes)};
    if_built<bls12_381::Fr>([&] { result = open_handle(Kind::ethereum_setup, 0, load(chosen)); });
  });
}

template <class Work>
verglas_status with_setup(verglas_ethereum_setup setup, const Work& work) {
  return guarded(
      [&] { if_built<bls12_381::Fr>([&] { work(object_of(setup, Kind::ethereum_setup).as<Setup>()); }); });
}

template <class Work>
verglas_status verdict(verglas_ethereum_setup setup, uint32_t* valid, const Work& work) {
  return with_setup(setup, [&](const Setup& found) { *non_null(valid, "the result") = work(found); });
}

}  // namespace

verglas_status verglas_ethereum_setup_load(verglas_context ctx, const char* path,
                                           const verglas_ethereum_options* options,
                                           verglas_ethereum_setup* setup) {
  return open_setup(options, setup, [&](const ethereum::SetupOptions& chosen) {
    return Setup::load(context_of(ctx), non_null(path, "the path"), chosen);
  });
}

verglas_status verglas_ethereum_setup_parse(verglas_context ctx, verglas_array text,
                                            const verglas_ethereum_options* options,
                                            verglas_ethereum_setup* setup) {
  return open_setup(options, setup, [&](const ethereum::SetupOptions& chosen) {
    const Array array{text, "the text"};
    const auto bytes = array.span<const std::uint8_t>();
    return Setup::parse(context_of(ctx), {reinterpret_cast<const char*>(bytes.data()), bytes.size()}, chosen);
  });
}

verglas_status verglas_blob_to_kzg_commitment(verglas_context ctx, verglas_ethereum_setup setup,
                                              verglas_array blobs, verglas_array commitments) {
  return with_setup(setup, [&](const Setup& found) {
    blob_to_kzg_commitment(context_of(ctx), found, in(blobs, "the blobs"),
                           out(commitments, "the commitments"));
  });
}

verglas_status verglas_compute_kzg_proof(verglas_context ctx, verglas_ethereum_setup setup,
                                         verglas_array blobs, verglas_array zs, verglas_array proofs,
                                         verglas_array ys) {
  return with_setup(setup, [&](const Setup& found) {
    compute_kzg_proof(context_of(ctx), found, in(blobs, "the blobs"), in(zs, "the zs"),
                      out(proofs, "the proofs"), out(ys, "the ys"));
  });
}

verglas_status verglas_compute_blob_kzg_proof(verglas_context ctx, verglas_ethereum_setup setup,
                                              verglas_array blobs, verglas_array commitments,
                                              verglas_array proofs) {
  return with_setup(setup, [&](const Setup& found) {
    compute_blob_kzg_proof(context_of(ctx), found, in(blobs, "the blobs"), in(commitments, "the commitments"),
                           out(proofs, "the proofs"));
  });
}

verglas_status verglas_verify_kzg_proof(verglas_ethereum_setup setup, verglas_array commitment,
                                        verglas_array z, verglas_array y, verglas_array proof,
                                        uint32_t* valid) {
  return verdict(setup, valid, [&](const Setup& found) {
    return verify_kzg_proof(found, in(commitment, "the commitment"), in(z, "z"), in(y, "y"),
                            in(proof, "the proof"));
  });
}

verglas_status verglas_verify_blob_kzg_proof_batch(verglas_context ctx, verglas_ethereum_setup setup,
                                                   verglas_array blobs, verglas_array commitments,
                                                   verglas_array proofs, uint32_t* valid) {
  return verdict(setup, valid, [&](const Setup& found) {
    return verify_blob_kzg_proof_batch(context_of(ctx), found, in(blobs, "the blobs"),
                                       in(commitments, "the commitments"), in(proofs, "the proofs"));
  });
}

verglas_status verglas_compute_cells(verglas_context ctx, verglas_ethereum_setup setup, verglas_array blobs,
                                     verglas_array cells) {
  return with_setup(setup, [&](const Setup& found) {
    compute_cells(context_of(ctx), found, in(blobs, "the blobs"), out(cells, "the cells"));
  });
}

verglas_status verglas_compute_cells_and_kzg_proofs(verglas_context ctx, verglas_ethereum_setup setup,
                                                    verglas_array blobs, verglas_array cells,
                                                    verglas_array proofs) {
  return with_setup(setup, [&](const Setup& found) {
    compute_cells_and_kzg_proofs(context_of(ctx), found, in(blobs, "the blobs"), out(cells, "the cells"),
                                 out(proofs, "the proofs"));
  });
}

verglas_status verglas_recover_cells_and_kzg_proofs(verglas_context ctx, verglas_ethereum_setup setup,
                                                    verglas_array cell_indices, verglas_array known_cells,
                                                    verglas_array cells, verglas_array proofs) {
  return with_setup(setup, [&](const Setup& found) {
    recover_cells_and_kzg_proofs(
        context_of(ctx), found, Array{cell_indices, "the cell indices"}.span<const std::uint64_t>(),
        in(known_cells, "the known cells"), out(cells, "the cells"), out(proofs, "the proofs"));
  });
}

verglas_status verglas_verify_cell_kzg_proof_batch(verglas_context ctx, verglas_ethereum_setup setup,
                                                   verglas_array commitments, verglas_array cell_indices,
                                                   verglas_array cells, verglas_array proofs,
                                                   uint32_t* valid) {
  return verdict(setup, valid, [&](const Setup& found) {
    return verify_cell_kzg_proof_batch(context_of(ctx), found, in(commitments, "the commitments"),
                                       Array{cell_indices, "the cell indices"}.span<const std::uint64_t>(),
                                       in(cells, "the cells"), in(proofs, "the proofs"));
  });
}

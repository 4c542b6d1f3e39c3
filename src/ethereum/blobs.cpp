// EIP-4844: bytes in and out around the KZG of verglas/kzg.hpp.

#include "ethereum/challenges.hpp"
#include "ethereum/elements.hpp"
#include "ethereum/entry.hpp"
#include "ethereum/items.hpp"
#include "files/validation.hpp"
#include "verglas/kzg.hpp"

namespace verglas::ethereum {
namespace {

using namespace detail;
using bls12_381::Fr;
using bls12_381::G1;

constexpr kzg::Options as_evaluations{.form = Form::evaluations};

Buffer<Fr> decode_blobs(const Context& ctx, Input blobs) {
  return decode_elements(ctx, blobs, "blob", elements_per_blob);
}

/// Writes the proofs, and returns the values.
Buffer<Fr> open(const Context& ctx, const Setup& setup, const Buffer<Fr>& blobs, const Buffer<Fr>& zs,
                Output proofs) {
  Buffer<Fr> ys{ctx, zs.size()};
  Buffer<Affine<G1>> quotients{ctx, zs.size()};
  kzg::open(ctx, setup.kzg(), rows(blobs, zs.size()), zs, ys, quotients, as_evaluations);
  points::compress(ctx, quotients, points::Encoding::zcash, proofs);
  return ys;
}

}  // namespace

void blob_to_kzg_commitment(const Context& ctx, const Setup& setup, Input blobs, Output commitments) {
  with_tables(ctx, "blob_to_kzg_commitment", setup, {commitments}, [&](const EthereumTables& tables) {
    const std::size_t count = count_items(blobs, bytes_per_blob, "the blobs");
    require_items(commitments, count, bytes_per_point, "the commitments");
    const Buffer<Fr> polynomials = decode_blobs(ctx, blobs);
    // A few sums are finished and compressed sooner on the host.
    const Context finishing =
        count <= 8 && commitments.location().memory == Memory::host ? calling_thread() : ctx;
    Buffer<Affine<G1>> sums{finishing, count};
    kzg::commit(ctx, tables.blobs, rows(polynomials, count), sums, as_evaluations);
    points::compress(finishing, sums, points::Encoding::zcash, commitments);
  });
}

void compute_kzg_proof(const Context& ctx, const Setup& setup, Input blobs, Input zs, Output proofs,
                       Output ys) {
  with_tables(ctx, "compute_kzg_proof", setup, {proofs, ys}, [&](const EthereumTables& /*tables*/) {
    const std::size_t count = count_items(blobs, bytes_per_blob, "the blobs");
    require_items(zs, count, bytes_per_element, "the zs");
    require_items(proofs, count, bytes_per_point, "the proofs");
    require_items(ys, count, bytes_per_element, "the ys");
    const Buffer<Fr> polynomials = decode_blobs(ctx, blobs);
    encode_elements(ctx, open(ctx, setup, polynomials, decode_elements(ctx, zs, "z", 1), proofs), ys);
  });
}

void compute_blob_kzg_proof(const Context& ctx, const Setup& setup, Input blobs, Input commitments,
                            Output proofs) {
  with_tables(ctx, "compute_blob_kzg_proof", setup, {proofs}, [&](const EthereumTables& tables) {
    const std::size_t count = count_items(blobs, bytes_per_blob, "the blobs");
    require_items(commitments, count, bytes_per_point, "the commitments");
    require_items(proofs, count, bytes_per_point, "the proofs");
    if (count == 0) return;
    decompressed<G1>(ctx, commitments, "the commitments");
    const Buffer<Fr> polynomials = decode_blobs(ctx, blobs);
    open(ctx, setup, polynomials, blob_challenges(ctx, tables, blobs, commitments), proofs);
  });
}

bool verify_kzg_proof(const Setup& setup, Input commitment, Input z, Input y, Input proof) {
  return naming("verify_kzg_proof", [&] {
    const Context host = calling_thread();
    const auto element = [&](Input bytes, const char* name) {
      require_items(bytes, 1, bytes_per_element, name);
      return *decode_elements(host, bytes, name, 1).data();
    };
    const auto point = [&](Input bytes, const char* name) {
      require_items(bytes, 1, bytes_per_point, name);
      return *decompressed<G1>(host, bytes, name).data();
    };
    return kzg::verify(setup.kzg().verifier_key(), point(commitment, "the commitment"), element(z, "z"),
                       element(y, "y"), point(proof, "the proof"));
  });
}

bool verify_blob_kzg_proof(const Context& ctx, const Setup& setup, Input blob, Input commitment,
                           Input proof) {
  require_items(blob, 1, bytes_per_blob, "verify_blob_kzg_proof: the blob");
  return verify_blob_kzg_proof_batch(ctx, setup, blob, commitment, proof);
}

bool verify_blob_kzg_proof_batch(const Context& ctx, const Setup& setup, Input blobs, Input commitments,
                                 Input proofs) {
  return with_tables(ctx, "verify_blob_kzg_proof", setup, {}, [&](const EthereumTables& tables) {
    const std::size_t count = count_items(blobs, bytes_per_blob, "the blobs");
    require_items(commitments, count, bytes_per_point, "the commitments");
    require_items(proofs, count, bytes_per_point, "the proofs");
    if (count == 0) return true;
    const Buffer<Affine<G1>> committed = decompressed<G1>(ctx, commitments, "the commitments");
    const Buffer<Affine<G1>> quotients = decompressed<G1>(ctx, proofs, "the proofs");
    const Buffer<Fr> polynomials = decode_blobs(ctx, blobs);
    const Buffer<Fr> zs = blob_challenges(ctx, tables, blobs, commitments);
    Buffer<Fr> ys{ctx, count};
    kzg::evaluate(ctx, tables.blobs, rows(polynomials, count), zs, ys, as_evaluations);
    return kzg::verify_batch(ctx, tables.blobs.verifier_key(), committed, zs, ys, quotients);
  });
}

}  // namespace verglas::ethereum

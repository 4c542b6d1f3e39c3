#include "verglas/capi/merkle.h"

#include "capi/hashers.hpp"
#include "verglas/merkle.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

/// What a verglas_tree or a verglas_verifier names.
template <class Erased>
struct Typed {
  Erased erased;
  verglas_type input;
  verglas_type digest;
};

using Tree = Typed<detail::SharedTree>;
using Verifier = Typed<detail::SharedPlan>;

Tree tree_of(verglas_tree handle) { return object_of(handle, Kind::tree).as<Tree>(); }

MerkleOptions merkle_options(const verglas_merkle_options* options) {
  using enum MerklePadding;
  const verglas_merkle_options given = options_from(options);
  return {given.arity == 0 ? 2 : given.arity, given.cap_height,
          choice(given.padding, {zero_digests, zero_subtrees, zero_leaves}, "the padding"),
          given.kept_levels};
}

detail::SharedHasher node_hasher_over(const TypedHasher& leaves, verglas_hasher handle) {
  const TypedHasher nodes = hasher_of(handle);
  require_type("the node hasher's digests", nodes.digest, leaves.digest);
  return nodes.erased;
}

detail::Bytes elements_at(const std::byte* data, std::size_t count, verglas_type type,
                          const Location& location = {}) {
  detail::Bytes bytes = View<const std::byte>{data, count, location};
  bytes.width = bytes.pitch = described(type).bytes;
  return bytes;
}

verglas_array host_array(detail::Blob& blob, verglas_type type) {
  verglas_array array{};
  array.data = blob.data();
  array.length = blob.size() / described(type).bytes;
  array.type = type;
  return array;
}

std::span<const std::byte> host_bytes(const Array& array, verglas_type type) {
  require_made_of(array, type);
  array.require_contiguous_on_host();
  const detail::Bytes bytes = array.bytes();
  return {bytes.data, bytes.count * bytes.width};
}

}  // namespace

verglas_status verglas_tree_create(verglas_context ctx, verglas_hasher leaf_hasher,
                                   verglas_hasher node_hasher, const verglas_array* leaves, uint64_t batches,
                                   const verglas_merkle_options* options, verglas_tree* tree) {
  return returning(tree, [&] {
    const TypedHasher hasher = hasher_of(leaf_hasher);
    const Batches input{span_of(leaves, batches, "the leaves"), hasher.input, "the leaves"};
    auto built = detail::build_tree(context_of(ctx), hasher.erased, node_hasher_over(hasher, node_hasher),
                                    input.matrices(), merkle_options(options));
    return open_handle(Kind::tree, hasher.input, Tree{std::move(built), hasher.input, hasher.digest});
  });
}

verglas_status verglas_tree_describe(verglas_tree tree, verglas_tree_info* info) {
  return describing(info, [&] {
    const Tree found = tree_of(tree);
    return verglas_tree_info{0, static_cast<std::uint32_t>(detail::path_length(*found.erased)),
                             detail::leaf_count(*found.erased)};
  });
}

verglas_status verglas_tree_cap(verglas_context ctx, verglas_tree tree, verglas_array* cap) {
  return returning(cap, [&] {
    const Tree found = tree_of(tree);
    const auto blob = std::make_shared<const detail::Blob>(detail::cap_of(context_of(ctx), *found.erased));
    return shared_array(found.digest,
                        elements_at(blob->data(), blob->size() / described(found.digest).bytes, found.digest),
                        blob);
  });
}

verglas_status verglas_tree_level(verglas_tree tree, int32_t level, verglas_array* digests) {
  return returning(digests, [&] {
    const Tree found = tree_of(tree);
    const detail::TreeLevel kept = detail::level_of(*found.erased, level);
    return shared_array(found.digest, elements_at(kept.data, kept.elements, found.digest, kept.location),
                        found.erased);
  });
}

verglas_status verglas_tree_open(verglas_context ctx, verglas_tree tree, const verglas_array* leaves,
                                 uint64_t batches, verglas_array indices, verglas_array* parts,
                                 verglas_handle* storage) {
  return returning(storage, [&] {
    const Tree found = tree_of(tree);
    const Batches input{span_of(leaves, batches, "the leaves"), found.input, "the leaves"};
    const Array wanted{indices, "the indices"};
    auto part = span_of(parts, indices.length * (batches + 1), "the parts").begin();
    const auto openings = std::make_shared<std::vector<detail::AnyOpening>>(detail::open_tree(
        context_of(ctx), *found.erased, input.matrices(), wanted.view<const std::uint64_t>()));
    const verglas_handle handle = open_handle({Kind::openings, found.input, openings});
    for (detail::AnyOpening& opening : *openings) {
      for (detail::Blob& row : opening.rows) *part++ = host_array(row, found.input);
      *part++ = host_array(opening.siblings, found.digest);
    }
    return handle;
  });
}

verglas_status verglas_verifier_create(verglas_hasher leaf_hasher, verglas_hasher node_hasher,
                                       const verglas_matrix_shape* shapes, uint64_t batches,
                                       const verglas_merkle_options* options, verglas_verifier* verifier) {
  return returning(verifier, [&] {
    const TypedHasher hasher = hasher_of(leaf_hasher);
    std::vector<MatrixShape> matrices;
    for (const auto& [height, width] : span_of(shapes, batches, "the shapes"))
      matrices.push_back({height, width});
    auto plan = detail::plan_tree(hasher.erased, node_hasher_over(hasher, node_hasher), std::move(matrices),
                                  merkle_options(options));
    return open_handle(Kind::verifier, hasher.input, Verifier{std::move(plan), hasher.input, hasher.digest});
  });
}

verglas_status verglas_tree_verifier(verglas_tree tree, verglas_verifier* verifier) {
  return returning(verifier, [&] {
    const Tree found = tree_of(tree);
    return open_handle(Kind::verifier, found.input,
                       Verifier{detail::plan_of(*found.erased), found.input, found.digest});
  });
}

verglas_status verglas_verify_opening(verglas_verifier verifier, verglas_array cap, uint64_t index,
                                      const verglas_array* rows, uint64_t batches, verglas_array siblings,
                                      uint32_t* valid) {
  return returning(valid, [&] {
    const Verifier found = object_of(verifier, Kind::verifier).as<Verifier>();
    std::vector<Array> kept;
    std::vector<std::span<const std::byte>> row_bytes;
    for (const verglas_array& row : span_of(rows, batches, "the rows")) {
      row_bytes.push_back(host_bytes(kept.emplace_back(row, "a row"), found.input));
    }
    return detail::verify_opening(*found.erased, host_bytes({cap, "the cap"}, found.digest), index, row_bytes,
                                  host_bytes({siblings, "the siblings"}, found.digest));
  });
}

// ICICLE's Poseidon, which is Filecoin's with the same rule for every field.

#include <string_view>

#include "functions.hpp"
#include "hashers.hpp"
#include "sparse_form.hpp"

namespace verglas::icicle {
namespace {

void check_arity(unsigned arity) {
  require(arity == 2 || arity == 4 || arity == 8 || arity == 11, "the arity must be 2, 4, 8 or 11, not ",
          arity);
}

/// In Montgomery form on the host.
struct Optimised {
  Array round_constants;
  Array mds;
  Array pre_sparse_matrix;
  Array sparse_matrices;

  /// make(length, index of the member) gives each array.
  template <class Make>
  static Optimised of(const verglas_poseidon_shape& shape, const Make& make) {
    const auto width = static_cast<std::size_t>(shape.width);
    const auto partial = static_cast<std::size_t>(shape.partial_rounds);
    return {make(static_cast<std::size_t>(shape.full_rounds) * width + partial, 0), make(width * width, 1),
            make(width * width, 2), make((2 * width - 1) * partial, 3)};
  }

  Handle permutation(const Call& call, const verglas_poseidon_shape& shape) const {
    return open(verglas_unchecked_poseidon_from_optimised, call.ctx(), shape, round_constants, mds,
                pre_sparse_matrix, sparse_matrices);
  }
};

Handle built_in_permutation(const Call& call, const Type& field, unsigned arity) {
  const std::string_view name = field.name;
  const unsigned partial_rounds = arity > 4 ? 57 : arity == 2 && name == "bls12-381" ? 55 : 56;
  const std::size_t width = arity + 1;
  const verglas_poseidon_shape shape = checked_shape(arity + 1, 5, 8, partial_rounds);
  const Call host;
  const Array constants = host.scratch(field, width * (8 + partial_rounds));
  const Array mds = host.scratch(field, width * width);
  // ICICLE drew Grumpkin's with one bit too many.
  check(verglas_poseidon_grain(shape, VERGLAS_GRAIN_FILECOIN, name == "grumpkin" ? 255 : 0, constants, mds));
  if (name != "bls12-377") return open(verglas_poseidon_create, call.ctx(), shape, constants, mds);

  // There the fifth power is no permutation, and Verglas takes such an exponent only in the optimised form.
  const Optimised form = Optimised::of(
      shape, [&](std::size_t length, int member) { return member == 1 ? mds : host.scratch(field, length); });
  derive_bls12_377_sparse_form(
      shape, constants.data, mds.data,
      {form.round_constants.data, form.pre_sparse_matrix.data, form.sparse_matrices.data});
  return form.permutation(call, shape);
}

}  // namespace

cudaError_t create_poseidon(const char* field, void* hasher, const PoseidonTables& tables,
                            const DeviceContext* ctx) {
  return guarded_as_unknown([&] {
    Call call{non_null(ctx, "the context")};
    check_arity(tables.arity);
    const Type& type = Type::named(field);
    const verglas_poseidon_shape shape = checked_shape(
        tables.arity + 1, tables.alpha, times(2, tables.full_rounds_half), tables.partial_rounds);
    const Call host;
    const void* given[] = {tables.round_constants, tables.mds_matrix, tables.non_sparse_matrix,
                           tables.sparse_matrices};
    const char* names[] = {"round_constants", "mds_matrix", "non_sparse_matrix", "sparse_matrices"};
    const Optimised form = Optimised::of(shape, [&](std::size_t length, int member) {
      return host.constants(type, given[member], length, names[member]);
    });
    const Array tag = host.constants(type, tables.domain_tag, 1, "domain_tag");
    publish(std::make_shared<Sponge>(type, form.permutation(call, shape), tables.arity, tables.arity, tag),
            hasher);
  });
}

cudaError_t load_poseidon(const char* field, void* hasher, unsigned arity, const DeviceContext* ctx) {
  return guarded_as_unknown([&] {
    Call call{non_null(ctx, "the context")};
    check_arity(arity);
    const Type& type = Type::named(field);
    const Array tag = Call{}.element(type, (1U << arity) - 1);
    publish(std::make_shared<Sponge>(type, built_in_permutation(call, type, arity), arity, arity, tag),
            hasher);
  });
}

}  // namespace verglas::icicle

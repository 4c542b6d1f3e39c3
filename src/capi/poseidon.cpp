// The functions of the hash header that make Poseidon and Poseidon2 permutations.

#include <algorithm>

#include "capi/arrays.hpp"
#include "verglas/capi/hash.h"
#include "verglas/hash/poseidon2.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

PoseidonShape shape_of(const verglas_poseidon_shape& shape) {
  return {shape.width, shape.exponent, shape.full_rounds, shape.partial_rounds};
}

template <class F>
std::vector<F> constants(const verglas_array& given, const char* argument) {
  const Array array{given, argument};
  const auto elements = array.span<const F>();
  return {elements.begin(), elements.end()};
}

template <class F>
std::span<F> room_for(const std::vector<F>& values, const Array& array) {
  const auto room = array.span<F>();
  require(room.size() == values.size(), "there are ", values.size(), " elements for ", array.argument(),
          ", but room for ", room.size());
  return room;
}

/// Returns make<F>(context) through `permutation`, in the field of the round constants.
template <class Make>
verglas_status create(verglas_context ctx, verglas_type field, verglas_permutation* permutation,
                      const Make& make) {
  return returning(permutation, [&] {
    const Context context = context_of(ctx);
    detail::SharedPermutation erased;
    with_prime_field(field, "the round constants",
                     [&]<class F>() { erased = make.template operator()<F>(context).erased(); });
    return open_handle(Kind::permutation, field, erased);
  });
}

}  // namespace

verglas_status verglas_poseidon_create(verglas_context ctx, verglas_poseidon_shape shape,
                                       verglas_array round_constants, verglas_array mds,
                                       verglas_permutation* permutation) {
  return create(ctx, round_constants.type, permutation, [&]<class F>(const Context& context) {
    return poseidon<F>(context, {shape_of(shape), constants<F>(round_constants, "the round constants"),
                                 constants<F>(mds, "the matrix")});
  });
}

verglas_status verglas_unchecked_poseidon_from_optimised(verglas_context ctx, verglas_poseidon_shape shape,
                                                         verglas_array round_constants, verglas_array mds,
                                                         verglas_array pre_sparse_matrix,
                                                         verglas_array sparse_matrices,
                                                         verglas_permutation* permutation) {
  return create(ctx, round_constants.type, permutation, [&]<class F>(const Context& context) {
    return unchecked_poseidon_from_optimised<F>(
        context, {shape_of(shape), constants<F>(round_constants, "the round constants"),
                  constants<F>(mds, "the matrix"), constants<F>(pre_sparse_matrix, "the pre-sparse matrix"),
                  constants<F>(sparse_matrices, "the sparse matrices")});
  });
}

verglas_status verglas_poseidon2_create(verglas_context ctx, verglas_poseidon_shape shape, uint32_t block,
                                        verglas_array round_constants, verglas_array diagonal,
                                        verglas_permutation* permutation) {
  return create(ctx, round_constants.type, permutation, [&]<class F>(const Context& context) {
    return poseidon2<F>(
        context,
        {shape_of(shape), choice(block, {Poseidon2Block::authors, Poseidon2Block::plonky3}, "the block"),
         constants<F>(round_constants, "the round constants"), constants<F>(diagonal, "the diagonal")});
  });
}

verglas_status verglas_poseidon_grain(verglas_poseidon_shape shape, uint32_t flavour, int32_t field_bits,
                                      verglas_array round_constants, verglas_array mds) {
  return guarded([&] {
    const GrainOptions options{
        choice(flavour, {GrainFlavour::authors, GrainFlavour::filecoin}, "the flavour"), field_bits};
    const Array rounds = output(round_constants, "the round constants");
    const Array matrix = output(mds, "the matrix");
    with_prime_field(rounds.type(), rounds.argument(), [&]<class F>() {
      const PoseidonParameters<F> drawn = grain_poseidon<F>(shape_of(shape), options);
      const std::span<F> for_matrix = room_for(drawn.mds, matrix);
      std::ranges::copy(drawn.round_constants, room_for(drawn.round_constants, rounds).begin());
      std::ranges::copy(drawn.mds, for_matrix.begin());
    });
  });
}

verglas_status verglas_poseidon2_grain(verglas_poseidon_shape shape, verglas_array round_constants) {
  return guarded([&] {
    const Array rounds = output(round_constants, "the round constants");
    with_prime_field(rounds.type(), rounds.argument(), [&]<class F>() {
      const std::vector<F> drawn = grain_poseidon2_constants<F>(shape_of(shape));
      std::ranges::copy(drawn, room_for(drawn, rounds).begin());
    });
  });
}

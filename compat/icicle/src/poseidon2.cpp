// ICICLE's Poseidon2, as in its include/poseidon2 at v2.8.0.

#include <algorithm>
#include <cstring>
#include <string_view>

#include "functions.hpp"
#include "grain.hpp"
#include "hashers.hpp"
#include "kernels.hpp"

namespace verglas::icicle {
namespace {

/// A run of the authors' script, which draws diagonals until the internal layer passes its test.
struct Instance {
  unsigned internal_rounds;
  unsigned rejected_diagonals = 0;
  /// The script chose 12 for two instances. ICICLE runs 8 all the same, on the first of the constants.
  unsigned drawn_for_external_rounds = 8;
};

constexpr unsigned widths[] = {2, 3, 4, 8, 12, 16, 20, 24};
constexpr Instance bn254_instances[] = {{56}, {56}, {56, 4}, {57, 30}, {57, 6}, {57, 6}, {57, 42}, {57, 2}};
constexpr Instance babybear_instances[] = {{24, 0, 12}, {17, 0, 12}, {21},     {12, 17},
                                           {10, 10},    {13, 18},    {18, 13}, {21, 4}};

bool is_babybear(const Type& field) { return std::string_view{field.name} == "babybear"; }

/// Returns the index of the width.
std::size_t check_layers(const Poseidon2Layers& layers) {
  const unsigned* width = std::ranges::find(widths, layers.width);
  require(width != std::end(widths), "the width must be 2, 3, 4, 8, 12, 16, 20 or 24, not ", layers.width);
  require(layers.rate > 0 && layers.rate <= layers.width, "the rate must be from 1 to the width, not ",
          layers.rate);
  require(static_cast<unsigned>(layers.mds) <= 1, "there is no MdsType ", layers.mds);
  require(static_cast<unsigned>(layers.diffusion) <= 1, "there is no DiffusionStrategy ", layers.diffusion);
  return static_cast<std::size_t>(width - widths);
}

/// For the layers that are not Poseidon2's own.
class ScaledSponge final : public Hasher {
 public:
  ScaledSponge(const ScaledPoseidon2& rounds, unsigned rate, Array constants)
      : Hasher{{constants.element, rounds.width, rounds.width, false}},
        rounds_{rounds},
        rate_{rate},
        constants_{std::move(constants)} {
    constants_.owner = *constants_.keeper;
  }

  void hash(const Call& call, Absorb mode, std::span<const Array> batches,
            const Array& digests) const override {
    // Verglas tracks a copy from a buffer, so the hasher may be deleted while the kernels run.
    const Array constants = call.scratch(*shape.element, constants_.length);
    check(verglas_copy(call.ctx(), constants_, constants));
    ScaledPoseidon2 rounds = rounds_;
    rounds.constants = constants.data;

    const Array states =
        call.scratch(*shape.element, batches.size() > 1 ? digests.vectors * rounds.width : 0);
    AbsorbRows job{};
    job.count = digests.vectors;
    job.rate = mode == Absorb::block ? rounds.width : rate_;
    job.states = states.data;
    for (const Array& batch : batches) {
      job.rows = batch.data;
      job.row_length = batch.width();
      if (&batch == &batches.back()) {
        job.digests = digests.data;
        job.digest_length = digests.width();
        job.permute_last = mode == Absorb::block || job.absorbed + job.row_length > 0;
      }
      (is_babybear(*shape.element) ? absorb_babybear : absorb_bn254)(call.lane().kernels, rounds, job);
      job.absorbed += job.row_length;
    }
  }

 private:
  ScaledPoseidon2 rounds_;
  unsigned rate_;
  Array constants_;
};

/// The arrays are in Montgomery form on the host.
SharedHasher make_hasher(Call& call, const Poseidon2Layers& layers, const verglas_poseidon_shape& shape,
                         const Array& round_constants, const Array& diagonal) {
  const Type& field = *diagonal.element;
  const bool plonky3 = layers.mds == poseidon2::PLONKY;
  // This also checks the parameters for the other kind of hasher.
  const Handle permutation =
      open(verglas_poseidon2_create, call.ctx(), shape,
           plonky3 ? VERGLAS_POSEIDON2_PLONKY3 : VERGLAS_POSEIDON2_AUTHORS, round_constants, diagonal);
  const bool divides = layers.width >= 4 && layers.diffusion == poseidon2::MONTGOMERY;
  if (!divides && (layers.width != 4 || plonky3)) {
    return std::make_shared<Sponge>(field, permutation, layers.width, layers.rate);
  }

  // MONTGOMERY divides the internal layer by the radix, as a conversion to standard form does.
  const Call host;
  const Array scale = host.element(field, 1);
  if (divides) {
    host.to_standard(scale, scale);
    host.to_standard(diagonal, diagonal);
  }
  const Array constants = call.scratch(field, 1 + diagonal.length + round_constants.length);
  std::size_t filled = 0;
  for (const Array* part : {&scale, &diagonal, &round_constants}) {
    check(verglas_copy(call.ctx(), *part, constants.slice(filled, part->length)));
    filled += part->length;
  }
  call.finish();
  const ScaledPoseidon2 rounds{layers.width,
                               static_cast<unsigned>(shape.exponent),
                               static_cast<unsigned>(shape.partial_rounds),
                               static_cast<unsigned>(shape.full_rounds),
                               plonky3,
                               nullptr};
  return std::make_shared<ScaledSponge>(rounds, layers.rate, constants);
}

/// At widths 2 and 3 it is ones and a two, whatever the caller gives.
Array narrow_diagonal(const Type& field, unsigned width) {
  std::vector<std::uint8_t> numbers(std::size_t{width} * field.bytes);
  for (std::size_t i = 0; i < width; ++i) numbers[i * field.bytes] = i + 1 < width ? 1 : 2;
  return Call{}.constants(field, numbers.data(), width, "the diagonal");
}

Array drawn_diagonal(Grain& grain, const Type& field, unsigned width, unsigned rejected) {
  const Call host;
  grain.integers(std::size_t{rejected} * width);
  // The script draws the matrix's own diagonal, which includes the one that the sum brings.
  Array diagonal = host.constants(field, grain.integers(width).data(), width, "the diagonal");
  check(verglas_vec_subtract(host.ctx(), diagonal, host.element(field, 1).repeated(), diagonal));
  return diagonal;
}

}  // namespace

cudaError_t create_poseidon2(const char* field, void* hasher, const Poseidon2Layers& layers,
                             const Poseidon2Tables& tables, const DeviceContext* ctx) {
  return guarded_as_unknown([&] {
    Call call{non_null(ctx, "the context")};
    check_layers(layers);
    const Type& type = Type::named(field);
    const verglas_poseidon_shape shape =
        checked_shape(layers.width, tables.alpha, tables.external_rounds, tables.internal_rounds);
    const Call host;
    const Array constants =
        host.constants(type, tables.round_constants,
                       layers.width * tables.external_rounds + tables.internal_rounds, "round_constants");
    const Array diagonal = layers.width < 4
                               ? narrow_diagonal(type, layers.width)
                               : host.constants(type, tables.diagonal, layers.width, "the diagonal");
    publish(make_hasher(call, layers, shape, constants, diagonal), hasher);
  });
}

cudaError_t load_poseidon2(const char* field, void* hasher, const Poseidon2Layers& layers,
                           const DeviceContext* ctx) {
  return guarded_as_unknown([&] {
    Call call{non_null(ctx, "the context")};
    const Type& type = Type::named(field);
    const Instance& instance =
        (is_babybear(type) ? babybear_instances : bn254_instances)[check_layers(layers)];
    const verglas_poseidon_shape shape =
        checked_shape(layers.width, is_babybear(type) ? 7 : 5, 8, instance.internal_rounds);
    Grain grain{type, layers.width, instance.drawn_for_external_rounds, instance.internal_rounds};
    const std::size_t count = 8 * layers.width + instance.internal_rounds;
    const Array constants =
        Call{}.constants(type, grain.elements(count).data(), count, "the round constants");
    const Array diagonal = layers.width < 4
                               ? narrow_diagonal(type, layers.width)
                               : drawn_diagonal(grain, type, layers.width, instance.rejected_diagonals);
    publish(make_hasher(call, layers, shape, constants, diagonal), hasher);
  });
}

}  // namespace verglas::icicle

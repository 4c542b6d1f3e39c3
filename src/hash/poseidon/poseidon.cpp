// The front of Poseidon and Poseidon2: checks parameters, puts them in a kernel's form, and owns the tables.

#include <cstdint>
#include <memory>
#include <utility>
#include <variant>

#include "hash/poseidon/kernels.hpp"
#include "hash/poseidon/parameters.hpp"
#include "hash/poseidon/scheduler.hpp"
#include "hash/poseidon/shapes.hpp"
#include "hash/poseidon/specialise.hpp"
#include "hash/poseidon/wide_arithmetic.hpp"
#include "instance.hpp"
#include "lanes/host.hpp"
#include "verglas/build_options.hpp"

namespace verglas::detail {
namespace {

/// Rounds that point to a copy of their tables, on one context's device.
template <class F>
struct PlacedRounds {
  Rounds<F> rounds;
  Buffer<Step> steps;
  Buffer<F> constants;

  PlacedRounds(const Context& ctx, const Rounds<F>& form, const RoundTables<F>& tables) : rounds{form} {
    if (tables.constants.empty()) return;
    constants = upload(ctx, tables.constants);
    if (auto* schedule = std::get_if<Schedule<F>>(&rounds)) {
      steps = upload(ctx, tables.steps);
      *schedule = {schedule->shape, steps.data(), constants.data(), static_cast<int>(steps.size())};
    } else {
      std::get<Poseidon2Rounds<F>>(rounds).constants = constants.data();
    }
    ctx.synchronize();
  }
};

template <class F>
class RoundsPermutation final : public PermutationOf<F> {
 public:
  RoundsPermutation(const Context& ctx, int state_width, const Rounds<F>& rounds,
                    const RoundTables<F>& tables, PoseidonOverrides::Pipe pipe)
      : PermutationOf<F>{state_width, ctx.device()},
        host_{ctx.device().backend == Backend::cpu ? ctx : Context{Device{}}, rounds, tables},
        pipe_{pipe} {
    if (ctx.device().backend != Backend::cpu) card_.emplace(ctx, rounds, tables);
  }

  void permute(F* states, std::size_t count) const override {
    const Rounds<F>& rounds = host_.rounds;
    if constexpr (SmallField<F>) {
      if (count == 1) return permute_on_lanes<LaneTarget::portable>(rounds, states, count);
      on_lane_target([&](auto target) { permute_on_lanes<target>(rounds, states, count); });
    } else {
#ifdef __x86_64__
      if (checked_instruction_set() == InstructionSet::ifma && count > 1)
        return permute_on_ifma(rounds, states, count);
#endif
      std::visit(BlockPermuter<F, WideArithmetic<F>>{states, count}, rounds);
    }
  }

  void launch(const Context& ctx, const Call& call, const SpongeJob& job) const override {
    if constexpr (built_with_cuda) {
      const PlacedRounds<F>& card = card_.value();
      call.use(card.steps.view(), "the permutation");
      call.use(card.constants.view(), "the permutation");
      launch_rounds<F>(ctx, job, card.rounds, pipe_);
    }
  }

 private:
  PlacedRounds<F> host_;
  std::optional<PlacedRounds<F>> card_;
  PoseidonOverrides::Pipe pipe_;
};

template <class F>
Permutation<F> permutation_of(const Context& ctx, const PoseidonShape& shape, const Rounds<F>& rounds,
                              const RoundTables<F>& tables, const PoseidonOverrides& overrides) {
  return Permutation<F>{
      std::make_shared<RoundsPermutation<F>>(ctx, shape.width, rounds, tables, overrides.plonky2_pipe)};
}

/// The determinant of the internal layer is the diagonal's product, plus each product that leaves one out.
template <class F>
bool is_invertible_layer(const std::vector<F>& diagonal) {
  F product = F::one();
  F without_one{};
  for (const F& entry : diagonal) {
    without_one = without_one * entry + product;
    product *= entry;
  }
  return !(product + without_one).is_zero();
}

}  // namespace

template <class F>
PoseidonParameters<F> Poseidon<F>::grain(const PoseidonShape& shape, const GrainOptions& options) {
  check_poseidon_shape(shape);
  // Each bit more doubles the draws that are rejected.
  const int most_bits = lesser(F::bit_count + 8, F::Integer::bit_count);
  const int bits = options.field_bits == 0 ? F::bit_count : options.field_bits;
  require(bits >= F::bit_count && bits <= most_bits, "poseidon: field_bits must be from ", F::bit_count,
          " to ", most_bits, " for ", F::name, ", and is ", bits);
  return drawn_poseidon<F>(shape, options.flavour, bits);
}

template <class F>
PoseidonParameters<F> Poseidon<F>::preset(std::string_view name, int inputs) {
  const Preset found = find_preset(F::name, name, inputs);
  require(!found.is_poseidon2(), name, " is a Poseidon2, whose parameters come from poseidon2_preset");
  return poseidon_of<F>(found);
}

template <class F>
Permutation<F> Poseidon<F>::make(const Context& ctx, const PoseidonParameters<F>& parameters,
                                 const PoseidonOverrides& overrides) {
  const PoseidonShape& shape = parameters.shape;
  check_poseidon_shape(shape);
  check_exponent("poseidon", shape.exponent, F::name, F::modulus().word);
  check_length("poseidon", "round_constants", parameters.round_constants.size(),
               round_count(shape) * shape.width);
  check_length("poseidon", "mds", parameters.mds.size(), shape.width * shape.width);
  if (const auto rounds = specialised(parameters); rounds && !overrides.general_kernel) {
    return permutation_of<F>(ctx, shape, *rounds, {}, overrides);
  }
  return permutation_of<F>(ctx, shape, Schedule<F>{shape}, schedule_of(parameters), overrides);
}

template <class F>
Permutation<F> Poseidon<F>::make_unchecked(const Context& ctx,
                                           const OptimisedPoseidonParameters<F>& parameters) {
  const PoseidonShape& shape = parameters.shape;
  check_poseidon_shape(shape);
  check_length("poseidon", "round_constants", parameters.round_constants.size(), sbox_count(shape));
  check_length("poseidon", "mds", parameters.mds.size(), shape.width * shape.width);
  check_length("poseidon", "pre_sparse_matrix", parameters.pre_sparse_matrix.size(),
               shape.width * shape.width);
  check_length("poseidon", "sparse_matrices", parameters.sparse_matrices.size(),
               shape.partial_rounds * (2 * shape.width - 1));
  return permutation_of<F>(ctx, shape, Schedule<F>{shape}, schedule_of(parameters), {});
}

template <class F>
std::vector<F> Poseidon2<F>::grain(const PoseidonShape& shape) {
  check_poseidon2_shape(shape);
  return Grain{shape, F::bit_count, 0}.elements<F>(sbox_count(shape));
}

template <class F>
Poseidon2Parameters<F> Poseidon2<F>::preset(std::string_view name) {
  const Preset found = find_preset(F::name, name, 0);
  require(found.is_poseidon2(), name, " is a Poseidon, whose parameters come from poseidon_preset");
  return poseidon2_of<F>(found);
}

template <class F>
Permutation<F> Poseidon2<F>::make(const Context& ctx, const Poseidon2Parameters<F>& parameters,
                                  const PoseidonOverrides& overrides) {
  const PoseidonShape& shape = parameters.shape;
  check_poseidon2_shape(shape);
  check_exponent("poseidon2", shape.exponent, F::name, F::modulus().word);
  check_length("poseidon2", "round_constants", parameters.round_constants.size(), sbox_count(shape));
  check_length("poseidon2", "diagonal", parameters.diagonal.size(), shape.width);
  require(is_invertible_layer(parameters.diagonal),
          "poseidon2: the diagonal makes the internal layer singular, so the rounds are not a permutation");
  if (const auto rounds = specialised(parameters); rounds && !overrides.general_kernel) {
    return permutation_of<F>(ctx, shape, *rounds, {}, overrides);
  }

  Poseidon2Rounds<F> rounds{shape, parameters.block};
  RoundTables<F> tables;
  for (const F& entry : parameters.diagonal) {
    const std::uint32_t bit = 1U << tables.constants.size();
    if (entry == F::one()) rounds.ones |= bit;
    if (entry == F::one().doubled()) rounds.twos |= bit;
    tables.constants.push_back(reduced(entry));
  }
  for (const F& constant : parameters.round_constants) tables.constants.push_back(reduced(constant));
  return permutation_of<F>(ctx, shape, rounds, tables, overrides);
}

template <class F>
std::vector<std::string_view> SpongePresets<F>::names() {
  return preset_names(F::name);
}

template <class F>
Hasher<F> SpongePresets<F>::make(const Context& ctx, std::string_view name, int inputs) {
  const Preset preset = find_preset(F::name, name, inputs);
  const Permutation<F> permutation =
      preset.is_poseidon2() ? poseidon2(ctx, poseidon2_of<F>(preset)) : poseidon(ctx, poseidon_of<F>(preset));
  return {ctx, permutation, preset.sponge, F{preset.tag}};
}

template struct Poseidon<Instance>;
template struct Poseidon2<Instance>;
template struct SpongePresets<Instance>;

}  // namespace verglas::detail

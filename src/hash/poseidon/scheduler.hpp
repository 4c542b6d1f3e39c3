// Derives the sparse form of Poseidon's rounds, by running them on symbols.
//
// Each element of the state is kept as an affine form in the slots, so constants and matrices cost nothing
// until an S-box needs a value. One step then computes that value in place of the oldest slot that it reads,
// and the other forms are rewritten in terms of it. The step divides the value by that slot's factor, which
// saves a product; the S-box turns the scale into its power, and the forms take that up.
//
// A full round so takes t (t - 1) products on t slots. Through the partial rounds the slots come to hold the
// S-box's last t - 1 inputs and t outputs, because those determine the rest of the state (the Cayley-Hamilton
// theorem). A round is then 2t - 2 products with one reduction, where the sparse matrices of the Poseidon
// paper's appendix B take 2t - 1 products and t reductions.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "hash/poseidon/schedule.hpp"
#include "verglas/base/error.hpp"
#include "verglas/field/power.hpp"
#include "verglas/field/traits.hpp"

namespace verglas::detail {

/// What a Schedule points to. Poseidon2Rounds need the constants alone.
template <class F>
struct RoundTables {
  std::vector<Step> steps;
  std::vector<F> constants;
};

template <class F>
class Scheduler {
 public:
  Scheduler(int width, int exponent)
      : exponent_{static_cast<std::uint64_t>(exponent)},
        slots_{static_cast<std::size_t>(slots_for(width))},
        state_(static_cast<std::size_t>(width)) {
    for (std::size_t i = 0; i < state_.size(); ++i) state_[i].factors[i] = F::one();
  }

  /// Adds to the first elements.
  void add(std::span<const F> constants) {
    for (std::size_t i = 0; i < constants.size(); ++i) state_[i].constant += constants[i];
  }

  /// Multiplies the state, as a column, by a row-major matrix.
  void mix(std::span<const F> matrix) {
    std::vector<Form> mixed(state_.size());
    const F* entry = matrix.data();
    for (Form& row : mixed) {
      for (const Form& element : state_) add_multiple(row, *entry++, element);
    }
    state_ = std::move(mixed);
  }

  /// Applies the S-box to the first `count` elements.
  void raise(std::size_t count) {
    ++round_;
    std::vector<std::size_t> inputs;
    while (inputs.size() < count) inputs.push_back(compute(inputs.size(), Step::Kind::add));
    // With a weak matrix old slots may stay in use. Computing every element frees them.
    if (free_slot() == slots_) {
      for (std::size_t i = count; i < state_.size(); ++i) compute(i, Step::Kind::add);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const F scale = std::exchange(state_[i].factors[inputs[i]], F{});
      const std::size_t output = in_use(inputs[i]) ? free_slot() : inputs[i];
      tables_.steps.push_back({std::uint64_t{1} << inputs[i], static_cast<int>(output), Step::Kind::raise});
      state_[i].factors[output] = power(scale, exponent_);
      written_in_[output] = round_;
    }
  }

  RoundTables<F> finish() && {
    ++round_;
    for (std::size_t i = 0; i < state_.size(); ++i) compute(i, Step::Kind::replace);
    return std::move(tables_);
  }

 private:
  struct Form {
    std::array<F, max_poseidon_slots> factors{};
    F constant{};
  };

  void add_multiple(Form& sum, const F& multiple, const Form& form) const {
    if (multiple.is_zero()) return;
    for (std::size_t slot = 0; slot < slots_; ++slot) {
      if (!form.factors[slot].is_zero()) sum.factors[slot] += multiple * form.factors[slot];
    }
    sum.constant += multiple * form.constant;
  }

  bool in_use(std::size_t slot) const {
    return std::ranges::any_of(state_, [slot](const Form& form) { return !form.factors[slot].is_zero(); });
  }

  /// `slots_` if there is none.
  std::size_t free_slot() const {
    std::size_t slot = 0;
    while (slot < slots_ && in_use(slot)) ++slot;
    return slot;
  }

  /// A form that reads only what this round has computed depends on the other elements.
  std::size_t oldest_slot(const Form& form) const {
    std::size_t oldest = slots_;
    int oldest_round = round_;
    for (std::size_t slot = 0; slot < slots_; ++slot) {
      if (form.factors[slot].is_zero() || written_in_[slot] >= oldest_round) continue;
      oldest = slot;
      oldest_round = written_in_[slot];
    }
    require(oldest != slots_, "poseidon: a matrix is singular, so the rounds are not a permutation");
    return oldest;
  }

  /// Emits the step that puts an element in a slot, up to a scale if it is an `add`. Returns the slot.
  std::size_t compute(std::size_t element, Step::Kind kind) {
    const std::size_t target = oldest_slot(state_[element]);
    const F inverse = state_[element].factors[target].inverse();
    Form rest;  // the element over the target's factor, less the target
    add_multiple(rest, inverse, state_[element]);
    rest.factors[target] = F{};

    const bool adds = kind == Step::Kind::add;
    emit(kind, target, adds ? rest : state_[element]);
    for (Form& form : state_) {
      add_multiple(form, -form.factors[target], rest);
      if (!adds) form.factors[target] *= inverse;
    }
    written_in_[target] = round_;
    return target;
  }

  void emit(Step::Kind kind, std::size_t target, const Form& sum) {
    std::uint64_t sources = 0;
    tables_.constants.push_back(sum.constant);
    for (std::size_t slot = 0; slot < slots_; ++slot) {
      if (sum.factors[slot].is_zero()) continue;
      sources |= std::uint64_t{1} << slot;
      tables_.constants.push_back(sum.factors[slot]);
    }
    tables_.steps.push_back({sources, static_cast<int>(target), kind});
  }

  std::uint64_t exponent_;
  std::size_t slots_;
  std::vector<Form> state_;
  int round_ = 0;
  std::array<int, max_poseidon_slots> written_in_{};  ///< The round that last wrote each slot.
  RoundTables<F> tables_;
};

template <class F>
RoundTables<F> schedule_of(const PoseidonParameters<F>& parameters) {
  const PoseidonShape& shape = parameters.shape;
  const auto width = static_cast<std::size_t>(shape.width);
  Scheduler<F> scheduler{shape.width, shape.exponent};
  std::span<const F> constants = parameters.round_constants;
  for (int round = 0; !constants.empty(); ++round, constants = constants.subspan(width)) {
    scheduler.add(constants.first(width));
    scheduler.raise(is_partial(shape, round) ? 1 : width);
    scheduler.mix(parameters.mds);
  }
  return std::move(scheduler).finish();
}

template <class F>
RoundTables<F> schedule_of(const OptimisedPoseidonParameters<F>& parameters) {
  const PoseidonShape& shape = parameters.shape;
  const auto width = static_cast<std::size_t>(shape.width);
  const F* sparse = parameters.sparse_matrices.data();
  /// The entry of a round's matrix that takes element `from` to element `to`.
  const auto entry = [&](int round, std::size_t from, std::size_t to) {
    if (round == shape.full_rounds / 2 - 1) return parameters.pre_sparse_matrix[from * width + to];
    if (!is_partial(shape, round)) return parameters.mds[from * width + to];
    if (to == 0) return sparse[from];
    if (from == 0) return sparse[width - 1 + to];
    return from == to ? F::one() : F{};
  };

  Scheduler<F> scheduler{shape.width, shape.exponent};
  std::span<const F> constants = parameters.round_constants;
  std::vector<F> matrix(width * width);
  const auto add = [&](std::size_t count) {
    scheduler.add(constants.first(count));
    constants = constants.subspan(count);
  };
  add(width);
  for (int round = 0; round < shape.full_rounds + shape.partial_rounds; ++round) {
    const std::size_t sboxes = is_partial(shape, round) ? 1 : width;
    scheduler.raise(sboxes);
    if (!constants.empty()) add(sboxes);
    for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i] = entry(round, i % width, i / width);
    scheduler.mix(matrix);
    if (is_partial(shape, round)) sparse += 2 * width - 1;
  }
  return std::move(scheduler).finish();
}

}  // namespace verglas::detail

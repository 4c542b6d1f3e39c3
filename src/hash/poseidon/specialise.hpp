// Recognises parameters that have a kernel of their own, and puts their constants in its form.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "hash/poseidon/kernels.hpp"
#include "verglas/field/power.hpp"

namespace verglas::detail {

template <class F>
std::vector<F> plonky2_mds() {
  std::vector<F> mds;
  for (int row = 0; row < Plonky2Matrix::width; ++row) {
    for (int column = 0; column < Plonky2Matrix::width; ++column) {
      mds.emplace_back(Plonky2Matrix::circulant(row, column));
    }
  }
  mds[0] += F{Plonky2Matrix::corner};
  return mds;
}

template <class F, class Layers>
std::vector<F> diagonal_of() {
  std::vector<F> diagonal;
  for (const Dyadic& entry : Layers::diagonal) {
    diagonal.push_back(F{entry.numerator} / F{std::uint64_t{1} << entry.halvings});
  }
  return diagonal;
}

template <class F>
Plonky2Constants plonky2_constants(const PoseidonParameters<F>& parameters) {
  using Constants = Plonky2Constants;
  constexpr PoseidonShape shape = Constants::shape;
  constexpr std::size_t width = shape.width;
  const F half_unit{std::uint64_t{1} << 32};
  const auto biased_halves = [&](const F& constant) {
    const std::uint64_t word = (constant - F{Constants::bias} * (half_unit + F::one())).stored();
    return Halves<std::uint64_t>{low_limb(word) + Constants::bias, high_limb(word) + Constants::bias};
  };

  Constants constants{};
  auto* full = constants.full;
  Halves<std::uint64_t>* partial = constants.partial;
  const F* next = parameters.round_constants.data();
  std::array<F, width> owed{};  // the true state, less the kernel's
  for (int round = 0; round < shape.full_rounds + shape.partial_rounds; ++round) {
    for (F& element : owed) element += *next++;
    const bool only_first = is_partial(shape, round);
    Halves<std::uint64_t>* paid = only_first ? partial++ : *full++;
    for (std::size_t i = 0; i < (only_first ? 1 : width); ++i) {
      paid[i] = biased_halves(std::exchange(owed[i], -F{Constants::excess} * half_unit));
    }
    const std::array<F, width> before = std::exchange(owed, {});
    for (std::size_t i = 0; i < width * width; ++i) owed[i / width] += parameters.mds[i] * before[i % width];
  }
  std::ranges::transform(owed, *full, biased_halves);
  return constants;
}

template <class F, class Layers>
FixedConstants<F, Layers> fixed_constants(const Poseidon2Parameters<F>& parameters) {
  FixedConstants<F, Layers> constants{};
  const F* next = parameters.round_constants.data();
  const auto fill = [&next](auto& words) {
    for (auto& word : words) word = (-*next++).stored();
  };
  for (int round = 0; round < Layers::shape.full_rounds; ++round) {
    if (round == Layers::shape.full_rounds / 2) fill(constants.partial);
    fill(constants.full[round]);
  }
  std::ranges::transform(parameters.diagonal, constants.diagonal, [](F x) { return x.reduced().stored(); });
  return constants;
}

/// The parameters must be valid. Their round constants play no part in the choice.
template <class F>
std::optional<Rounds<F>> specialised(const PoseidonParameters<F>& parameters) {
  if constexpr (std::is_same_v<F, Goldilocks>) {
    if (parameters.shape == Plonky2Matrix::shape && parameters.mds == plonky2_mds<F>()) {
      return plonky2_constants(parameters);
    }
  }
  return std::nullopt;
}

template <class F>
std::optional<Rounds<F>> specialised(const Poseidon2Parameters<F>& parameters) {
  std::optional<Rounds<F>> rounds;
  FixedLayers<F>::for_each([&]<class Layers>() {
    if (parameters.shape != Layers::shape || parameters.block != Layers::block) return;
    if constexpr (HasFixedDiagonal<Layers>) {
      if (parameters.diagonal != diagonal_of<F, Layers>()) return;
    }
    rounds = fixed_constants<F, Layers>(parameters);
  });
  return rounds;
}

}  // namespace verglas::detail

// Draws the constants of the presets, and of any other shape, as their generators did.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "hash/poseidon/generators.hpp"
#include "hash/poseidon/shapes.hpp"
#include "hash/poseidon/specialise.hpp"
#include "verglas/hash/poseidon2.hpp"

namespace verglas::detail {

/// Entry (i, j) is 1 / (x_i + y_j), where `points` has the x and then the y. Empty if two points are equal or
/// a sum is zero.
template <class F>
std::vector<F> cauchy_matrix(const std::vector<F>& points) {
  const auto middle = points.begin() + std::ssize(points) / 2;
  std::vector<F> matrix;
  for (auto x = points.begin(); x != points.end(); ++x) {
    if (std::find(points.begin(), x, *x) != x) return {};
    for (auto y = middle; x < middle && y != points.end(); ++y) {
      if ((*x + *y).is_zero()) return {};
      matrix.push_back((*x + *y).inverse());
    }
  }
  return matrix;
}

template <class F>
PoseidonParameters<F> drawn_poseidon(const PoseidonShape& shape, GrainFlavour flavour, int field_bits) {
  const bool filecoin = flavour == GrainFlavour::filecoin;
  Grain grain{shape, field_bits, filecoin ? 1U : 0U};
  PoseidonParameters<F> parameters{shape, grain.elements<F>(round_count(shape) * shape.width), {}};
  while (parameters.mds.empty()) {
    std::vector<F> points;
    for (int i = 0; i < 2 * shape.width; ++i) points.push_back(filecoin ? F{i} : F{grain.integer<F>()});
    parameters.mds = cauchy_matrix(points);
  }
  return parameters;
}

template <class F>
PoseidonParameters<F> poseidon_of(const Preset& preset) {
  if constexpr (std::is_same_v<F, Goldilocks>) {
    // As src/bin/generate_constants.rs in Plonky2 draws them.
    const int count = round_count(preset.shape) * preset.shape.width;
    const std::vector<std::uint64_t> words = chacha8_words(static_cast<std::size_t>(count), F::Engine::p);
    return {preset.shape, std::vector<F>(words.begin(), words.end()), plonky2_mds<F>()};
  } else {
    const bool filecoin = preset.family == Preset::Family::filecoin;
    return drawn_poseidon<F>(preset.shape, filecoin ? GrainFlavour::filecoin : GrainFlavour::authors,
                             F::bit_count);
  }
}

template <class F>
Poseidon2Parameters<F> poseidon2_of(const Preset& preset) {
  const PoseidonShape& shape = preset.shape;
  Grain grain{shape, F::bit_count, 0};
  Poseidon2Parameters<F> parameters{shape, Poseidon2Block::authors, grain.elements<F>(sbox_count(shape)), {}};
  std::vector<F>& diagonal = parameters.diagonal;
  if (preset.family == Preset::Family::plonky3) {
    parameters.block = Poseidon2Block::plonky3;
    FixedLayers<F>::for_each([&]<class Layers>() {
      if constexpr (HasFixedDiagonal<Layers>) {
        if (Layers::shape == shape) diagonal = diagonal_of<F, Layers>();
      }
    });
  } else if (shape.width < 4) {
    for (int i = 1; i <= shape.width; ++i) diagonal.emplace_back(i < shape.width ? 1 : 2);
  } else {
    // The script draws the matrix's own diagonal, which includes the one that the sum brings.
    for (int i = 0; i < preset.rejected_diagonals * shape.width; ++i) grain.integer<F>();
    for (int i = 0; i < shape.width; ++i) diagonal.push_back(F{grain.integer<F>()} - F::one());
  }
  return parameters;
}

}  // namespace verglas::detail

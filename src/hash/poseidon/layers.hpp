// The instances of Poseidon2 over the word fields that have kernels of their own, less their constants.
#pragma once

#include "verglas/base/type_list.hpp"
#include "verglas/field/babybear.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/field/koalabear.hpp"
#include "verglas/field/mersenne31.hpp"
#include "verglas/hash/poseidon2.hpp"

namespace verglas::detail {

/// numerator / 2^halvings. The numerator is at most 4 in magnitude, and 1 if there are halvings.
struct Dyadic {
  int numerator;
  int halvings = 0;
};

/// With any diagonal.
template <int Width, int PartialRounds>
struct AuthorsLayers {
  static constexpr PoseidonShape shape{Width, 7, 8, PartialRounds};
  static constexpr Poseidon2Block block = Poseidon2Block::authors;
};

/// With a `diagonal` that needs no product. All are from the poseidon2.rs of Plonky3 0.8.0's field crates.
template <int Width, int Exponent, int PartialRounds>
struct Plonky3Layers {
  static constexpr PoseidonShape shape{Width, Exponent, 8, PartialRounds};
  static constexpr Poseidon2Block block = Poseidon2Block::plonky3;
};

// clang-format off
struct BabyBear16 : Plonky3Layers<16, 7, 13> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 27},
      {-1, 8}, {-1, 4}, {-1, 27}};
};

struct BabyBear24 : Plonky3Layers<24, 7, 21> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 4}, {1, 7}, {1, 9},
      {1, 27}, {-1, 8}, {-1, 2}, {-1, 3}, {-1, 4}, {-1, 5}, {-1, 6}, {-1, 7}, {-1, 27}};
};

struct KoalaBear16 : Plonky3Layers<16, 3, 20> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 3}, {1, 24},
      {-1, 8}, {-1, 3}, {-1, 4}, {-1, 24}};
};

struct KoalaBear24 : Plonky3Layers<24, 3, 23> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 4}, {1, 5}, {1, 6},
      {1, 24}, {-1, 8}, {-1, 3}, {-1, 4}, {-1, 5}, {-1, 6}, {-1, 7}, {-1, 9}, {-1, 24}};
};

// Modulo 2^31 - 1, the power 2^k is 1 / 2^(31 - k).
struct Mersenne16 : Plonky3Layers<16, 5, 14> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 29}, {1, 28}, {1, 27}, {1, 26}, {1, 25}, {1, 24}, {1, 23}, {1, 21}, {1, 19},
      {1, 18}, {1, 17}, {1, 16}, {1, 15}};
};

struct Mersenne24 : Plonky3Layers<24, 5, 22> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 29}, {1, 28}, {1, 27}, {1, 26}, {1, 25}, {1, 24}, {1, 23}, {1, 22}, {1, 21},
      {1, 20}, {1, 19}, {1, 18}, {1, 17}, {1, 16}, {1, 15}, {1, 14}, {1, 13}, {1, 12}, {1, 11}, {1, 10},
      {1, 9}};
};

struct Goldilocks8 : Plonky3Layers<8, 7, 22> {
  static constexpr Dyadic diagonal[] = {{-2}, {1}, {2}, {1, 1}, {3}, {-1, 1}, {-3}, {-4}};
};

struct Goldilocks12 : Plonky3Layers<12, 7, 22> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 2}, {-1, 2}, {1, 3}};
};

struct Goldilocks16 : Plonky3Layers<16, 7, 22> {
  static constexpr Dyadic diagonal[] = {
      {-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 3}, {1, 4}, {1, 5},
      {-1, 3}, {-1, 4}, {-1, 5}, {1, 32}};
};
// clang-format on

template <class Layers>
concept HasFixedDiagonal = requires { Layers::diagonal; };

template <class F>
struct FixedLayers : TypeList<> {};
template <>
struct FixedLayers<BabyBear>
    : TypeList<BabyBear16, BabyBear24, AuthorsLayers<16, 13>, AuthorsLayers<24, 21>> {};
template <>
struct FixedLayers<KoalaBear> : TypeList<KoalaBear16, KoalaBear24> {};
template <>
struct FixedLayers<Mersenne31> : TypeList<Mersenne16, Mersenne24> {};
template <>
struct FixedLayers<Goldilocks>
    : TypeList<Goldilocks8, Goldilocks12, Goldilocks16, AuthorsLayers<8, 22>, AuthorsLayers<12, 22>,
               AuthorsLayers<16, 22>, AuthorsLayers<20, 22>> {};

}  // namespace verglas::detail

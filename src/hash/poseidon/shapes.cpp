#include "hash/poseidon/shapes.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <string>

#include "verglas/base/error.hpp"

namespace verglas::detail {
namespace {

/// The Grain generator's seed has ten bits for each count.
constexpr int max_rounds = 1023;

void check_rounds(const char* hash, const PoseidonShape& shape) {
  require(shape.exponent >= 3, hash, ": the exponent must be at least 3, and is ", shape.exponent);
  require(shape.full_rounds >= 2 && shape.full_rounds <= max_rounds && shape.full_rounds % 2 == 0, hash,
          ": full_rounds must be even and from 2 to ", max_rounds - 1, ", and is ", shape.full_rounds);
  require(shape.partial_rounds >= 0 && shape.partial_rounds <= max_rounds, hash,
          ": partial_rounds must be from 0 to ", max_rounds, ", and is ", shape.partial_rounds);
}

using enum Preset::Family;

struct Entry {
  std::string_view name;
  std::string_view field;
  Preset::Family family;
  /// The rest is for presets of one width.
  PoseidonShape shape = {};
  int capacity = 0;  ///< Also the size of a digest.
  int rejected_diagonals = 0;
};

/// The authors' instances are those of zkhash 0.2.0, which names Pallas and Vesta after their base fields.
constexpr Entry entries[] = {
    {"poseidon-circom", "bn254", circom},
    {"poseidon-filecoin", "bls12-381", filecoin},
    {"poseidon-plonky2", "goldilocks", plonky2, {12, 7, 8, 22}, 4},

    {"poseidon2-babybear", "babybear", plonky3, {16, 7, 8, 13}, 8},
    {"poseidon2-babybear-24", "babybear", plonky3, {24, 7, 8, 21}, 8},
    {"poseidon2-koalabear", "koalabear", plonky3, {16, 3, 8, 20}, 8},
    {"poseidon2-koalabear-24", "koalabear", plonky3, {24, 3, 8, 23}, 8},
    {"poseidon2-mersenne31", "mersenne31", plonky3, {16, 5, 8, 14}, 8},
    {"poseidon2-mersenne31-24", "mersenne31", plonky3, {24, 5, 8, 22}, 8},
    {"poseidon2-goldilocks", "goldilocks", plonky3, {8, 7, 8, 22}, 4},
    {"poseidon2-goldilocks-12", "goldilocks", plonky3, {12, 7, 8, 22}, 4},
    {"poseidon2-goldilocks-16", "goldilocks", plonky3, {16, 7, 8, 22}, 4},

    {"poseidon2-authors-bn254-3", "bn254", authors, {3, 5, 8, 56}, 1},
    {"poseidon2-authors-bls12-381-2", "bls12-381", authors, {2, 5, 8, 56}, 1},
    {"poseidon2-authors-bls12-381-3", "bls12-381", authors, {3, 5, 8, 56}, 1},
    {"poseidon2-authors-bls12-381-4", "bls12-381", authors, {4, 5, 8, 56}, 1},
    {"poseidon2-authors-bls12-381-8", "bls12-381", authors, {8, 5, 8, 57}, 1, 8},
    {"poseidon2-authors-pallas-3", "pallas", authors, {3, 5, 8, 56}, 1},
    {"poseidon2-authors-vesta-3", "vesta", authors, {3, 5, 8, 56}, 1},
    {"poseidon2-authors-vesta-4", "vesta", authors, {4, 5, 8, 56}, 1},
    {"poseidon2-authors-vesta-8", "vesta", authors, {8, 5, 8, 57}, 1, 6},
    {"poseidon2-authors-goldilocks-8", "goldilocks", authors, {8, 7, 8, 22}, 4, 3},
    {"poseidon2-authors-goldilocks-12", "goldilocks", authors, {12, 7, 8, 22}, 4, 8},
    {"poseidon2-authors-goldilocks-16", "goldilocks", authors, {16, 7, 8, 22}, 4, 46},
    {"poseidon2-authors-goldilocks-20", "goldilocks", authors, {20, 7, 8, 22}, 4, 6},
    {"poseidon2-authors-babybear-16", "babybear", authors, {16, 7, 8, 13}, 8, 18},
    {"poseidon2-authors-babybear-24", "babybear", authors, {24, 7, 8, 21}, 8, 4},
};

/// The inputs follow one element of capacity.
SpongeOptions one_block(int inputs, int digest_offset) {
  return {.rate = inputs,
          .rate_offset = 1,
          .digest_offset = digest_offset,
          .padding = SpongePadding::exact,
          .keep_short_leaves = true};
}

/// From circomlib's poseidon.circom.
Preset circom_preset(int inputs) {
  constexpr int partial_rounds[] = {56, 57, 56, 60, 60, 63, 64, 63, 60, 66, 60, 65, 70, 60, 64, 68};
  require(inputs >= 1 && inputs <= std::ssize(partial_rounds), "poseidon-circom takes 1 to 16 inputs, not ",
          inputs);
  return {circom, {inputs + 1, 5, 8, partial_rounds[inputs - 1]}, one_block(inputs, 0)};
}

/// Neptune's standard strength, with its tag for Merkle trees.
Preset filecoin_preset(int arity) {
  require(arity == 2 || arity == 4 || arity == 8 || arity == 11,
          "poseidon-filecoin takes 2, 4, 8 or 11 inputs, not ", arity);
  const int partial_rounds = arity == 2 ? 55 : arity == 4 ? 56 : 57;
  return {filecoin, {arity + 1, 5, 8, partial_rounds}, one_block(arity, 1), (1 << arity) - 1};
}

/// The authors define no sponge, so theirs get a padding that is safe for any message.
Preset fixed_preset(const Entry& entry) {
  const SpongeOptions sponge{
      .rate = entry.shape.width - entry.capacity,
      .digest_size = entry.capacity,
      .padding = entry.family == authors ? SpongePadding::one_zeros : SpongePadding::none,
      .keep_short_leaves = entry.family == plonky2};
  return {entry.family, entry.shape, sponge, 0, entry.rejected_diagonals};
}

}  // namespace

void check_poseidon_shape(const PoseidonShape& shape) {
  require(shape.width >= 2 && shape.width <= max_poseidon_width, "poseidon: the width must be from 2 to ",
          max_poseidon_width, ", and is ", shape.width);
  check_rounds("poseidon", shape);
}

void check_poseidon2_shape(const PoseidonShape& shape) {
  require(shape.width >= 2 && shape.width <= 24 && (shape.width < 4 || shape.width % 4 == 0),
          "poseidon2: the width must be 2, 3, 4, 8, 12, 16, 20 or 24, and is ", shape.width);
  check_rounds("poseidon2", shape);
}

void check_exponent(const char* hash, int exponent, std::string_view field,
                    std::span<const std::uint64_t> modulus) {
  const auto divisor = static_cast<std::uint64_t>(exponent);
  std::uint64_t remainder = 0;
  for (const std::uint64_t word : std::views::reverse(modulus)) {
    remainder = static_cast<std::uint64_t>((DoubleWord{remainder} << 64 | word) % divisor);
  }
  const std::uint64_t shared = std::gcd(remainder + divisor - 1, divisor);
  require(shared == 1, hash, ": the exponent ", exponent, " does not give a permutation of ", field, ", as ",
          shared, " divides p - 1");
}

void check_length(const char* hash, const char* array, std::size_t length, int wanted) {
  require(length == static_cast<std::size_t>(wanted), hash, ": ", array, " has ", length,
          " elements, and the shape needs ", wanted);
}

std::vector<std::string_view> preset_names(std::string_view field) {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries) {
    if (entry.field == field) names.push_back(entry.name);
  }
  return names;
}

Preset find_preset(std::string_view field, std::string_view name, int inputs) {
  const Entry* entry = std::ranges::find(entries, name, &Entry::name);
  if (entry == std::end(entries)) {
    std::string known;
    for (const std::string_view other : preset_names(field))
      known.append(known.empty() ? "" : ", ").append(other);
    fail(ErrorCode::invalid_argument, "'", name, "' is not a hash over ", field, ", which has ",
         known.empty() ? "no presets" : known);
  }
  require(entry->field == field, name, " is a hash over ", entry->field, ", not ", field);
  const int arity = inputs == 0 ? 2 : inputs;
  if (entry->family == circom) return circom_preset(arity);
  if (entry->family == filecoin) return filecoin_preset(arity);
  return fixed_preset(*entry);
}

}  // namespace verglas::detail

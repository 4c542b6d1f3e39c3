// What can be said of a Poseidon or a Poseidon2 without its field's arithmetic: its checks, and the presets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "verglas/hash/options.hpp"
#include "verglas/hash/poseidon.hpp"

namespace verglas::detail {

// These throw, with the cause.

void check_poseidon_shape(const PoseidonShape& shape);
void check_poseidon2_shape(const PoseidonShape& shape);
void check_exponent(const char* hash, int exponent, std::string_view field,
                    std::span<const std::uint64_t> modulus);
void check_length(const char* hash, const char* array, std::size_t length, int wanted);

constexpr int round_count(const PoseidonShape& shape) { return shape.full_rounds + shape.partial_rounds; }
constexpr int sbox_count(const PoseidonShape& shape) {
  return shape.full_rounds * shape.width + shape.partial_rounds;
}

struct Preset {
  enum class Family { circom, filecoin, plonky2, authors, plonky3 };

  Family family;
  PoseidonShape shape;
  SpongeOptions sponge;
  int tag = 0;
  int rejected_diagonals = 0;  ///< Those that the authors' script drew before one passed its test.

  bool is_poseidon2() const { return family == Family::authors || family == Family::plonky3; }
};

std::vector<std::string_view> preset_names(std::string_view field);
/// Throws if the field has no such preset, or the preset no width for `inputs`.
Preset find_preset(std::string_view field, std::string_view name, int inputs);

}  // namespace verglas::detail

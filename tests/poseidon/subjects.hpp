// The library's Poseidon and Poseidon2 over each prime field of the build, with the field's type erased.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "poseidon/textbook.hpp"
#include "support/field_oracle.hpp"

namespace verglas::test {

/// Permutes states that lie one after another.
using Permuter = std::function<Stored(const Context&, const Stored&)>;

class Subject {
 public:
  explicit Subject(FieldOracle field) : oracle{std::move(field)} {}
  virtual ~Subject() = default;

  virtual Permuter make(const Context& ctx, const Recipe& recipe,
                        const detail::PoseidonOverrides& overrides) const = 0;
  virtual Recipe grain(const PoseidonShape& shape, const GrainOptions& options) const = 0;
  virtual Numbers grain2(const PoseidonShape& shape) const = 0;
  virtual std::vector<std::string_view> presets() const = 0;
  virtual Recipe preset(std::string_view name, int inputs) const = 0;
  virtual Numbers hash(const Context& ctx, std::string_view preset, int inputs,
                       const Numbers& message) const = 0;

  /// Parameters and states go to the library with unreduced words, where the field has such.
  Stored encode(const Numbers& numbers) const;
  Numbers decode(const Stored& stored) const;
  Numbers permute(const Context& ctx, const Recipe& recipe, const Numbers& states,
                  const detail::PoseidonOverrides& overrides = {}) const;

  Numbers uniform(int count, std::uint64_t seed) const;
  Numbers hostile(int count, std::uint64_t seed) const;
  /// The least exponent from `first` up that gives a permutation.
  int exponent(int first = 3) const;
  /// With uniform matrices and hostile constants.
  Recipe random_recipe(Recipe::Form form, const PoseidonShape& shape, std::uint64_t seed) const;

  const FieldOracle oracle;
};

const std::vector<std::unique_ptr<const Subject>>& subjects();
/// Null if the build leaves the field out.
const Subject* subject_named(std::string_view field);

/// 0, 1, ..., count - 1.
Numbers counting(int count);
/// States that bring each power of two to the first S-boxes of a Poseidon, which reaches the rare carries.
Numbers states_with_rare_carries(const Recipe& recipe, const mpz_class& p);

}  // namespace verglas::test

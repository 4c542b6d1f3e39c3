// The terms of the vanishing polynomial, as plain data for a kernel.
//
// A matrix has its columns one after another, `pitch` apart. A job adds one family of terms, each times its
// power of a challenge alpha, to a sum for each row. It serves two alphas at once, which is how many circuits
// usually have.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include "lanes/target.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::detail {

namespace terms {

using Count = std::uint32_t;
using Column = const Goldilocks*;

struct Arithmetic {
  Count operations;
};
/// With no addend, it is MulExtensionGate.
struct ExtensionArithmetic {
  Count operations;
  bool has_addend;
};
struct BaseSum {
  Count limbs;
  Count base;
};
struct Constant {
  Count constants;
};
struct CosetInterpolation {
  Count points;
  Count degree;
  Goldilocks root;  ///< Of order `points`.
  Goldilocks inverse_points;

  VERGLAS_HD Count intermediates() const { return (points - 2) / (degree - 1); }
};
struct Exponentiation {
  Count bits;
};
struct Poseidon {
  const Goldilocks* round_constants;
};
struct PoseidonMds {};
struct PublicInput {};
struct RandomAccess {
  static constexpr Count max_bits = 12;

  Count bits;
  Count copies;
  Count extra_constants;
};
/// Each coefficient takes `width` wires: 1 in ReducingGate, and 2 in ReducingExtensionGate.
struct Reducing {
  Count coefficients;
  Count width;
};

/// L_0(x) (Z(x) - 1), for one challenge.
struct PermutationStart {
  Column first_lagrange;
  Column z;
};

/// Each partial product, and then Z(g x), follows from the one before by `chunk` wires.
struct Permutation {
  Count routed_wires;
  Count chunk;
  Goldilocks beta;
  Goldilocks gamma;
  const Goldilocks* coset_shifts;
  Column x;
  Column sigmas;
  Column z;
  Column next_z;
  Column partial_products;
};

/// How a row's slots are dealt to the partial sums, and one set of challenges.
struct LookupLayout {
  Count sums;
  Count lookup_slots;
  Count lookups_each;
  Count table_slots;
  Count entries_each;
  Goldilocks a;      ///< Joins an input and an output, in the sums.
  Goldilocks b;      ///< Joins them in the table's polynomial.
  Goldilocks alpha;  ///< The pole of the sums.
  Goldilocks delta;  ///< The point of that polynomial.
};

struct Lookups {
  /// The selectors, in Plonky2's order. One for the end of each table follows.
  enum Selector : Count { in_table, in_lookups, before_table, last_lookup, fixed_selectors };

  LookupLayout layout;
  Count tables;
  const Goldilocks* table_values;  ///< Each table's polynomial at delta.
  Column selectors;
  Column polynomials;  ///< The table's running value, and then the partial sums.
  Column next_value;
  Column next_sum;  ///< Of the last partial sum.
};

using Family = std::variant<Arithmetic, ExtensionArithmetic, BaseSum, Constant, CosetInterpolation,
                            Exponentiation, Poseidon, PoseidonMds, PublicInput, RandomAccess, Reducing,
                            PermutationStart, Permutation, Lookups>;

/// The product of i - selector over the other gates i of a group, and over a marker for rows of other groups.
struct Filter {
  static constexpr std::uint32_t other_group = 0xffffffff;

  Column selector = nullptr;  ///< Null for no filter.
  Count gate = 0;
  Count first = 0;
  Count end = 0;
  bool has_other_groups = false;
};

struct Job {
  std::size_t rows;
  std::size_t pitch;
  Column wires;
  Column constants;  ///< The gates' own.
  Goldilocks public_inputs_hash[4];
  Filter filter;
  const Goldilocks* weights[2];  ///< Of the family's first term, and on.
  Goldilocks* sums[2];           ///< The second may be null.
};

}  // namespace terms

/// In stream order. The caller has declared its use of every array.
void add_terms(const Context& ctx, const terms::Job& job, const terms::Family& family);

/// The same for rows from `first` to `end`, which are multiples of term_lanes.
template <LaneTarget Target>
void add_terms_on_lanes(const terms::Job& job, const terms::Family& family, std::size_t first,
                        std::size_t end);

inline constexpr std::size_t term_lanes = 8;

}  // namespace verglas::detail

// Any of the library's fields, with its type erased and its arithmetic done by GMP.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "verglas/field/traits.hpp"

namespace verglas::test {

/// Coefficients over the prime field, each in [0, p), and zero beyond the degree. So an element of a prime
/// field is also one of each of its extensions.
struct Element {
  std::array<mpz_class, 4> coefficients;

  bool is_zero() const { return *this == Element{}; }
  bool operator==(const Element& other) const = default;
};

std::ostream& operator<<(std::ostream& out, const Element& element);

using Elements = std::vector<Element>;
/// An array as the library stores it.
using Stored = std::vector<std::byte>;

/// Whether `encode` stores some words as Plonky2 and Plonky3 may leave them, where the field allows that.
enum class StoredWords { reduced, unreduced };

class FieldOracle {
 public:
  /// One level of a tower: u^degree = non_residue, whose coefficients are over the prime field.
  struct Step {
    std::size_t degree;
    std::array<int, 2> non_residue;
  };

  /// It takes the declared constants from F, and none of its arithmetic.
  template <class F>
  static FieldOracle of() {
    if constexpr (!ExtensionField<F>) {
      bool montgomery = true;
      if constexpr (SmallField<F>) montgomery = F::one().stored() != 1;
      return {F::name, F::modulus().word, sizeof(F), montgomery};
    } else if constexpr (requires { F::non_residue.real; }) {
      return of<typename F::Base>().extended(F::name, {2, {F::non_residue.real, F::non_residue.imaginary}});
    } else {
      return of<typename F::Base>().extended(F::name, {F::degree, {F::non_residue, 0}});
    }
  }

  const std::string& name() const { return name_; }
  const mpz_class& modulus() const { return p_; }
  /// The number of elements.
  mpz_class order() const;
  std::size_t degree() const { return degree_; }
  std::size_t element_bytes() const { return degree_ * word_bytes_; }
  std::size_t two_adicity() const;

  /// An integer of any sign and size, modulo p.
  Element from(const mpz_class& integer) const;
  Element add(const Element& a, const Element& b) const;
  Element subtract(const Element& a, const Element& b) const;
  Element multiply(const Element& a, const Element& b) const;
  /// Zero gives zero. In an extension it is slow: check many quotients by multiplying.
  Element inverse(const Element& a) const;
  Element power(const Element& base, const mpz_class& exponent) const;
  /// A polynomial's value, by Horner's rule.
  Element evaluate(std::span<const Element> coefficients, const Element& x) const;

  /// Uniform elements, none of them zero.
  Elements uniform(std::size_t count, std::uint64_t seed) const;
  /// Half are uniform. The others are zero, or have coefficients near 0 and p.
  Elements hostile(std::size_t count, std::uint64_t seed) const;

  Stored encode(std::span<const Element> elements, StoredWords words = StoredWords::reduced) const;
  /// Throws if a word is not below p.
  Elements decode(std::span<const std::byte> stored) const;

 private:
  /// Basis elements `left` and `right` multiply to a sum of terms, one of them `factor` times `target`.
  struct Term {
    std::size_t left;
    std::size_t right;
    std::size_t target;
    long factor;
  };

  FieldOracle(std::string name, std::span<const std::uint64_t> modulus, std::size_t word_bytes,
              bool montgomery);
  FieldOracle extended(std::string name, const Step& step) const;
  void reduce(Element& element) const;

  std::string name_;
  mpz_class p_;
  std::size_t word_bytes_;
  mpz_class radix_;  ///< x is stored as x radix mod p.
  mpz_class radix_inverse_;
  std::size_t degree_ = 1;
  std::vector<Term> terms_ = {{0, 0, 0, 1}};
};

}  // namespace verglas::test

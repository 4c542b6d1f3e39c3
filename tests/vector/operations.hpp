// The functions of `vec` for each field, with the types erased.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "vector/arrays.hpp"

namespace verglas::test {

enum class Sign { plus, minus, times, over };

/// An array's width says whether it is over the field or over its prime field.
struct Argument {
  enum Kind { array, element, broadcast };

  Array values;
  Kind kind = array;
};

using Indices = std::vector<std::uint64_t>;

class VectorOperations {
 public:
  static const std::vector<std::unique_ptr<const VectorOperations>>& all();

  VectorOperations(FieldOracle whole, FieldOracle bottom)
      : field{std::move(whole)}, prime{std::move(bottom)} {}
  virtual ~VectorOperations() = default;

  virtual void combine(const Context& ctx, Sign sign, const Argument& a, const Argument& b,
                       const Array& out) const = 0;
  virtual void negate(const Context& ctx, const Array& a, const Array& out) const = 0;
  virtual void invert(const Context& ctx, const Array& a, const Array& out) const = 0;
  virtual void accumulate(const Context& ctx, const Argument& a, const Array& total) const = 0;
  virtual void power(const Context& ctx, const Array& a, const mpz_class& exponent,
                     const Array& out) const = 0;
  virtual void powers(const Context& ctx, const Array& base, const Array& first, const Array& out) const = 0;
  virtual void from_integers(const Context& ctx, const Array& integers, const Array& out) const = 0;
  virtual void to_integers(const Context& ctx, const Array& a, const Array& out) const = 0;
  /// These two return the number of elements in the view that the library returns.
  virtual std::size_t from_integers(const Context& ctx, const Array& data) const = 0;
  virtual std::size_t to_integers(const Context& ctx, const Array& data) const = 0;

  /// `plus` for the sum, and `times` for the product.
  virtual void fold(const Context& ctx, Sign sign, const Array& a, const Array& out) const = 0;
  virtual Element fold(const Context& ctx, Sign sign, const Array& a) const = 0;
  virtual void inner_product(const Context& ctx, const Array& a, const Array& b, const Array& out) const = 0;
  virtual Element inner_product(const Context& ctx, const Array& a, const Array& b) const = 0;
  virtual void prefix(const Context& ctx, Sign sign, bool inclusive, const Array& a,
                      const Array& out) const = 0;
  virtual void sparse_product(const Context& ctx, std::size_t column_count, const Indices& row_starts,
                              const Indices& columns, const Array& values, const Array& x,
                              const Array& out) const = 0;

  virtual void bit_reverse(const Context& ctx, const Array& a, const Array& out) const = 0;
  virtual void transpose(const Context& ctx, const Array& a, std::size_t row_count,
                         const Array& out) const = 0;
  virtual void gather(const Context& ctx, const Array& a, View<const std::uint64_t> indices,
                      const Array& out) const = 0;

  FieldOracle field;
  FieldOracle prime;
};

class VectorLaws : public OnPath {
 protected:
  static void for_each_field(const std::function<void(const VectorOperations&)>& check) {
    OnPath::for_each_field(VectorOperations::all(), check);
  }
};

}  // namespace verglas::test

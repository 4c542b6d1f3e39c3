// Operations on whole arrays of field elements.
//
// Each array may be strided, and on the host or on the device. An output may be the very same array as an
// input unless a function says otherwise; any other overlap is an error. After an invalid argument, outputs
// are untouched.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "verglas/field/traits.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas {

namespace vec {

/// An array, or one element that stands at every index. Callers pass those and never name this type.
template <class F>
class Operand {
 public:
  Operand(const F& element) : element_{element} {}

  template <std::convertible_to<View<const F>> Array>
  Operand(const Array& array) : array_{View<const F>(array)} {}

  const std::optional<View<const F>>& array() const { return array_; }
  const F& element() const { return element_; }

 private:
  std::optional<View<const F>> array_;
  F element_{};
};

/// Whether element i of a prefix sum or product takes in element i of the input.
enum class Prefix { inclusive, exclusive };

template <class F>
class SparseMatrix;

}  // namespace vec

namespace detail {

enum class Operator { add, subtract, multiply, divide };

template <class F>
struct Vectors {
  using Integer = typename PrimeOf<F>::Integer;
  using Operand = vec::Operand<F>;
  struct SparseRows;

  static void combine(const Context& ctx, Operator op, const Operand& a, const Operand& b, View<F> out);
  static void power(const Context& ctx, View<const F> a, const Integer& exponent, View<F> out);
  static void powers(const Context& ctx, const F& base, const F& first, View<F> out);
  static void from_integers(const Context& ctx, View<const Integer> integers, View<F> out);
  static void to_integers(const Context& ctx, View<const F> a, View<Integer> out);

  static void fold(const Context& ctx, Operator op, Batch<const F> a, View<F> out);
  static void inner_product(const Context& ctx, Batch<const F> a, View<const F> b, View<F> out);
  static void prefix(const Context& ctx, Operator op, View<const F> a, View<F> out, vec::Prefix kind);

  static void bit_reverse(const Context& ctx, Batch<const F> a, Batch<F> out);
  static void transpose(const Context& ctx, View<const F> a, std::size_t row_count, View<F> out);
  static void gather(const Context& ctx, View<const F> a, View<const std::uint64_t> indices, View<F> out);

  static vec::SparseMatrix<F> sparse(const Context& ctx, std::size_t column_count,
                                     std::span<const std::uint64_t> row_starts,
                                     std::span<const std::uint64_t> columns, View<const F> values);
  static void sparse_product(const Context& ctx, const vec::SparseMatrix<F>& matrix, View<const F> x,
                             View<F> out);
};

template <class Array>
using OperandFor = vec::Operand<FieldOf<Array>>;

template <class Array>
using InputFor = View<const FieldOf<Array>>;

/// Calls write(view of one element), and returns that element.
template <class F, class Write>
F returned(const Write& write) {
  F result{};
  write(View<F>{&result, 1});
  return result;
}

}  // namespace detail

namespace vec {

template <class Out>
void add(const Context& ctx, const detail::OperandFor<Out>& a, const detail::OperandFor<Out>& b, Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::combine(ctx, detail::Operator::add, a, b, out);
}

template <class Out>
void subtract(const Context& ctx, const detail::OperandFor<Out>& a, const detail::OperandFor<Out>& b,
              Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::combine(ctx, detail::Operator::subtract, a, b, out);
}

template <class Out>
void multiply(const Context& ctx, const detail::OperandFor<Out>& a, const detail::OperandFor<Out>& b,
              Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::combine(ctx, detail::Operator::multiply, a, b, out);
}

/// Four products an element, and few inversions. Division by zero gives zero, and leaves the rest right.
template <class Out>
void divide(const Context& ctx, const detail::OperandFor<Out>& a, const detail::OperandFor<Out>& b,
            Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::combine(ctx, detail::Operator::divide, a, b, out);
}

/// Three products an element. Zero gives zero.
template <class Out>
void invert(const Context& ctx, detail::InputFor<Out> a, Out&& out) {
  vec::divide(ctx, detail::FieldOf<Out>::one(), a, out);
}

template <class Out>
void negate(const Context& ctx, detail::InputFor<Out> a, Out&& out) {
  vec::subtract(ctx, detail::FieldOf<Out>{}, a, out);
}

/// total[i] += a[i].
template <class Out>
void accumulate(const Context& ctx, const detail::OperandFor<Out>& a, Out&& total) {
  vec::add(ctx, total, a, total);
}

/// out[i] = a[i]^exponent; 0^0 is 1.
template <class Out>
void power(const Context& ctx, detail::InputFor<Out> a,
           const typename detail::FieldOf<Out>::Integer& exponent, Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::power(ctx, a, exponent, out);
}

/// out[i] = first base^i.
template <class Out>
void powers(const Context& ctx, const detail::FieldOf<Out>& base, Out&& out,
            const detail::FieldOf<Out>& first = detail::FieldOf<Out>::one()) {
  detail::Vectors<detail::FieldOf<Out>>::powers(ctx, base, first, out);
}

/// Plain integers of any value to elements, which are in Montgomery form.
template <class Out>
void from_integers(const Context& ctx, View<const typename detail::FieldOf<Out>::Integer> integers,
                   Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::from_integers(ctx, integers, out);
}

/// Elements to plain integers below the modulus.
template <class In>
void to_integers(const Context& ctx, const In& a, View<typename detail::FieldOf<In>::Integer> out) {
  detail::Vectors<detail::FieldOf<In>>::to_integers(ctx, a, out);
}

/// out[v] is the sum of vector v of an array or a Batch. `out` must not overlap it.
template <class In>
void sum(const Context& ctx, const In& a, View<detail::FieldOf<In>> out) {
  detail::Vectors<detail::FieldOf<In>>::fold(ctx, detail::Operator::add, a, out);
}

template <class In>
void product(const Context& ctx, const In& a, View<detail::FieldOf<In>> out) {
  detail::Vectors<detail::FieldOf<In>>::fold(ctx, detail::Operator::multiply, a, out);
}

/// out[v] is the inner product of vector v with b. With a = rows(matrix, count), that is matrix times vector.
/// `out` must not overlap an input.
template <class In>
void inner_product(const Context& ctx, const In& a, detail::InputFor<In> b, View<detail::FieldOf<In>> out) {
  detail::Vectors<detail::FieldOf<In>>::inner_product(ctx, a, b, out);
}

/// These three return the result for one vector, and so wait for the device.
template <class In>
detail::FieldOf<In> sum(const Context& ctx, const In& a) {
  return detail::returned<detail::FieldOf<In>>([&](auto out) { vec::sum(ctx, a, out); });
}

template <class In>
detail::FieldOf<In> product(const Context& ctx, const In& a) {
  return detail::returned<detail::FieldOf<In>>([&](auto out) { vec::product(ctx, a, out); });
}

template <class In>
detail::FieldOf<In> inner_product(const Context& ctx, const In& a, detail::InputFor<In> b) {
  return detail::returned<detail::FieldOf<In>>([&](auto out) { vec::inner_product(ctx, a, b, out); });
}

template <class Out>
void prefix_sum(const Context& ctx, detail::InputFor<Out> a, Out&& out, Prefix kind = Prefix::inclusive) {
  detail::Vectors<detail::FieldOf<Out>>::prefix(ctx, detail::Operator::add, a, out, kind);
}

template <class Out>
void prefix_product(const Context& ctx, detail::InputFor<Out> a, Out&& out, Prefix kind = Prefix::inclusive) {
  detail::Vectors<detail::FieldOf<Out>>::prefix(ctx, detail::Operator::multiply, a, out, kind);
}

/// Moves element i of each vector to the index with i's bits reversed. The length is a power of two, up to
/// 2^32.
template <class Out>
void bit_reverse(const Context& ctx, Batch<const detail::FieldOf<Out>> a, Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::bit_reverse(ctx, a, out);
}

/// Transposes a row-major matrix of `row_count` rows. In place, it takes a second array for the while.
template <class Out>
void transpose(const Context& ctx, detail::InputFor<Out> a, std::size_t row_count, Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::transpose(ctx, a, row_count, out);
}

/// out[i] = a[indices[i]]. `out` must not overlap an input. It checks the indices first, and so waits for the
/// device.
template <class Out>
void gather(const Context& ctx, detail::InputFor<Out> a, View<const std::uint64_t> indices, Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::gather(ctx, a, indices, out);
}

/// A matrix in compressed sparse rows, on a device. It is immutable, and its copies share the memory.
template <class F>
class SparseMatrix {
 public:
  /// Row r has values[k] in column columns[k], for k from row_starts[r] up to row_starts[r + 1]. Within a
  /// row, columns may come in any order, and repeated ones add up. It waits until the copy is ready.
  SparseMatrix(const Context& ctx, std::size_t column_count, std::span<const std::uint64_t> row_starts,
               std::span<const std::uint64_t> columns, View<const F> values)
      : SparseMatrix{detail::Vectors<F>::sparse(ctx, column_count, row_starts, columns, values)} {}

  std::size_t row_count() const { return row_count_; }
  std::size_t column_count() const { return column_count_; }
  Device device() const { return device_; }

 private:
  friend struct detail::Vectors<F>;
  SparseMatrix() = default;

  std::size_t row_count_ = 0;
  std::size_t column_count_ = 0;
  Device device_;
  std::shared_ptr<const typename detail::Vectors<F>::SparseRows> rows_;
};

/// out = matrix x, in a time that does not depend on how the entries fall among the rows. `out` may overlap
/// x.
template <class F>
void multiply(const Context& ctx, const SparseMatrix<F>& matrix, detail::Converted<View<const F>> x,
              detail::Converted<View<F>> out) {
  detail::Vectors<F>::sparse_product(ctx, matrix, x, out);
}

}  // namespace vec
}  // namespace verglas

// Operations on whole arrays of field elements.
//
// Each array may be strided, and on the host or on the device. An output may be the very same array as an
// input unless a function says otherwise; any other overlap is an error. After an invalid argument, outputs
// are untouched. Inputs may hold unreduced Goldilocks and Mersenne-31 words; outputs never do.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>

#include "verglas/field/traits.hpp"
#include "verglas/field/uint.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas {

namespace detail {

template <class F>
struct PlainWord {
  using type = typename F::Integer;
};

template <SmallField F>
struct PlainWord<F> {
  using type = typename F::Word;
};

/// The prime field under the extension F.
template <class Prime, class F>
concept Under = ExtensionField<F> && std::same_as<Prime, PrimeOf<F>>;

}  // namespace detail

namespace vec {

/// A plain integer as wide as one coefficient of F: a 32- or 64-bit word for the small fields, and
/// F::Integer for the others.
template <class F>
using Plain = typename detail::PlainWord<PrimeOf<F>>::type;

/// An integer as wide as the number of elements of F.
template <class F>
using Exponent = UInt<(degree_of<F> * PrimeOf<F>::bit_count + 63) / 64>;

template <class F>
struct Broadcast {
  View<const F> element;
};

/// As an operand, the one element of `array` at every index. It may be the result of work that is still
/// on the stream.
template <class Array>
Broadcast<detail::FieldOf<Array>> broadcast(const Array& array) {
  detail::require(std::size(array) == 1, "broadcast: the array has ", std::size(array), " elements, not 1");
  return {array};
}

/// An array, or one element that stands at every index. For an extension, either may also be over the prime
/// field. Callers pass those and never name this type.
template <class F>
struct Operand {
  using Prime = PrimeOf<F>;

  Operand(const F& value) : element{value} {}
  Operand(const Broadcast<F>& one) : array{one.element}, repeats{true} {}

  template <std::convertible_to<View<const F>> Array>
  Operand(const Array& values) : array{View<const F>(values)} {}

  template <detail::Under<F> Element>
  Operand(const Element& value) : element{embed<F>(value)} {}

  template <std::convertible_to<View<const Prime>> Array>
    requires ExtensionField<F>
  Operand(const Array& values) : prime_array{View<const Prime>(values)} {}

  std::optional<View<const F>> array;
  std::optional<View<const Prime>> prime_array;
  F element{};
  bool repeats = false;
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
  using Prime = PrimeOf<F>;
  using Plain = vec::Plain<F>;
  using Operand = vec::Operand<F>;
  struct SparseRows;

  static void combine(const Context& ctx, Operator op, const Operand& a, const Operand& b, View<F> out);
  static void power(const Context& ctx, View<const F> a, const vec::Exponent<F>& exponent, View<F> out);
  static void powers(const Context& ctx, const F& base, const F& first, View<F> out);
  static void from_integers(const Context& ctx, View<const Plain> integers, View<F> out);
  static void to_integers(const Context& ctx, View<const F> a, View<Plain> out);

  static void fold(const Context& ctx, Operator op, Batch<const F> a, View<F> out);
  static void inner_product(const Context& ctx, Batch<const F> a, const Operand& b, View<F> out);
  static void prime_inner_product(const Context& ctx, Batch<const Prime> a, const Operand& b, View<F> out);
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

/// The larger of two fields, which are the same, or an extension and its prime field.
template <class A, class B>
  requires std::same_as<A, B> || Under<A, B> || Under<B, A>
using Larger = std::conditional_t<ExtensionField<A>, A, B>;

template <class A, class B>
using LargerField = Larger<FieldOf<A>, FieldOf<B>>;

/// The memory of `array` as elements of another type. Unless the two are equally wide, it is contiguous.
template <class To, class From>
View<To> reinterpreted(const View<From>& array) {
  return {reinterpret_cast<To*>(array.data()), array.size() * sizeof(From) / sizeof(To), array.location(),
          sizeof(From) == sizeof(To) ? array.stride() : 1};
}

/// Refuses an array whose memory cannot be read as elements of `width` bytes.
void require_convertible_in_place(const char* caller, const Bytes& array, std::size_t width);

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

/// out[i] = a[i]^exponent; 0^0 is 1. The exponent is no wider than an Exponent.
template <class Out, int Words>
  requires(Words <= Exponent<detail::FieldOf<Out>>::word_count)
void power(const Context& ctx, detail::InputFor<Out> a, const UInt<Words>& exponent, Out&& out) {
  using F = detail::FieldOf<Out>;
  detail::Vectors<F>::power(ctx, a, exponent.template resized<Exponent<F>::word_count>(), out);
}

template <class Out>
void power(const Context& ctx, detail::InputFor<Out> a, std::uint64_t exponent, Out&& out) {
  vec::power(ctx, a, UInt<1>{exponent}, out);
}

/// out[i] = first base^i.
template <class Out>
void powers(const Context& ctx, const detail::FieldOf<Out>& base, Out&& out,
            const detail::FieldOf<Out>& first = detail::FieldOf<Out>::one()) {
  detail::Vectors<detail::FieldOf<Out>>::powers(ctx, base, first, out);
}

/// Plain integers of any value to elements. Each element of an extension takes one for each coefficient.
template <class Out>
void from_integers(const Context& ctx, View<const Plain<detail::FieldOf<Out>>> integers, Out&& out) {
  detail::Vectors<detail::FieldOf<Out>>::from_integers(ctx, integers, out);
}

/// Elements to plain integers below the modulus, one for each coefficient.
template <class In>
void to_integers(const Context& ctx, const In& a, View<Plain<detail::FieldOf<In>>> out) {
  detail::Vectors<detail::FieldOf<In>>::to_integers(ctx, a, out);
}

/// These two convert in place, and return the same memory as its new type. For an extension it must be
/// contiguous.
template <class F>
View<F> from_integers(const Context& ctx, View<Plain<F>> data) {
  detail::require_convertible_in_place("from_integers", data, sizeof(F));
  const View<F> elements = detail::reinterpreted<F>(data);
  vec::from_integers(ctx, data, elements);
  return elements;
}

template <class Data, class F = detail::FieldOf<Data>>
View<Plain<F>> to_integers(const Context& ctx, Data&& data) {
  const View<F> elements = data;
  detail::require_convertible_in_place("to_integers", elements, sizeof(Plain<F>));
  const View<Plain<F>> integers = detail::reinterpreted<Plain<F>>(elements);
  vec::to_integers(ctx, elements, integers);
  return integers;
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
/// One of a and b may be over the prime field of the other. `out` must not overlap an input.
template <class A, class B>
void inner_product(const Context& ctx, const A& a, const B& b, View<detail::LargerField<A, B>> out) {
  using F = detail::LargerField<A, B>;
  if constexpr (std::same_as<detail::FieldOf<A>, F>) {
    detail::Vectors<F>::inner_product(ctx, a, detail::InputFor<B>(b), out);
  } else {
    detail::Vectors<F>::prime_inner_product(ctx, a, detail::InputFor<B>(b), out);
  }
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

template <class A, class B>
detail::LargerField<A, B> inner_product(const Context& ctx, const A& a, const B& b) {
  return detail::returned<detail::LargerField<A, B>>([&](auto out) { vec::inner_product(ctx, a, b, out); });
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

// Vector operations that the device has no room for. Each function here returns false if its call fits, and
// otherwise checks the arrays and makes it as smaller calls.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "runtime/arrays.hpp"
#include "runtime/pieces.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

template <class F>
MaybeArray array_of(const vec::Operand<F>& operand, const char* name) {
  if (operand.prime_array) return NamedArray{*operand.prime_array, name};
  return operand.array ? MaybeArray{{*operand.array, name}} : std::nullopt;
}

template <class F>
vec::Operand<F> part_of(vec::Operand<F> operand, Range range) {
  if (operand.prime_array) operand.prime_array = range.of(*operand.prime_array);
  if (operand.array && !operand.repeats) operand.array = range.of(*operand.array);
  return operand;
}

template <class F>
bool combined_in_pieces(const Context& ctx, const char* name, Operator op, const vec::Operand<F>& a,
                        const vec::Operand<F>& b, View<F> out) {
  const std::size_t scratch = op == Operator::divide ? sizeof(F) : 0;
  return mapped_in_pieces(
      ctx, name, out, {array_of(a, "a"), array_of(b, "b")}, scratch, [&](const Context& lane, Range range) {
        Vectors<F>::combine(lane, op, part_of(a, range), part_of(b, range), range.of(out));
      });
}

/// Each piece starts from the total of those before it.
template <class F>
bool scanned_in_pieces(const Context& ctx, const char* name, Operator op, View<const F> a, View<F> out,
                       vec::Prefix kind) {
  if (fits_whole(ctx, name, out, {NamedArray{a, "the input"}}, Aliasing::same_array, 0)) return false;
  const std::size_t length = room_for_piece(ctx, name) / sizeof(F);
  F before = op == Operator::add ? F{} : F::one();
  for (std::size_t first = 0; first < a.size(); first += length) {
    const Range range{first, lesser(length, a.size() - first)};
    Buffer<F> piece = upload(ctx, range.of(a));
    const F total = returned<F>([&](View<F> one) { Vectors<F>::fold(ctx, op, piece, one); });
    Vectors<F>::prefix(ctx, op, piece, piece, kind);
    Vectors<F>::combine(ctx, op, piece, before, piece);
    verglas::copy(ctx, piece, range.of(out));
    before = op == Operator::add ? before + total : before * total;
  }
  return true;
}

/// It halves the batch along whichever side keeps it contiguous. fold(part, its positions, its results) folds
/// a half.
template <class A, class F, class Fold>
bool folded_in_pieces(const Context& ctx, const char* name, Operator op, const Batch<const A>& a,
                      const MaybeArray& b, View<F> out, const Fold& fold) {
  const View<const A>& all = a.elements();
  if (all.size() < 2 || fits_whole(ctx, name, out, {NamedArray{all, "the input"}, b}, Aliasing::none, 0))
    return false;
  room_for_piece(ctx, name);
  const std::size_t count = a.count();
  const std::size_t length = a.length();
  if (count > 1 && (a.layout() == Layout::rows || length == 1)) {
    for (const Range half : {Range{0, count / 2}, Range{count / 2, count - count / 2}}) {
      fold(rows(all.slice(half.first * length, half.count * length), half.count), Range{0, length},
           half.of(out));
    }
    return true;
  }
  std::vector<F> results[2] = {std::vector<F>(count), std::vector<F>(count)};
  for (const Range half : {Range{0, length / 2}, Range{length / 2, length - length / 2}}) {
    fold(columns(all.slice(half.first * count, half.count * count), count), half,
         view(results[half.first == 0 ? 0 : 1]));
  }
  Vectors<F>::combine(ctx, op, results[0], results[1], out);
  return true;
}

}  // namespace verglas::detail

// Vector operations that the device has no room for. Each function here returns false if its call fits, and
// otherwise checks the arrays and makes it as smaller calls.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <vector>

#include "runtime/arrays.hpp"
#include "runtime/batch_pieces.hpp"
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

/// It takes the rows or the columns, whichever are shorter, a few at a time.
template <class F>
bool transposed_in_pieces(const Context& ctx, View<const F> a, std::size_t row_count, View<F> out) {
  if (fits_whole(ctx, "transpose", out, {NamedArray{a, "the input"}}, Aliasing::same_array, 0)) return false;
  const std::vector<F> kept = a.data() == out.data() ? download(ctx, a) : std::vector<F>{};
  const std::size_t count = greater(row_count, a.size() / row_count);
  const bool by_rows = count == row_count;
  const Batch<const F> from{kept.empty() ? a : View<const F>{kept}, count,
                            by_rows ? Layout::rows : Layout::columns};
  const Batch<F> to{out, count, by_rows ? Layout::columns : Layout::rows};
  by_vectors(ctx, "transpose", ErasedBatch::of(from), ErasedBatch::of(to), {0, count}, 0,
             [&](const Context& lane, const ErasedBatch& input, const ErasedBatch& output) {
               const View<const F> part = input.as<const F>().elements();
               const View<F> result = output.as<F>().elements();
               if (input.vectors == 1) return Vectors<F>::combine(lane, Operator::add, part, F{}, result);
               Vectors<F>::transpose(lane, part, by_rows ? input.vectors : input.length(), result);
             });
  return true;
}

/// One vector is a matrix, whose rows are reversed before and after a transposition.
template <class F>
bool reversed_in_pieces(const Context& ctx, const Batch<const F>& a, const Batch<F>& out) {
  const View<F>& all = out.elements();
  const Aliasing aliasing = a.layout() == out.layout() ? Aliasing::same_array : Aliasing::none;
  if (fits_whole(ctx, "bit_reverse", all, {NamedArray{a.elements(), "the input"}}, aliasing, 0)) return false;
  if (a.count() > 1) {
    by_vectors(ctx, "bit_reverse", ErasedBatch::of(a), ErasedBatch::of(out), {0, a.count()}, 0,
               [](const Context& lane, const ErasedBatch& input, const ErasedBatch& output) {
                 Vectors<F>::bit_reverse(lane, input.as<const F>(), output.as<F>());
               });
    return true;
  }
  room_for_piece(ctx, "bit_reverse");
  const std::size_t height = std::size_t{1} << (std::countr_zero(all.size()) / 2);
  const Batch<F> turned = rows(all, all.size() / height);
  Vectors<F>::bit_reverse(ctx, rows(a.elements(), height), rows(all, height));
  Vectors<F>::transpose(ctx, all, height, all);
  Vectors<F>::bit_reverse(ctx, turned, turned);
  return true;
}

}  // namespace verglas::detail

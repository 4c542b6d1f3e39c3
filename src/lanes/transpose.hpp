// Transposes a square of words in registers, which turns consecutive words of several rows into lanes.
#pragma once

#include <cstddef>

#include "lanes/words.hpp"

VERGLAS_BEGIN_LANE_CODE

template <class T>
class Transposition {
  static constexpr int count = Words<T>::count;
  static constexpr int square = 16 / sizeof(T);

 public:
  /// The first rounds transpose the small squares that 128 bits span, and the rest move whole squares.
  template <int Distance = square / 2>
  VERGLAS_INLINE static void run(Words<T>* rows) {
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) {
      if ((i & Distance) != 0) continue;
      const Words<T> a = rows[i];
      const Words<T> b = rows[i + Distance];
      rows[i] = a.template shuffled<&pick<Distance, 0>>(b);
      rows[i + Distance] = a.template shuffled<&pick<Distance, 1>>(b);
    }
    constexpr int next = Distance == 1 ? square : Distance < square ? Distance / 2 : 2 * Distance;
    if constexpr (next < count) run<next>(rows);
  }

 private:
  template <int Distance, int Half>
  static constexpr int pick(int lane) {
    if (Distance >= square) return (lane & ~Distance) + Half * Distance + (lane / Distance % 2) * count;
    return lane - lane % square + Half * square / 2 + lane % square / 2 + (lane % 2) * count;
  }
};

/// Exchanges lane j of rows[i] with lane i of rows[j], for Words<T>::count rows.
template <class T>
VERGLAS_INLINE void transpose_words(Words<T>* rows) {
  if constexpr (lane_target == LaneTarget::portable) {
    // Without the instructions, a loop compiles to less code than the shuffles, and is as fast.
    constexpr int count = Words<T>::count;
    T words[count][count];
    std::memcpy(words, rows, sizeof words);
    VERGLAS_NO_UNROLL
    for (int i = 0; i < count; ++i) rows[i] = Words<T>::gather(&words[0][i], vector_bytes);
  } else {
    Transposition<T>::run(rows);
  }
}

/// Lane i of columns[j] is word j of the row that starts `stride` i bytes after `first`, for i and j below
/// Words<T>::count.
template <class T>
VERGLAS_INLINE void load_transposed(const void* first, std::size_t stride, Words<T>* columns) {
  Words<T> rows[Words<T>::count];
  VERGLAS_UNROLL
  for (std::size_t i = 0; i < Words<T>::count; ++i) {
    rows[i] = Words<T>::load(static_cast<const std::byte*>(first) + stride * i);
  }
  transpose_words(rows);
  VERGLAS_UNROLL
  for (std::size_t i = 0; i < Words<T>::count; ++i) columns[i] = rows[i];
}

/// The inverse of load_transposed.
template <class T>
VERGLAS_INLINE void store_transposed(void* first, std::size_t stride, const Words<T>* columns) {
  Words<T> rows[Words<T>::count];
  VERGLAS_UNROLL
  for (std::size_t i = 0; i < Words<T>::count; ++i) rows[i] = columns[i];
  transpose_words(rows);
  VERGLAS_UNROLL
  for (std::size_t i = 0; i < Words<T>::count; ++i)
    rows[i].store(static_cast<std::byte*>(first) + stride * i);
}

VERGLAS_END_LANE_CODE

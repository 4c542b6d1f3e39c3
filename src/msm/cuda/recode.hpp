// What the sort and the additions read: each scalar's digits, and each point's image under the endomorphism.
#pragma once

#include <cstddef>
#include <cstdint>

#include "msm/cuda/sort.hpp"
#include "msm/digits.hpp"
#include "msm/endomorphism.hpp"
#include "runtime/wide_access.hpp"

namespace verglas::detail {

/// Gives a scalar's digits from the bottom up, by shifting: indexing its words would move them out of
/// registers.
template <int Limbs>
class DigitReader {
 public:
  template <int Words>
  VERGLAS_INLINE explicit DigitReader(const SignedInteger<Words>& scalar) : negative_{scalar.negative} {
    VERGLAS_UNROLL
    for (int i = 0; i < Limbs; ++i)
      rest_[i] = static_cast<std::uint32_t>(scalar.magnitude.word[i / 2] >> (i % 2 * 32));
  }

  /// The magnitude, with the sign in entry_sign.
  VERGLAS_INLINE std::uint32_t next(int width) {
    const std::uint32_t bits = (rest_[0] & ((1U << width) - 1)) << 1 | below_;
    const std::int32_t digit = booth_digit(static_cast<std::int32_t>(bits), width);
    below_ = bits >> width;
    VERGLAS_UNROLL
    for (int i = 0; i < Limbs; ++i) {
      rest_[i] = static_cast<std::uint32_t>((std::uint64_t{rest_[i + 1]} << 32 | rest_[i]) >> (width & 31));
    }
    return static_cast<std::uint32_t>(digit < 0 ? -digit : digit) |
           ((digit < 0) != negative_ ? entry_sign : 0);
  }

 private:
  std::uint32_t rest_[Limbs + 1] = {};
  std::uint32_t below_ = 0;
  bool negative_;
};

/// Writes the digits of scalar i of sum v, for item v * length + i, in the layout of SortShape.
template <class F>
struct WriteDigits {
  const typename F::Integer* scalars;
  std::size_t vector_stride;
  std::size_t element_stride;
  std::uint32_t length;
  ScalarFormat<F> format;
  WindowLayout layout;
  bool split;  ///< The two copies are the halves from `splitter`, not two spans.
  ScalarSplitter<F> splitter;
  std::uint32_t* digits;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::uint32_t sum = static_cast<std::uint32_t>(item) / length;
    const std::uint32_t i = static_cast<std::uint32_t>(item) % length;
    const auto scalar = format.read(load(scalars + sum * vector_stride + i * element_stride));
    const std::size_t set_size = std::size_t{length} * static_cast<std::size_t>(layout.copies);
    std::uint32_t* first = digits + sum * static_cast<std::size_t>(layout.windows) * set_size + i;

    const auto row = [&](int copy) { return first + static_cast<std::size_t>(copy) * length; };
    if (split) {
      const auto halves = splitter.split(scalar);
      VERGLAS_UNROLL
      for (int copy = 0; copy < 2; ++copy) {
        DigitReader<F::bit_count / 64 + 1> reader{halves.part[copy]};
        write_span(reader, row(copy), set_size);
      }
    } else {
      DigitReader<2 * F::Integer::word_count> reader{scalar};
      for (int copy = 0; copy < layout.copies; ++copy) write_span(reader, row(copy), set_size);
    }
  }

  /// Steps through the widths of `layout` without dividing.
  template <class Reader>
  VERGLAS_INLINE void write_span(Reader& reader, std::uint32_t* to, std::size_t set_size) const {
    const int narrow = layout.span_bits / layout.windows;
    int excess = 0;
    VERGLAS_NO_UNROLL
    for (int window = 0; window < layout.windows; ++window, to += set_size) {
      excess += layout.span_bits - narrow * layout.windows;
      const bool wide = excess >= layout.windows;
      if (wide) excess -= layout.windows;
      *to = reader.next(wide ? narrow + 1 : narrow);
    }
  }
};

template <class G>
struct WriteImages {
  const Affine<G>* points;
  std::size_t stride;
  Endomorphism<G> endomorphism;
  Affine<G>* images;

  VERGLAS_HD void operator()(std::size_t i) const {
    store(images + i, endomorphism.image(load(points + i * stride)));
  }
};

}  // namespace verglas::detail

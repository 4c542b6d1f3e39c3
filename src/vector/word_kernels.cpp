#include "vector/word_kernels.hpp"

#include "instance.hpp"
#include "lanes/packed.hpp"

VERGLAS_BEGIN_LANE_CODE
namespace {

template <class F>
struct WordLoops {
  using Lanes = Packed<F>;
  using Word = typename F::Word;
  static constexpr std::size_t width = Lanes::count;

  VERGLAS_INLINE static Lanes read(const F* from, std::size_t left) {
    return left >= width ? Lanes::load(from) : Lanes::load_first(from, static_cast<int>(left));
  }

  VERGLAS_INLINE static void write(Lanes value, F* to, std::size_t left) {
    left >= width ? value.store(to) : value.store_first(to, static_cast<int>(left));
  }

  template <char Sign>
  VERGLAS_INLINE static Lanes apply(Lanes a, Lanes b) {
    if constexpr (Sign == '*') return a * b;
    return Sign == '+' ? a + b : a - b;
  }

  template <char Sign>
  static void binary(const F* a, const F* b, F* out, std::size_t count) {
    std::size_t i = 0;
    for (; i + width <= count; i += width) apply<Sign>(Lanes::load(a + i), Lanes::load(b + i)).store(out + i);
    if (i < count) write(apply<Sign>(read(a + i, count - i), read(b + i, count - i)), out + i, count - i);
  }

  static void two_products(const F* a, const F* b, const F* c, const F* d, F* out, std::size_t count) {
    for (std::size_t i = 0; i < count; i += width) {
      const std::size_t left = count - i;
      write(sum_of_products(read(a + i, left), read(b + i, left), read(c + i, left), read(d + i, left)),
            out + i, left);
    }
  }

  static void add_multiples(const F* a, F x, const F* b, F y, F* totals, std::size_t count) {
    const Lanes xs = Lanes::all(x);
    const Lanes ys = Lanes::all(y);
    for (std::size_t i = 0; i < count; i += width) {
      const std::size_t left = count - i;
      write(read(totals + i, left) + sum_of_products(read(a + i, left), xs, read(b + i, left), ys),
            totals + i, left);
    }
  }

  static F inner_product(const F* a, const F* b, std::size_t count) {
    Lanes totals{};
    std::size_t i = 0;
    for (; i + 2 * width <= count; i += 2 * width) {
      totals += sum_of_products(Lanes::load(a + i), Lanes::load(b + i), Lanes::load(a + i + width),
                                Lanes::load(b + i + width));
    }
    for (; i < count; i += width) totals += read(a + i, count - i) * read(b + i, count - i);
    F total{};
    for (int lane = 0; lane < Lanes::count; ++lane) total += totals[lane];
    return total;
  }

  // The compiler turns these two into shuffles.

  template <std::size_t Degree>
  static void split_by(const Word* __restrict from, Word* __restrict to, std::size_t pitch,
                       std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t c = 0; c < Degree; ++c) to[c * pitch + i] = from[i * Degree + c];
    }
  }

  template <std::size_t Degree>
  static void join_by(const Word* __restrict from, std::size_t pitch, Word* __restrict to,
                      std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t c = 0; c < Degree; ++c) to[i * Degree + c] = from[c * pitch + i];
    }
  }

  static void split(const F* elements, std::size_t degree, F* planes, std::size_t pitch, std::size_t count) {
    const auto by = degree == 2 ? split_by<2> : split_by<4>;
    by(reinterpret_cast<const Word*>(elements), reinterpret_cast<Word*>(planes), pitch, count);
  }

  static void join(const F* planes, std::size_t pitch, F* elements, std::size_t degree, std::size_t count) {
    const auto by = degree == 2 ? join_by<2> : join_by<4>;
    by(reinterpret_cast<const Word*>(planes), pitch, reinterpret_cast<Word*>(elements), count);
  }
};

}  // namespace
VERGLAS_END_LANE_CODE

namespace verglas::detail {

template <class F, LaneTarget Target>
const WordKernels<F>& word_kernels() {
  using Loops = WordLoops<F>;
  static constexpr WordKernels<F> kernels{.add = Loops::template binary<'+'>,
                                          .subtract = Loops::template binary<'-'>,
                                          .multiply = Loops::template binary<'*'>,
                                          .sum_of_products = Loops::two_products,
                                          .add_multiples = Loops::add_multiples,
                                          .inner_product = Loops::inner_product,
                                          .split = Loops::split,
                                          .join = Loops::join};
  return kernels;
}

template const WordKernels<Instance>& word_kernels<Instance, lane_target>();

}  // namespace verglas::detail

#include "lanes/word_probes.hpp"

#include <bit>
#include <limits>

#include "lanes/packed.hpp"
#include "lanes/transpose.hpp"
#include "verglas/field/babybear.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/field/koalabear.hpp"
#include "verglas/field/mersenne31.hpp"

VERGLAS_BEGIN_LANE_CODE
namespace {

/// Each formula is written once, for a vector and for one word or element.
constexpr int word_formulas = 9;
constexpr int field_formulas = 7;

template <int Shift, class X>
X rotated_left(X x) {
  if constexpr (std::is_integral_v<X>) {
    return std::rotl(x, Shift);
  } else {
    return x.template rotated_left<Shift>();
  }
}

template <class X>
X byte_swapped(X x) {
  if constexpr (std::is_integral_v<X>) {
    return static_cast<X>(__builtin_bswap64(x) >> (64 - 8 * sizeof(X)));
  } else {
    return x.byte_swapped();
  }
}

template <int Which, class X>
X word_formula(X a, X b) {
  if constexpr (Which == 0) return a + b;
  if constexpr (Which == 1) return a - b;
  if constexpr (Which == 2) return a * b;
  if constexpr (Which == 3) return (~a & b) ^ (a << 5 | b >> 9);
  if constexpr (Which == 4) return rotated_left<0>(a) ^ rotated_left<1>(b);
  if constexpr (Which == 5) return rotated_left<8>(a) ^ rotated_left<31>(b);
  if constexpr (Which == 6) return rotated_left<16>(a);
  if constexpr (Which == 7) return rotated_left<24>(a);
  if constexpr (Which == 8) return byte_swapped(a);
}

template <int Which, class X>
X field_formula(X a, X b) {
  if constexpr (Which == 0) return a + b;
  if constexpr (Which == 1) return a - b;
  if constexpr (Which == 2) return a * b;
  if constexpr (Which == 3) return -a;
  if constexpr (Which == 4) return a.doubled();
  if constexpr (Which == 5) return a.squared();
  if constexpr (Which == 6) return sum_of_products(a, b, b, b);
}

template <class T, int Which>
struct WordProbe {
  static void run(const void* a, const void* b, void* result) {
    word_formula<Which>(Words<T>::load(a), Words<T>::load(b)).store(result);
  }

  static std::uint64_t expected(std::uint64_t a, std::uint64_t b) { return word_formula<Which>(T(a), T(b)); }

  static void add_all(std::vector<test::LanewiseProbe>& probes) {
    probes.push_back({"words, formula " + std::to_string(Which), sizeof(T), std::numeric_limits<T>::max(), 0,
                      &run, &expected});
    if constexpr (Which + 1 < word_formulas) WordProbe<T, Which + 1>::add_all(probes);
  }
};

template <class F, int Which>
struct FieldProbe {
  using Word = typename F::Word;

  static void run(const void* a, const void* b, void* result) {
    field_formula<Which>(Packed<F>::load(static_cast<const F*>(a)), Packed<F>::load(static_cast<const F*>(b)))
        .store(static_cast<F*>(result));
  }

  static std::uint64_t expected(std::uint64_t a, std::uint64_t b) {
    return field_formula<Which>(F::from_stored(Word(a)), F::from_stored(Word(b))).stored();
  }

  static void add_all(std::vector<test::LanewiseProbe>& probes, std::uint64_t largest_stored) {
    probes.push_back({F::name + (", formula " + std::to_string(Which)), sizeof(F), largest_stored,
                      F::Engine::p, &run, &expected});
    if constexpr (Which + 1 < field_formulas) FieldProbe<F, Which + 1>::add_all(probes, largest_stored);
  }
};

template <class T>
struct Moves {
  using W = Words<T>;

  static void copy_first(const void* from, void* loaded, void* stored, int lanes) {
    W::load_first(from, lanes).store(loaded);
    W::load(from).store_first(stored, lanes);
  }

  static void gather(const void* from, std::size_t stride, void* to, int lanes) {
    W::gather(from, stride, lanes).store(to);
  }

  static void scatter(const void* from, void* to, std::size_t stride, int lanes) {
    W::load(from).scatter(to, stride, lanes);
  }

  static void load_square(const void* from, std::size_t stride, void* to) {
    W columns[W::count];
    load_transposed(from, stride, columns);
    std::memcpy(to, columns, sizeof columns);
  }

  static void store_square(const void* from, void* to, std::size_t stride) {
    W columns[W::count];
    std::memcpy(columns, from, sizeof columns);
    store_transposed(to, stride, columns);
  }

  static void shuffle_square(void* square) {
    W rows[W::count];
    std::memcpy(rows, square, sizeof rows);
    Transposition<T>::run(rows);
    std::memcpy(square, rows, sizeof rows);
  }

  static void indices(void* to) { W::indices().store(to); }

  static constexpr test::MovingProbes probes{sizeof(T),    &copy_first,   &gather,         &scatter,
                                             &load_square, &store_square, &shuffle_square, &indices};
};

}  // namespace
VERGLAS_END_LANE_CODE

namespace verglas::test {

template <detail::LaneTarget Target>
WordProbes word_probes() {
  using namespace detail;
  WordProbes probes{vector_bytes, {}, {Moves<std::uint32_t>::probes, Moves<std::uint64_t>::probes}};
  WordProbe<std::uint32_t, 0>::add_all(probes.lanewise);
  WordProbe<std::uint64_t, 0>::add_all(probes.lanewise);
  FieldProbe<BabyBear, 0>::add_all(probes.lanewise, BabyBear::Engine::p - 1);
  FieldProbe<KoalaBear, 0>::add_all(probes.lanewise, KoalaBear::Engine::p - 1);
  FieldProbe<Mersenne31, 0>::add_all(probes.lanewise, Mersenne31::Engine::p);
  FieldProbe<Goldilocks, 0>::add_all(probes.lanewise, std::numeric_limits<std::uint64_t>::max());
  return probes;
}

template WordProbes word_probes<detail::lane_target>();

}  // namespace verglas::test

// Every operation of a lane type, behind a plain function, and the fields to try them on.
#pragma once

#include <cstddef>
#include <string_view>

#include "field/fields.hpp"
#include "lanes/coordinates.hpp"
#include "lanes/target.hpp"

namespace verglas::test {

/// An odd number of words.
struct Bls24Params {
  static constexpr const char* name = "bls24-315-base";
  static constexpr auto modulus =
      parse_integer<5>("0x4c23a02b586d650d3f7498be97c5eafdec1d01aa27a1ae0421ee5da52bde5026fe802ff40300001");
  static constexpr int generator = 13;
};

/// Calls a generic lambda, []<class F>() {...}, for each field.
template <class Visitor>
void for_each_lane_field(const Visitor& visitor) {
  for_each_prime_field([&]<class F>() {
    if constexpr (F::Integer::word_count >= 4) visitor.template operator()<F>();
  });
  TypeList<PrimeField<MersenneParams>, PrimeField<Bls24Params>>::for_each(visitor);
}

/// What one lane makes of operands a and b. The extension's operands are a + b u and b + a u.
template <class F>
struct Results {
  using Extension = QuadraticExtension<F, -5>;

  F sum, difference, product, square, two_products, scaled, a_unless_zero;
  /// After `stages` butterflies that multiply b by a, each time keeping the sum, or keeping the difference.
  F sums, differences;
  int stages;
  Extension extension_product, times_conjugate;
  F norm;
};

/// Type-erased, so that one function hands out every field's. The arrays are F, F and Results<F>.
using LaneOperations = void (*)(const void* a, const void* b, void* results, std::size_t count);

/// It needs InstructionSet::ifma.
LaneOperations ifma_operations(std::string_view field);

}  // namespace verglas::test

VERGLAS_BEGIN_LANE_CODE

template <class Lanes>
class AllOperations {
  using F = typename Lanes::Element;
  using Results = test::Results<F>;
  using Ops = Coordinates<typename Results::Extension, Lanes>;

 public:
  /// `count` is a multiple of the width.
  static void run(const void* a, const void* b, void* results, std::size_t count) {
    for (std::size_t i = 0; i < count; i += Lanes::width) {
      run_lanes(load(static_cast<const F*>(a) + i), load(static_cast<const F*>(b) + i),
                static_cast<Results*>(results) + i);
    }
  }

 private:
  static void run_lanes(const Lanes& a, const Lanes& b, Results* results) {
    store(a + b, results, &Results::sum);
    store(a - b, results, &Results::difference);
    store(a * b, results, &Results::product);
    store(a.squared(), results, &Results::square);
    store(sum_of_products(a, b, b, b), results, &Results::two_products);
    store(a.scaled(b * Lanes::all(Lanes::factor_unit())), results, &Results::scaled);
    store(a.replaced(a.zeros(), b), results, &Results::a_unless_zero);

    const auto twiddle = (a * Lanes::all(Lanes::twiddle_unit())).twiddle();
    const int stages = lesser(int{Lanes::loose_stages}, 17);
    typename Lanes::Loose kept[2] = {a.loose(), a.loose()};
    for (int stage = 0; stage < stages; ++stage) {
      typename Lanes::Loose others[2] = {b.loose(), b.loose()};
      Lanes::butterfly(kept[0], others[0], twiddle);
      Lanes::butterfly(kept[1], others[1], twiddle);
      kept[1] = others[1];
    }
    store(Lanes::reduced(kept[0]), results, &Results::sums);
    store(Lanes::reduced(kept[1]), results, &Results::differences);
    for (int i = 0; i < Lanes::width; ++i) results[i].stages = stages;

    store(typename Ops::Value{a, b} * typename Ops::Value{b, a}, results, &Results::extension_product);
    store(Ops::times_conjugate({a, b}, {b, a}), results, &Results::times_conjugate);
    store(Ops::norm({a, b}), results, &Results::norm);
  }

  static Lanes load(const F* values) {
    const F* at[Lanes::width];
    for (int i = 0; i < Lanes::width; ++i) at[i] = values + i;
    return Lanes::load(at);
  }

  template <class Value, class Field>
  static void store(const Value& value, Results* results, Field Results::* member) {
    Field* at[Lanes::width];
    for (int i = 0; i < Lanes::width; ++i) at[i] = &(results[i].*member);
    Coordinates<Field, Lanes>::store(value, at);
  }
};

VERGLAS_END_LANE_CODE

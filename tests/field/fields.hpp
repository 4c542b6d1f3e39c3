// The prime fields under test: those of the catalogue, and others of awkward shapes.
#pragma once

#include <string_view>
#include <type_traits>

#include "verglas/build.hpp"
#include "verglas/field/prime_field.hpp"
#include "verglas/field/text.hpp"

namespace verglas::test {

/// One word, with no spare bit.
struct FullWordParams {
  static constexpr const char* name = "full-word";
  static constexpr auto modulus = parse_integer<1>("0xffffffff00000001");
  static constexpr int generator = 7;
};

/// Less than one limb.
struct FermatParams {
  static constexpr const char* name = "fermat-17";
  static constexpr UInt<1> modulus{65537};
  static constexpr int generator = 3;
};

/// Two words, with exactly one spare bit.
struct MersenneParams {
  static constexpr const char* name = "mersenne-127";
  static constexpr auto modulus = (UInt<2>{1} << 127) - UInt<2>{1};
  static constexpr int generator = 43;
};

/// Three words, of which the top one is nearly empty.
struct Poly1305Params {
  static constexpr const char* name = "poly1305";
  static constexpr auto modulus = (UInt<3>{1} << 130) - UInt<3>{5};
  static constexpr int generator = 2;
};

/// Four words, with no spare bit.
struct Secp256k1Params {
  static constexpr const char* name = "secp256k1-base";
  static constexpr auto modulus = UInt<4>{} - UInt<4>{0x1000003d1};
  static constexpr int generator = 3;
};

using FullWord = PrimeField<FullWordParams>;
using Fermat = PrimeField<FermatParams>;
using Secp256k1 = PrimeField<Secp256k1Params>;

template <class F, class... Listed>
constexpr bool is_among(TypeList<Listed...> /*list*/) {
  return (std::is_same_v<F, Listed> || ...);
}

/// Calls a generic lambda, []<class F>() {...}, once for each PrimeField.
template <class Visitor>
void for_each_prime_field(const Visitor& visitor) {
  PrimeFields::for_each([&]<class F>() {
    if constexpr (!SmallField<F>) visitor.template operator()<F>();
  });
  Groups::for_each([&]<class G>() {
    if constexpr (std::string_view{G::name} == "g1" && !is_among<typename G::Field>(PrimeFields{})) {
      visitor.template operator()<typename G::Field>();
    }
  });
  TypeList<FullWord, Fermat, PrimeField<MersenneParams>, PrimeField<Poly1305Params>, Secp256k1>::for_each(
      visitor);
}

}  // namespace verglas::test

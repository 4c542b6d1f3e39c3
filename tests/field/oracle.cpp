#include "field/oracle.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <iterator>
#include <set>

namespace verglas::test {
namespace {

std::vector<Big> edge_values(const Big& bound) {
  std::vector<Big> centres{0, bound / 2, bound / 3};
  const std::size_t bits = mpz_sizeinbase(bound.get_mpz_t(), 2);
  for (const std::size_t bit : {std::size_t{32}, std::size_t{64}, bits - 1, (bits + 63) / 64 * 64}) {
    centres.push_back(power_of_two(bit));
  }
  std::set<Big> values;
  for (const Big& centre : centres) {
    for (const int offset : {-1, 0, 1}) {
      values.insert(reduced(centre + offset, bound));
      values.insert(reduced(-1 - centre - offset, bound));
    }
  }
  return {values.begin(), values.end()};
}

/// Arithmetic on values, of which the operands and the result are the stored forms.
class Montgomery {
 public:
  explicit Montgomery(const Words& modulus)
      : p_{big(modulus)}, r_{power_of_two(64 * modulus.size())}, r_inverse_{inverse(r_)} {}

  Big expected(Law law, const Operands<Big>& stored) const { return reduced(apply(law, stored) * r_, p_); }

 private:
  Big value(const Big& stored) const { return stored * r_inverse_ % p_; }

  Big inverse(const Big& number) const {
    Big result;
    return mpz_invert(result.get_mpz_t(), number.get_mpz_t(), p_.get_mpz_t()) != 0 ? result : Big{0};
  }

  Big apply(Law law, const Operands<Big>& stored) const {
    const Big a = value(stored.a);
    const Big b = value(stored.b);
    switch (law) {
      case Law::add:
        return a + b;
      case Law::subtract:
        return a - b;
      case Law::multiply:
      case Law::multiply_by_copies:
        return a * b;
      case Law::square:
        return a * a;
      case Law::sum_of_products:
        return a * b + value(stored.c) * value(stored.d);
      case Law::negate:
        return -a;
      case Law::twice:
        return 2 * a;
      case Law::invert:
        return inverse(a);
      case Law::divide:
        return a * inverse(b);
      case Law::power:
        return power_modulo(a, stored.b, p_);
      case Law::short_power:
        return power_modulo(a, stored.b % power_of_two(64), p_);
      case Law::square_root:
        return is_square(a, p_) ? Big{a + 1} : Big{0};
      case Law::reduce:
        return r_ - 1 - stored.a;
      case Law::integer:
        return value(a);
      case Law::divide_by_power_of_two:
        return a * inverse(power_of_two(1 + stored.b.get_ui() % 32));
    }
    std::abort();
  }

  Big p_;
  Big r_;
  Big r_inverse_;
};

}  // namespace

Big big(std::span<const std::uint64_t> words) {
  Big number;
  mpz_import(number.get_mpz_t(), words.size(), -1, sizeof(std::uint64_t), 0, 0, words.data());
  return number;
}

Words words_of(const Big& number, std::size_t count) {
  Words words(count);
  mpz_export(words.data(), nullptr, -1, sizeof(std::uint64_t), 0, 0,
             reduced(number, power_of_two(64 * count)).get_mpz_t());
  return words;
}

Big power_of_two(std::size_t exponent) { return Big{1} << exponent; }

Big reduced(const Big& number, const Big& modulus) { return (number % modulus + modulus) % modulus; }

Big power_modulo(const Big& base, const Big& exponent, const Big& modulus) {
  Big result;
  mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
  return result;
}

bool is_square(const Big& number, const Big& prime) {
  return mpz_legendre(number.get_mpz_t(), prime.get_mpz_t()) >= 0;
}

std::vector<Operands<Big>> hostile_operands(const Big& bound, std::size_t drawn) {
  std::vector<Operands<Big>> operands;
  const std::vector<Big> edges = edge_values(bound);
  for (const Big& a : edges) {
    for (const Big& b : edges) operands.push_back({a, b, b, a});
  }

  gmp_randstate_t state;
  gmp_randinit_mt(state);
  gmp_randseed_ui(state, 1);
  const auto draw = [&] {
    Big number;
    const auto kind = gmp_urandomm_ui(state, 4);
    (kind == 0 ? mpz_urandomb : mpz_rrandomb)(number.get_mpz_t(), state,
                                              mpz_sizeinbase(bound.get_mpz_t(), 2) + 1);
    // mpz_rrandomb sets the top bit, which the mask takes away.
    number &= power_of_two(mpz_sizeinbase(bound.get_mpz_t(), 2) - (kind == 1 ? 0 : 1)) - 1;
    return reduced(gmp_urandomb_ui(state, 1) == 0 ? number : Big{-1 - number}, bound);
  };
  for (std::size_t i = 0; i < drawn; ++i) operands.push_back({draw(), draw(), draw(), draw()});
  gmp_randclear(state);
  return operands;
}

void check_laws(const Context& ctx, const Implementation& implementation) {
  const std::size_t width = implementation.modulus.size();
  const Montgomery oracle{implementation.modulus};
  const auto operands = hostile_operands(big(implementation.modulus), 2000);
  Words packed;
  for (const auto& [a, b, c, d] : operands) {
    for (const Big* operand : {&a, &b, &c, &d}) {
      std::ranges::copy(words_of(*operand, width), std::back_inserter(packed));
    }
  }

  for (const Law law : implementation.laws) {
    const Words results = implementation.evaluate(ctx, law, packed);
    ASSERT_EQ(results.size(), operands.size() * width);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const Big result = big(std::span{results}.subspan(i * width, width));
      const Big expected = oracle.expected(law, operands[i]);
      if (result == expected) continue;
      ADD_FAILURE() << implementation.name << ", law " << static_cast<int>(law) << std::hex
                    << ": the stored forms " << operands[i].a << ' ' << operands[i].b << ' ' << operands[i].c
                    << ' ' << operands[i].d << " give " << result << ", not " << expected;
      break;
    }
  }
}

}  // namespace verglas::test

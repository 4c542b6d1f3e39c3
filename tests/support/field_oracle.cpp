#include "support/field_oracle.hpp"

#include <ostream>
#include <stdexcept>
#include <utility>

#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

mpz_class read_integer(std::span<const std::byte> bytes) {
  mpz_class integer;
  mpz_import(integer.get_mpz_t(), bytes.size() / 4, -1, 4, 0, 0, bytes.data());
  return integer;
}

/// In [1, bound).
mpz_class draw_nonzero(SeededRandom& random, const mpz_class& bound) {
  std::vector<std::uint64_t> words(mpz_size(bound.get_mpz_t()) + 1);
  for (std::uint64_t& word : words) word = random();
  return read_integer(std::as_bytes(std::span{words})) % (bound - 1) + 1;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Element& element) {
  const auto& [c0, c1, c2, c3] = element.coefficients;
  return out << '(' << c0 << ", " << c1 << ", " << c2 << ", " << c3 << ')';
}

FieldOracle::FieldOracle(std::string name, std::span<const std::uint64_t> modulus, std::size_t word_bytes,
                         bool montgomery)
    : name_{std::move(name)},
      p_{read_integer(std::as_bytes(modulus))},
      word_bytes_{word_bytes},
      radix_{mpz_class{1} << (montgomery ? 8 * word_bytes : 0)} {
  mpz_invert(radix_inverse_.get_mpz_t(), radix_.get_mpz_t(), p_.get_mpz_t());
}

FieldOracle FieldOracle::extended(std::string name, const Step& step) const {
  // The products of this field's basis once more, each times the non-residue.
  std::vector<Term> wrapped;
  for (const Term& first : terms_) {
    for (const Term& second : terms_) {
      if (second.left != first.target || second.right >= step.non_residue.size()) continue;
      const long factor = first.factor * second.factor * step.non_residue[second.right];
      wrapped.push_back({first.left, first.right, second.target, factor});
    }
  }

  FieldOracle larger = *this;
  larger.name_ = std::move(name);
  larger.degree_ *= step.degree;
  larger.terms_.clear();
  for (std::size_t i = 0; i < step.degree; ++i) {
    for (std::size_t j = 0; j < step.degree; ++j) {
      for (const Term& term : i + j < step.degree ? terms_ : wrapped) {
        larger.terms_.push_back({i * degree_ + term.left, j * degree_ + term.right,
                                 (i + j) % step.degree * degree_ + term.target, term.factor});
      }
    }
  }
  return larger;
}

mpz_class FieldOracle::order() const {
  mpz_class order;
  mpz_pow_ui(order.get_mpz_t(), p_.get_mpz_t(), degree_);
  return order;
}

std::size_t FieldOracle::two_adicity() const { return mpz_scan1(p_.get_mpz_t(), 1); }

void FieldOracle::reduce(Element& element) const {
  for (std::size_t i = 0; i < degree_; ++i) {
    mpz_mod(element.coefficients[i].get_mpz_t(), element.coefficients[i].get_mpz_t(), p_.get_mpz_t());
  }
}

Element FieldOracle::from(const mpz_class& integer) const {
  Element element{{integer}};
  reduce(element);
  return element;
}

Element FieldOracle::add(const Element& a, const Element& b) const {
  Element sum;
  for (std::size_t i = 0; i < degree_; ++i) sum.coefficients[i] = a.coefficients[i] + b.coefficients[i];
  reduce(sum);
  return sum;
}

Element FieldOracle::subtract(const Element& a, const Element& b) const {
  Element difference;
  for (std::size_t i = 0; i < degree_; ++i) {
    difference.coefficients[i] = a.coefficients[i] - b.coefficients[i];
  }
  reduce(difference);
  return difference;
}

Element FieldOracle::multiply(const Element& a, const Element& b) const {
  thread_local mpz_class scaled;
  Element product;
  for (const Term& term : terms_) {
    scaled = a.coefficients[term.left] * term.factor;
    mpz_addmul(product.coefficients[term.target].get_mpz_t(), scaled.get_mpz_t(),
               b.coefficients[term.right].get_mpz_t());
  }
  reduce(product);
  return product;
}

Element FieldOracle::inverse(const Element& a) const { return power(a, order() - 2); }

Element FieldOracle::power(const Element& base, const mpz_class& exponent) const {
  Element result = from(1);
  if (degree_ == 1) {
    mpz_powm(result.coefficients[0].get_mpz_t(), base.coefficients[0].get_mpz_t(), exponent.get_mpz_t(),
             p_.get_mpz_t());
    return result;
  }
  for (std::size_t bit = mpz_sizeinbase(exponent.get_mpz_t(), 2); bit-- > 0;) {
    result = multiply(result, result);
    if (mpz_tstbit(exponent.get_mpz_t(), bit) != 0) result = multiply(result, base);
  }
  return result;
}

Element FieldOracle::evaluate(std::span<const Element> coefficients, const Element& x) const {
  Element value;
  for (std::size_t i = coefficients.size(); i-- > 0;) value = add(multiply(value, x), coefficients[i]);
  return value;
}

Elements FieldOracle::uniform(std::size_t count, std::uint64_t seed) const {
  SeededRandom random{seed};
  Elements elements(count);
  for (Element& element : elements) {
    for (std::size_t i = 0; i < degree_; ++i) element.coefficients[i] = draw_nonzero(random, p_);
  }
  return elements;
}

Elements FieldOracle::hostile(std::size_t count, std::uint64_t seed) const {
  // Goldilocks has a second word for each value up to 2^32 - 2.
  constexpr std::array<long, 8> edges = {0, 0, 1, 2, -1, -2, 0xfffffffe, 0xffffffff};
  SeededRandom random{seed, 1};
  Elements elements = uniform(count, seed);
  for (Element& element : elements) {
    const std::uint64_t kind = random() % 8;
    if (kind >= 4) continue;
    for (std::size_t i = 0; i < degree_; ++i) {
      element.coefficients[i] = kind == 0 ? 0 : edges[random() % edges.size()];
    }
    reduce(element);
  }
  return elements;
}

Stored FieldOracle::encode(std::span<const Element> elements, StoredWords words) const {
  const bool unreduced = words == StoredWords::unreduced && radix_ == 1;
  const mpz_class second_words_below = (mpz_class{1} << mpz_sizeinbase(p_.get_mpz_t(), 2)) - p_;
  SeededRandom random{elements.size()};
  Stored stored(elements.size() * element_bytes());
  mpz_class word;
  for (std::size_t i = 0; i < elements.size() * degree_; ++i) {
    word = elements[i / degree_].coefficients[i % degree_] * radix_;
    word %= p_;
    if (unreduced && word < second_words_below && random() % 4 != 0) word += p_;
    mpz_export(&stored[i * word_bytes_], nullptr, -1, 4, 0, 0, word.get_mpz_t());
  }
  return stored;
}

Elements FieldOracle::decode(std::span<const std::byte> stored) const {
  Elements elements(stored.size() / element_bytes());
  for (std::size_t i = 0; i < elements.size() * degree_; ++i) {
    mpz_class& word = elements[i / degree_].coefficients[i % degree_];
    word = read_integer(stored.subspan(i * word_bytes_, word_bytes_));
    if (word >= p_) {
      throw std::runtime_error{name_ + ": element " + std::to_string(i / degree_) +
                               " has the unreduced word " + word.get_str()};
    }
    word *= radix_inverse_;
    word %= p_;
  }
  return elements;
}

}  // namespace verglas::test

#include "ntt/trial.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <thread>
#include <utility>

#include "testkit/polynomials.hpp"

namespace verglas::test {
namespace {

using Numbers = std::vector<mpz_class>;

mpz_class power_in(const FieldOracle& prime, const mpz_class& base, const mpz_class& exponent) {
  return prime.power(prime.from(base), exponent).coefficients[0];
}

/// numbers[i] times first ratio^i.
void scale(Numbers& numbers, mpz_class first, const mpz_class& ratio, const mpz_class& p) {
  for (mpz_class& number : numbers) {
    (number *= first) %= p;
    (first *= ratio) %= p;
  }
}

/// Coefficients to values at the powers of `root`, from f(x) = even(x^2) + x odd(x^2). Sums are left
/// unreduced.
void evaluate(Numbers& numbers, const mpz_class& root, const mpz_class& p) {
  const std::size_t length = numbers.size();
  for (std::size_t i = 0; i < length; ++i) {
    if (const std::size_t j = testkit::bit_reversed(i, length); i < j) swap(numbers[i], numbers[j]);
  }
  Numbers powers(length / 2, 1);
  scale(powers, 1, root, p);
  mpz_class odd;
  for (std::size_t half = 1; half < length; half *= 2) {
    for (std::size_t pair = 0; pair < length / 2; ++pair) {
      const std::size_t k = pair & (half - 1);
      const std::size_t at = 2 * pair - k;
      (odd = numbers[at + half] * powers[k * (length / 2 / half)]) %= p;
      (numbers[at + half] = numbers[at] - odd) += p;
      numbers[at] += odd;
    }
  }
}

constexpr Order orders[2][2] = {{Order::natural, Order::to_bit_reversed},
                                {Order::from_bit_reversed, Order::bit_reversed}};

}  // namespace

mpz_class standard_root(const Subject& subject, std::size_t size) {
  return power_in(subject.prime, subject.generator, (subject.prime.modulus() - 1) / size);
}

Stored arranged(const Subject& subject, const std::vector<Stored>& vectors, Layout layout, bool reversed) {
  const std::size_t bytes = subject.field.element_bytes();
  const std::size_t count = vectors.size();
  const std::size_t length = vectors[0].size() / bytes;
  Stored batch(count * length * bytes);
  for (std::size_t i = 0; i < length; ++i) {
    const std::size_t from = reversed ? testkit::bit_reversed(i, length) : i;
    for (std::size_t v = 0; v < count; ++v) {
      std::copy_n(&vectors[v][from * bytes], bytes,
                  &batch[bytes * (layout == Layout::rows ? v * length + i : i * count + v)]);
    }
  }
  return batch;
}

Stored largest_words(const Subject& subject, std::size_t length, std::size_t period) {
  const std::size_t word = subject.prime.element_bytes();
  const mpz_class largest = subject.prime.modulus() - 1;
  Stored data(length * subject.field.element_bytes());
  for (std::size_t at = 0; period > 0 && at < data.size(); at += period * word) {
    mpz_export(&data[at], nullptr, -1, word, 0, 0, largest.get_mpz_t());
  }
  return data;
}

void for_each_subject(const std::vector<Subject>& list, const std::function<void(const Subject&)>& test) {
  std::vector<std::jthread> threads;
  threads.reserve(list.size());
  for (const Subject& subject : list) {
    threads.emplace_back([&] {
      SCOPED_TRACE(subject.field.name());
      EXPECT_NO_THROW(test(subject));
    });
  }
}

Trial::Trial(const Subject& subject, Context ctx, int log_size, const detail::NttOverrides& overrides,
             unsigned twist)
    : subject_{&subject},
      ctx_{std::move(ctx)},
      size_{std::size_t{1} << log_size},
      root_{power_in(subject.prime, standard_root(subject, size_), twist)},
      domain_{subject.domain(ctx_, size_, stored(root_), overrides)} {}

Trial Trial::on(const Context& ctx) const {
  Trial other = *this;
  other.ctx_ = ctx;
  return other;
}

Stored Trial::stored(const mpz_class& value) const {
  return subject_->prime.encode(std::array{subject_->prime.from(value)}, StoredWords::unreduced);
}

Stored Trial::hostile(std::size_t length, std::size_t seed) const {
  return subject_->field.encode(subject_->field.hostile(length, seed), StoredWords::unreduced);
}

std::vector<Stored> Trial::hostile_vectors(int log_length, std::size_t count) const {
  std::vector<Stored> vectors(count);
  for (std::size_t v = 0; v < count; ++v) vectors[v] = hostile(std::size_t{1} << log_length, v);
  return vectors;
}

// A transform is linear over the prime field, so it acts on the stored words of each coefficient as they are.
Stored Trial::expected(Operation operation, const Stored& input, std::size_t length,
                       const mpz_class& coset) const {
  const mpz_class& p = subject_->prime.modulus();
  const std::size_t word = subject_->prime.element_bytes();
  const std::size_t element = subject_->field.element_bytes();
  const auto root = [&](std::size_t order) { return power_in(subject_->prime, root_, size_ / order); };
  const auto inverse = [&](const mpz_class& x) { return power_in(subject_->prime, x, p - 2); };
  Stored output(length * element);
  for (std::size_t first = 0; first < element; first += word) {
    Numbers numbers(input.size() / element);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      mpz_import(numbers[i].get_mpz_t(), 1, -1, word, 0, 0, &input[first + i * element]);
    }
    if (operation == Operation::inverse_ntt || operation == Operation::lde_from_evaluations) {
      evaluate(numbers, inverse(root(numbers.size())), p);
      scale(numbers, inverse(numbers.size()), operation == Operation::inverse_ntt ? inverse(coset) : 1, p);
    }
    if (operation != Operation::inverse_ntt) {
      scale(numbers, 1, coset, p);
      numbers.resize(length);
      evaluate(numbers, root(length), p);
    }
    for (std::size_t i = 0; i < length; ++i) {
      mpz_export(&output[first + i * element], nullptr, -1, word, 0, 0, (numbers[i] %= p).get_mpz_t());
    }
  }
  return output;
}

void Trial::run(Operation operation, const AnyBatch& input, const AnyBatch& output, Order order,
                const mpz_class& coset) const {
  subject_->transform(ctx_, domain_, operation, input, output, order, stored(coset));
}

void Trial::check(Operation operation, const std::vector<Stored>& vectors, std::size_t length,
                  const mpz_class& coset) const {
  const std::size_t count = vectors.size();
  std::vector<Stored> results(count);
  for (std::size_t v = 0; v < count; ++v) results[v] = expected(operation, vectors[v], length, coset);
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    if (layout == Layout::columns && count == 1) continue;
    const Stored outputs[2] = {arranged(*subject_, results, layout, false),
                               arranged(*subject_, results, layout, true)};
    for (const bool reversed_in : {false, true}) {
      const Stored input = arranged(*subject_, vectors, layout, reversed_in);
      for (const bool reversed_out : {false, true}) {
        SCOPED_TRACE(testing::Message()
                     << "operation " << static_cast<int>(operation) << " on " << count << " of "
                     << vectors[0].size() / subject_->field.element_bytes() << " to " << length
                     << ", reversed " << reversed_in << reversed_out << ", layout "
                     << static_cast<int>(layout) << ", coset " << coset.get_str());
        const Order order = orders[reversed_in][reversed_out];
        const Stored& output = outputs[reversed_out];
        Buffer<std::byte> data = upload(ctx_, input);
        Buffer<std::byte> other{ctx_, output.size()};
        fill_zero(ctx_, other);
        run(operation, {data, count, layout}, {other, count, layout}, order, coset);
        ASSERT_TRUE(download(ctx_, other) == output) << "out of place";
        ASSERT_TRUE(download(ctx_, data) == input) << "the input changed";
        if (input.size() != output.size()) continue;
        run(operation, {data, count, layout}, {data, count, layout}, order, coset);
        ASSERT_TRUE(download(ctx_, data) == output) << "in place";
      }
    }
  }
}

void Trial::check_every_option(int log_length, std::size_t count) const {
  const std::vector<Stored> vectors = hostile_vectors(log_length, count);
  for (const mpz_class& coset : {mpz_class{1}, subject_->prime.uniform(1, 1)[0].coefficients[0]}) {
    for (const Operation operation : {Operation::ntt, Operation::inverse_ntt}) {
      check(operation, vectors, std::size_t{1} << log_length, coset);
    }
  }
}

void Trial::check_every_extension(int log_length, int log_blowup, std::size_t count) const {
  const std::vector<Stored> vectors = hostile_vectors(log_length, count);
  for (const mpz_class& coset : {mpz_class{1}, subject_->prime.uniform(1, 2)[0].coefficients[0]}) {
    for (const Operation operation : {Operation::lde, Operation::lde_from_evaluations}) {
      check(operation, vectors, std::size_t{1} << (log_length + log_blowup), coset);
    }
  }
}

}  // namespace verglas::test

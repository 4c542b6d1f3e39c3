// Checks transforms on one domain against the textbook recursion, done by GMP.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "ntt/subject.hpp"

namespace verglas::test {

/// g^((p - 1) / size), for the declared generator.
mpz_class standard_root(const Subject& subject, std::size_t size);

/// Vectors in natural order, stored as a batch.
Stored arranged(const Subject& subject, const std::vector<Stored>& vectors, Layout layout, bool reversed);

/// `length` elements in which every word at a multiple of `period` is p - 1, and the rest, or all for a
/// period of 0, are zero.
Stored largest_words(const Subject& subject, std::size_t length, std::size_t period);

/// Runs `test` on each subject, side by side.
void for_each_subject(const std::vector<Subject>& list, const std::function<void(const Subject&)>& test);

class Trial {
 public:
  /// The domain's root is the standard one to the odd power `twist`.
  Trial(const Subject& subject, Context ctx, int log_size, const detail::NttOverrides& overrides = {},
        unsigned twist = 1);

  /// The same domain, used from another context.
  Trial on(const Context& ctx) const;
  const AnyDomain& domain() const { return domain_; }

  /// Half uniform, half near 0 and p, with unreduced words where the field has them.
  Stored hostile(std::size_t length, std::size_t seed) const;

  /// What `operation` should make of a vector in natural order. `length` is the output's.
  Stored expected(Operation operation, const Stored& input, std::size_t length, const mpz_class& coset) const;

  void run(Operation operation, const AnyBatch& input, const AnyBatch& output, Order order = Order::natural,
           const mpz_class& coset = 1) const;

  /// Every order and layout of these vectors, out of place and, if the lengths agree, in place.
  void check(Operation operation, const std::vector<Stored>& vectors, std::size_t length,
             const mpz_class& coset) const;

  /// The full product of order, direction, coset, layout, and in place or not.
  void check_every_option(int log_length, std::size_t count) const;
  /// The full product of order, form, coset and layout, for low-degree extension.
  void check_every_extension(int log_length, int log_blowup, std::size_t count) const;

 private:
  std::vector<Stored> hostile_vectors(int log_length, std::size_t count) const;
  Stored stored(const mpz_class& value) const;

  const Subject* subject_;
  Context ctx_;
  std::size_t size_;
  mpz_class root_;
  AnyDomain domain_;
};

}  // namespace verglas::test

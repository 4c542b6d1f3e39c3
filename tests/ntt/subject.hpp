// The NTT of any field with its type erased, so that one suite serves them all.
#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

#include "support/field_oracle.hpp"
#include "verglas/ntt.hpp"

namespace verglas::test {

/// A Batch whose elements start every `stride` element sizes within `bytes`.
struct AnyBatch {
  View<std::byte> bytes;
  std::size_t count = 1;
  Layout layout = Layout::rows;
  std::size_t stride = 1;
};

enum class Operation { ntt, inverse_ntt, lde, lde_from_evaluations };

/// A Domain of the subject's prime field.
using AnyDomain = std::shared_ptr<const void>;

/// Roots and cosets are elements of `prime`, as stored.
struct Subject {
  using MakeDomain = AnyDomain(const Context& ctx, std::size_t size, const Stored& root,
                               const detail::NttOverrides& overrides);

  FieldOracle field;
  FieldOracle prime;
  int generator;
  MakeDomain* domain;
  void (*transform)(const Context& ctx, const AnyDomain& domain, Operation operation, const AnyBatch& input,
                    const AnyBatch& output, Order order, const Stored& coset);
  void (*convolve)(const Context& ctx, const AnyDomain& domain, const AnyBatch& a, const AnyBatch& b,
                   const AnyBatch& product);
  Stored (*multiply)(const Context& ctx, const AnyDomain& domain, const AnyBatch& a, const AnyBatch& b);

  bool small() const { return prime.element_bytes() <= 8; }
};

/// Every field of the build, and those with transforms longer than a pair.
const std::vector<Subject>& all_subjects();
std::vector<Subject> subjects();

/// Those subjects with a card's back end, whose kernels the CPU steps through.
std::vector<Subject> on_simulated_card();
/// The wide ones with the CPU's back end on the portable twin of the IFMA lanes.
std::vector<Subject> on_twin_lanes();

template <class F>
F element_of(const Stored& stored) {
  return *reinterpret_cast<const F*>(stored.data());
}

/// A MakeDomain from make(ctx, log_size, root, overrides), which returns a back end.
template <class F, auto make>
AnyDomain adopted_domain(const Context& ctx, std::size_t size, const Stored& root,
                         const detail::NttOverrides& overrides) {
  const auto typed = element_of<F>(root);
  return std::make_shared<Domain<F>>(
      detail::Ntt<F>::adopt(ctx, size, typed, make(ctx, std::countr_zero(size), typed, overrides)));
}

/// Adds the subjects over the prime field `name` to `list`, with another way to make their domains.
void add_subjects_over(const char* name, Subject::MakeDomain* domain, std::vector<Subject>& list);

}  // namespace verglas::test

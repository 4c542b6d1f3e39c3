// A Fiat-Shamir transcript, on the host.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "verglas/field/traits.hpp"
#include "verglas/hash.hpp"

namespace verglas::fri {

/// Plonky2's duplex sponge: input overwrites the first `rate` elements of the state, and challenges are taken
/// from those, last first. A copy goes on by itself, and is much cheaper than a new permutation.
template <class F>
class Challenger {
 public:
  /// To grind on a card, the permutation must have been built for it.
  Challenger(Permutation<F> permutation, std::size_t rate)
      : permutation_{std::move(permutation)}, rate_{rate}, state_(permutation_.width()) {
    detail::require(rate > 0 && rate < state_.size(), "Challenger: the rate must be from 1 to ",
                    state_.size() - 1, ", not ", rate);
  }

  /// An element of F, or of an extension as its coefficients.
  template <detail::MadeOf<F> Element>
  void observe(const Element& element) {
    for (int i = 0; i < degree_of<Element>; ++i) {
      ready_ = 0;
      state_[pending_++] = reduced(coefficient(element, i));
      if (pending_ == rate_) duplex();
    }
  }

  /// Each element of a range on the host, or of a range of ranges.
  template <std::ranges::range Elements>
  void observe(const Elements& elements) {
    for (const auto& element : elements) observe(element);
  }

  /// Digests of `digest_size` that lie one after another, as in a cap.
  void observe_digests(std::span<const F> digests, std::size_t /*digest_size*/) { observe(digests); }

  /// Each digest is cut into little-endian numbers of as many bytes as always lie below p: 7 for Goldilocks.
  void observe_digests(std::span<const std::uint8_t> digests, std::size_t digest_size) {
    detail::require(digest_size > 0 && digests.size() % digest_size == 0, "observe_digests: ", digests.size(),
                    " bytes do not divide into digests of ", digest_size);
    constexpr std::size_t most = std::min((F::bit_count - 1) / 8, 8);
    for (std::size_t at = 0; at < digests.size();) {
      const std::size_t length = std::min(most, digest_size - at % digest_size);
      std::uint64_t number = 0;
      for (std::size_t i = 0; i < length; ++i) number |= std::uint64_t{digests[at++]} << 8 * i;
      observe(F{number});
    }
  }

  /// An element of F, or of an extension from as many challenges as it has coefficients.
  template <detail::MadeOf<F> Element = F>
  Element challenge() {
    Element element{};
    for (int i = 0; i < degree_of<Element>; ++i) {
      if (ready_ == 0) duplex();
      coefficient(element, i) = state_[--ready_];
    }
    return element;
  }

  template <detail::MadeOf<F> Element = F>
  std::vector<Element> challenges(std::size_t count) {
    std::vector<Element> elements(count);
    for (Element& element : elements) element = challenge<Element>();
    return elements;
  }

  /// The least nonce that check_work would accept. It observes nothing, and waits for the device.
  F grind(const Context& ctx, int bits) const {
    const PermutationPuzzle puzzle{.bits = bits,
                                   .nonce_index = static_cast<int>(pending_),
                                   .response_index = static_cast<int>(rate_ - 1)};
    return bits == 0 ? F{} : F{verglas::grind(ctx, permutation_, state_, puzzle)};
  }

  /// Observes the nonce and takes a challenge. Is that, written with as many bits as p, led by `bits` zeros?
  [[nodiscard]] bool check_work(const F& nonce, int bits) {
    observe(nonce);
    return F::bit_count - challenge().integer().bit_length() >= bits;
  }

 private:
  void duplex() {
    permutation_(state_);
    pending_ = 0;
    ready_ = rate_;
  }

  Permutation<F> permutation_;
  std::size_t rate_;
  std::vector<F> state_;
  std::size_t pending_ = 0;  ///< Elements written since the last permutation.
  std::size_t ready_ = 0;    ///< Challenges left from it. There are none while input is pending.
};

}  // namespace verglas::fri

// Seeded polynomials, committed to and ready to open.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "fri/textbook.hpp"
#include "verglas/field/random.hpp"
#include "verglas/fri.hpp"

namespace verglas::test {

/// What a verifier is sent.
template <class Digest>
struct Message {
  std::vector<std::vector<Digest>> caps;
  fri::OpenedValues<E> values;
  fri::Proof<E, Digest> proof;
};

template <class Digest>
struct Trial {
  /// Every polynomial is opened at one point, and the last of each commitment at another, in the base field.
  Trial(Context context, const fri::Parameters& parameters, std::vector<fri::Shape> all_shapes,
        std::uint64_t seed = 1)
      : ctx{std::move(context)},
        shapes{std::move(all_shapes)},
        prover{ctx, fri::plonky2_scheme<Digest>(ctx, parameters)},
        start{fri::plonky2_challenger<Digest>(ctx)},
        preamble{random_elements<E>(seed % 9, seed)},
        openings{{random_element<E>(seed), {}}, {embed<E>(random_element<F>(~seed)), {}}} {
    start.observe(preamble);
    for (const fri::Shape& shape : shapes) {
      openings[0].polynomials.push_back({commitments.size(), 0, shape.count});
      openings[1].polynomials.push_back({commitments.size(), shape.count - 1, 1});
      std::vector<F> all;
      polynomials.emplace_back();
      for (std::size_t i = 0; i < shape.count; ++i) {
        const auto& added =
            polynomials.back().emplace_back(random_elements<F>(1U << parameters.degree_bits, ++seed));
        all.insert(all.end(), added.begin(), added.end());
      }
      commitments.push_back(
          prover.commit(ctx, rows(all, shape.count), {.input = Form::coefficients, .salted = shape.salted}));
    }
  }

  Message<Digest> prove(const fri::ProveOptions<F>& options = {}) const {
    fri::Challenger<F> challenger = start;
    Message<Digest> message{{}, prover.evaluate(ctx, commitments, openings), {}};
    for (const auto& commitment : commitments) message.caps.push_back(commitment.cap(ctx));
    message.proof = prover.prove(ctx, commitments, openings, message.values, challenger, options);
    return message;
  }

  bool verify(const Message<Digest>& message) const {
    fri::Challenger<F> challenger = start;
    return fri::Verifier{prover.scheme(), shapes}.verify(message.caps, openings, message.values,
                                                         message.proof, challenger);
  }

  TextbookChallenger textbook_start() const {
    TextbookChallenger challenger{std::is_same_v<Digest, F> ? Hasher<F>{ctx, "poseidon-plonky2"}.permutation()
                                                            : plonky2_keccak_permutation(ctx)};
    challenger.observe(preamble);
    return challenger;
  }

  /// `error` is added to the last value of the first opening.
  Message<Digest> prove_by_textbook(const Cheat& cheat = {}, const E& error = {}) const {
    const TextbookProver textbook{prover.scheme(), polynomials};
    TextbookChallenger challenger = textbook_start();
    fri::OpenedValues<E> values = textbook.evaluate(openings);
    values[0].back() += error;
    return {textbook.caps(), values, textbook.prove(openings, values, challenger, cheat)};
  }

  Context ctx;
  std::vector<fri::Shape> shapes;
  fri::Prover<E, Digest> prover;
  fri::Challenger<F> start;
  std::vector<E> preamble;
  std::vector<fri::Opening<E>> openings;
  std::vector<Polynomials> polynomials;
  std::vector<fri::Commitment<E, Digest>> commitments;
};

}  // namespace verglas::test

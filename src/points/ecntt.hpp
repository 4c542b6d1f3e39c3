// The transform of points. A pass lays out its terms with their twiddles, multiplies them as any array of
// points, and adds them up. Copying costs nothing beside a product, and the product's kernel is compiled
// once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

#include "ntt/pieces.hpp"
#include "points/multiply.hpp"
#include "points/passes.hpp"
#include "verglas/ecntt.hpp"

namespace verglas::detail {

/// Term i takes the scalar (coset root^row)^j, and `scale` too if it is among the first `scaled_columns` of
/// its row, unless j is 0 and those inputs have the scale already.
template <class G>
struct LayOutTerms {
  using F = typename G::Scalar;

  PointPass pass;
  F root;
  F coset;
  F scale;
  std::size_t scaled_columns;
  bool inputs_scaled;
  Strided<const Jacobian<G>> input;
  Strided<Jacobian<G>> terms;
  Strided<typename F::Integer> twiddles;

  VERGLAS_HD void operator()(std::size_t i) const {
    const PointPass::Term term = pass.term(i);
    terms.set(i, input[term.input]);
    F twiddle = term.u < scaled_columns && (term.j != 0 || !inputs_scaled) ? scale : F::one();
    if (term.j != 0) twiddle *= power(coset * power(root, term.output_row), term.j);
    twiddles.set(i, twiddle.montgomery());
  }
};

template <class G>
struct AddTerms {
  PointPass pass;
  Strided<const Jacobian<G>> terms;
  Strided<Jacobian<G>> output;

  VERGLAS_HD void operator()(std::size_t i) const {
    Jacobian<G> sum = terms[pass.products() + i % pass.slot_size()];
    pass.for_each_product(i, [&](std::size_t index, bool negated) {
      const Jacobian<G> term = terms[index];
      sum += negated ? -term : term;
    });
    output.set(i, sum);
  }
};

/// Point i takes the scalar ratio^(i / vectors).
template <class F>
struct LayOutPowers {
  F ratio;
  std::size_t vectors;
  Strided<typename F::Integer> powers;

  VERGLAS_HD void operator()(std::size_t i) const { powers.set(i, power(ratio, i / vectors).montgomery()); }
};

/// A batch of Jacobian points with its vectors interleaved, and the scratch to transform it.
template <class G>
class PointTransform {
  using F = typename G::Scalar;

 public:
  PointTransform(ArrayCall& call, int log_length, std::size_t vectors, std::vector<PointPass> passes)
      : ctx_{call.ctx()}, log_length_{log_length}, vectors_{vectors}, passes_{std::move(passes)} {
    const std::size_t most_terms = terms_in(passes_, items());
    points_ = call.scratch<Jacobian<G>>(items()).data();
    terms_ = call.scratch<Jacobian<G>>(most_terms).data();
    scalars_ = call.scratch<typename F::Integer>(most_terms).data();
  }

  /// What the constructor allocates.
  static std::size_t bytes(const std::vector<PointPass>& passes, std::size_t items) {
    return items * sizeof(Jacobian<G>) +
           terms_in(passes, items) * (sizeof(Jacobian<G>) + sizeof(typename F::Integer));
  }

  std::size_t items() const { return vectors_ << log_length_; }
  PointArray points() const {
    return {PointKind::jacobian, reinterpret_cast<std::byte*>(points_), sizeof(Jacobian<G>)};
  }

  /// The values at coset root^k, times `scale`. Each pass scales only the transform that input 0 is part of,
  /// through its twiddles, which costs a few products in all. The first pass need not, if another follows.
  void evaluate(const F& root, const F& coset, const F& scale) const {
    const std::size_t first_scaled = passes_.size() > 1 ? 1 : 0;
    for (std::size_t k = 0; k < passes_.size(); ++k) {
      const PointPass& pass = passes_[k];
      const int later_bits = log_length_ - pass.done_bits - pass.bits;
      const bool scales = k >= first_scaled && scale != F::one();
      for_each(ctx_, pass.terms(),
               LayOutTerms<G>{pass,
                              squared_repeatedly(root, later_bits),
                              squared_repeatedly(coset, later_bits),
                              scale,
                              scales ? vectors_ : 0,
                              k > first_scaled,
                              {points_},
                              {terms_},
                              {scalars_}});
      multiply(terms_, scales && k == first_scaled ? pass.terms() : pass.products());
      for_each(ctx_, items(), AddTerms<G>{pass, {terms_}, {points_}});
    }
  }

  /// Multiplies position k of each vector by ratio^k.
  void shift(const F& ratio) const {
    for_each(ctx_, items(), LayOutPowers<F>{ratio, vectors_, {scalars_}});
    multiply(points_, items());
  }

 private:
  static std::size_t terms_in(const std::vector<PointPass>& passes, std::size_t items) {
    for (const PointPass& pass : passes) items = std::max(items, pass.terms());
    return items;
  }

  void multiply(Jacobian<G>* array, std::size_t count) const {
    for_each(ctx_, count, MultiplyPoints<G>{{{scalars_}, true}, {array}});
  }

  const Context& ctx_;
  int log_length_;
  std::size_t vectors_;
  std::vector<PointPass> passes_;
  Jacobian<G>* points_;
  Jacobian<G>* terms_;
  typename F::Integer* scalars_;
};

/// A point takes `scratch_each` on the device. One long vector is transformed in the output, which is on the
/// host.
template <class G, class F = typename G::Scalar>
void transform_points_in_pieces(const Context& ctx, const Domain<F>& domain, Direction direction,
                                const PointBatch& input, const PointBatch& output,
                                const NttOptions<F>& options, std::size_t scratch_each) {
  const auto erased = [](const PointBatch& batch) {
    return ErasedBatch{batch.bytes, batch.vectors, batch.layout};
  };
  const auto like = [](const PointBatch& whole, const ErasedBatch& part) {
    return PointBatch{whole.kind, part.bytes, part.vectors, part.layout};
  };
  if (input.vectors > 1) {
    return by_vectors(
        ctx, "ecntt", erased(input), erased(output), {0, input.vectors}, scratch_each * input.length(),
        [&](const Context& lane, const ErasedBatch& from, const ErasedBatch& to) {
          Ecntt<G>::transform(lane, domain, direction, like(input, from), like(output, to), options, {1});
        });
  }
  room_for_piece(ctx, "ecntt");
  if (input.bytes.data != output.bytes.data) Points<G>::convert(ctx, "ecntt", input, output);
  const F root = power(domain.root(), domain.size() / input.length());
  in_four_steps(ctx, "ecntt", output.bytes, scratch_each + 2 * output.bytes.width, direction, options.order,
                [&](const Context& lane, const Subtransform& part) {
                  const PointBatch data = like(output, part.data);
                  Ecntt<G>::transform(lane, domain, direction, data, data, part.options(root, options.coset),
                                      {1});
                });
}

template <class G>
void Ecntt<G>::transform(const Context& ctx, const Domain<Scalar>& domain, Direction direction,
                         const PointBatch& input, const PointBatch& output, const NttOptions<Scalar>& options,
                         const EcnttOverrides& overrides) {
  PointCall call{ctx, "ecntt"};
  call.call().require_device(domain.device(), "the domain");
  require(!options.coset.is_zero(), "ecntt: the coset must not be zero");
  require_transform(input, output, domain.size());
  if (input.vectors == 0) return;

  const int log_length = std::countr_zero(input.length());
  const bool forward = direction == Direction::forward;
  const bool on_coset = options.coset != Scalar::one();
  const std::size_t items = input.bytes.count;
  const auto passes = [&](int bits) {
    return point_passes(log_length, input.vectors, bits, !forward || !on_coset);
  };
  const auto scratch = [&](int bits) { return PointTransform<Working<G>>::bytes(passes(bits), items); };
  const auto fits = [&](int bits) {
    return has_room(ctx, staged_bytes(ctx, input.bytes) + staged_bytes(ctx, output.bytes) + scratch(bits));
  };
  int pass_bits =
      overrides.pass_bits != 0 ? overrides.pass_bits : widest_pass_bits(items, parallel_products(ctx));
  if (!fits(pass_bits)) {
    pass_bits = 1;
    const bool divisible =
        input.vectors > 1 || (items >= 4 && output.bytes.location.memory != Memory::device);
    if (divisible && !fits(pass_bits)) {
      call.call().use(input.bytes, "the input");
      call.call().use(output.bytes, "the output");
      return transform_points_in_pieces<G>(ctx, domain, direction, input, output, options,
                                           scratch(pass_bits) / items);
    }
  }

  PointArray to = call.output_points(output);
  PointArray from = call.input_points(input);
  if (reverses_input(options.order)) from.reversed_bits = log_length;
  if (reverses_output(options.order)) to.reversed_bits = log_length;
  const PointTransform<Working<G>> work{call, log_length, input.vectors, passes(pass_bits)};
  const Scalar root = power(domain.root(), domain.size() / input.length());
  transfer<Working<G>>(ctx, from, work.points(), work.items());
  if (forward) {
    work.evaluate(root, options.coset, Scalar::one());
  } else {
    work.evaluate(root.inverse(), Scalar::one(), Scalar{input.length()}.inverse());
    if (on_coset) work.shift(options.coset.inverse());
  }
  transfer<Working<G>>(ctx, work.points(), to, work.items());
  call.finish_points();
}

}  // namespace verglas::detail

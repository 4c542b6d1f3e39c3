// A card's NTT for a word field: its tables, and the passes of a job.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "ntt/backend.hpp"
#include "ntt/word/pass.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

/// A transform too short for a round. A thread evaluates one line on one coset by Horner's rule.
template <class F>
struct TransformShort {
  NttJob<F> job;
  int log_blowup;
  F root;    ///< Of the output's order; its inverse for an inverse.
  F before;  ///< The input is scaled by before^i, and the output by scale after^i.
  F after;
  F scale;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t place = item % job.width;
    const std::size_t coset = item / job.width & low_bits(log_blowup);
    const std::size_t vector = item / job.width >> log_blowup;
    const F* from = job.input.data + vector * job.input.vector_stride + place;
    F* to = job.output.data + vector * job.output.vector_stride + place;
    const std::size_t length = std::size_t{1} << job.log_length;
    F coefficients[round_size / 2];
    for (std::size_t i = 0; i < length; ++i) coefficients[i] = from[job.input.offset(i, job.log_length)];

    const F step = squared_repeatedly(root, log_blowup);
    F x = before * power(root, coset);
    F factor = scale;
    for (std::size_t k = 0; k < length; ++k, x *= step, factor *= after) {
      F value{};
      for (std::size_t i = length; i-- > 0;) value = value * x + coefficients[i];
      to[job.output.offset(k << log_blowup | coset, job.log_length + log_blowup)] = value * factor;
    }
  }
};

/// `Card` launches the passes, so that tests can stand in for it on a machine with no GPU. It has
/// multiprocessors(ctx) and run(ctx, pass).
template <class F, class Card>
class WordNtt final : public NttBackend<F> {
  using Word = typename F::Word;

 public:
  WordNtt(const Context& ctx, int log_size, const F& root, const NttOverrides& overrides)
      : max_pass_bits_{overrides.max_pass_bits > 0 ? std::max(overrides.max_pass_bits, 2 * round_bits - 1)
                                                   : max_row_bits},
        multiprocessors_{Card::multiprocessors(ctx)},
        root_{root},
        roots_{nullptr, log_size},
        root_storage_{fill_factors(ctx, roots_, root)},
        twiddle_storage_{ctx, 2 * RoundTable<F>::quad_count} {
    const int bits = std::min(log_size, max_row_bits);
    F tile_root = squared_repeatedly(root, log_size - bits);
    for (std::size_t inverse = 0; inverse < 2; ++inverse, tile_root = tile_root.inverse()) {
      first_twiddles_[inverse] = RoundTwiddles<F>::of(0, tile_root, bits);
      twiddles_[inverse] = {twiddle_storage_.data() + inverse * RoundTable<F>::quad_count};
      for_each(ctx, RoundTable<F>::blocks, FillRoundTable<F>{twiddles_[inverse], tile_root, bits});
    }
    ctx.synchronize();
  }

  void transform(const Context& ctx, const NttJob<F>& job) const override { run(ctx, job, 0); }

  void extend(const Context& ctx, const NttJob<F>& job, int log_blowup, const F& /*root*/) const override {
    run(ctx, job, log_blowup);
  }

  /// A pass that reverses positions moves elements between tiles, so it cannot work in place.
  std::size_t bytes_to_keep_order(const NttJob<F>& job) const override {
    const std::size_t coset_bytes = FactorTable<F>{nullptr, job.log_length}.size() * sizeof(F);
    return pass_count(problem_of(job, 0)) == 1 ? 0 : job.size() * sizeof(F) + coset_bytes;
  }

 private:
  static Word factor(const F& element) { return ButterfliesOf<F>::factor(element.stored()); }

  static Buffer<Word> fill_factors(const Context& ctx, FactorTable<F>& table, const F& base) {
    Buffer<Word> storage{ctx, table.size()};
    table.entries = storage.data();
    for_each(ctx, table.size(), FillFactors<F>{table, base});
    return storage;
  }

  WordProblem problem_of(const NttJob<F>& job, int log_blowup) const {
    const Side output{job.output.vector_stride, job.output.element_stride, !job.output.reversed, 0, {}};
    return {.input = {job.input.vector_stride, job.input.element_stride, job.input.reversed, 0, {}},
            .between = output,
            .output = output,
            .vectors = job.vectors,
            .width = job.width,
            .log_length = job.log_length,
            .log_blowup = log_blowup,
            .word_bits = bit_length(sizeof(F) - 1),
            .multiprocessors = multiprocessors_,
            .max_pass_bits = max_pass_bits_};
  }

  /// The job's shape with no gaps, in the layout and order of `side`.
  static Side dense(Side side, const NttJob<F>& job) {
    const bool interleaved = side.vector_stride < side.element_stride;
    side.vector_stride = interleaved ? job.width : job.width << job.log_length;
    side.element_stride = interleaved ? job.width * job.vectors : job.width;
    return side;
  }

  /// What the elements are scaled by: the powers of `coset`, and `scale`.
  struct Scaling {
    F coset;
    F scale;
  };

  void run(const Context& ctx, const NttJob<F>& job, int log_blowup) const {
    const Call call{ctx, "ntt passes"};
    call.use(root_storage_.view(), "the domain");
    call.use(twiddle_storage_.view(), "the domain");
    const bool inverse = job.direction == Direction::inverse;
    // The length divides p - 1, and times the quotient it is -1.
    const Scaling scaling = inverse ? Scaling{job.coset.inverse(), -F{F::modulus() >> job.log_length}}
                                    : Scaling{job.coset, F::one()};
    if (job.log_length >= round_bits) return run_passes(ctx, job, log_blowup, scaling);

    const F root = squared_repeatedly(root_, roots_.bits - job.log_length - log_blowup);
    for_each(ctx, job.vectors * job.width << log_blowup,
             inverse ? TransformShort<F>{job, 0, root.inverse(), F::one(), scaling.coset, scaling.scale}
                     : TransformShort<F>{job, log_blowup, root, scaling.coset, F::one(), F::one()});
  }

  void run_passes(const Context& ctx, const NttJob<F>& job, int log_blowup, const Scaling& scaling) const {
    const bool inverse = job.direction == Direction::inverse;
    const std::size_t direction = inverse ? 1 : 0;
    const auto [coset, scale] = scaling;
    const bool has_coset = coset != F::one();
    WordProblem problem = problem_of(job, log_blowup);
    Buffer<F> scratch;
    if (job.in_place() && job.input.reversed == job.output.reversed && pass_count(problem) > 1) {
      scratch = Buffer<F>{ctx, job.size()};
      problem.between = dense(problem.between, job);
    }
    Word* const output = reinterpret_cast<Word*>(job.output.data);
    Word* const between = scratch.empty() ? output : reinterpret_cast<Word*>(scratch.data());
    const std::vector<PassShape> shapes = plan_passes(problem);
    FactorTable<F> coset_table{nullptr, job.log_length};
    const Buffer<Word> coset_storage = has_coset ? fill_factors(ctx, coset_table, coset) : Buffer<Word>{};

    for (const PassShape& shape : shapes) {
      const bool first = &shape == &shapes.front();
      const bool last = &shape == &shapes.back();
      const bool takes_coset = has_coset && (inverse ? last : first);
      // 1 / length rides on a product that is made anyway, if there is one.
      const bool rescales = inverse && (has_coset ? last : first);
      Card::run(ctx, WordPass<F>{shape, first ? reinterpret_cast<const Word*>(job.input.data) : between,
                                 last ? output : between, inverse, first_twiddles_[direction],
                                 twiddles_[direction], roots_, takes_coset ? coset_table : FactorTable<F>{},
                                 factor(takes_coset ? squared_repeatedly(coset, job.log_length - round_bits)
                                                    : F::one()),
                                 rescales, factor(rescales ? scale : F::one())});
    }
  }

  int max_pass_bits_;
  int multiprocessors_;
  F root_;
  FactorTable<F> roots_;
  Buffer<Word> root_storage_;
  Buffer<Quad> twiddle_storage_;
  RoundTwiddles<F> first_twiddles_[2]{};
  RoundTable<F> twiddles_[2]{};
};

}  // namespace verglas::detail

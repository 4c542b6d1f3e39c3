// A card's NTT: its tables, and how a transform is cut into passes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "ntt/backend.hpp"
#include "ntt/cuda/pass.hpp"
#include "runtime/queue.hpp"
#include "verglas/runtime/for_each.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

/// A transform of length 2, which is too short for a tile: (a, b) to (a + before b, a - before b) times
/// `after`.
template <class F>
struct TransformPairs {
  Placement<const F> input;
  Placement<F> output;
  F before;
  F after[2];

  VERGLAS_HD void operator()(std::size_t vector) const {
    const F* from = input.data + vector * input.vector_stride;
    F* to = output.data + vector * output.vector_stride;
    const F a = load(from);
    const F b = load(from + input.element_stride) * before;
    store(to, (a + b) * after[0]);
    store(to + output.element_stride, (a - b) * after[1]);
  }
};

/// `Card` launches the passes, so that tests can stand in for it on a machine with no GPU. It has
/// multiprocessors(ctx) and run(ctx, pass).
template <class F, class Card>
class TiledNtt final : public NttBackend<F> {
 public:
  TiledNtt(const Context& ctx, int log_size, const F& root, const NttOverrides& overrides)
      : max_pass_bits_{overrides.max_pass_bits > 0 ? std::clamp(overrides.max_pass_bits, 3, max_tile_bits)
                                                   : max_tile_bits} {
    const int unforced = log_size <= whole_table_bits ? log_size : split_table_bits;
    const int high_bits = std::min(log_size, overrides.table_bits > 0 ? overrides.table_bits : unforced);
    roots_ = {nullptr, log_size - high_bits, high_bits};
    root_storage_ = fill_powers(ctx, roots_, root);

    twiddle_storage_ = {ctx, 2 * TileTwiddles<F>::quad_count};
    const int bits = std::min(log_size, max_tile_bits);
    const F tile_root = squared_repeatedly(root, log_size - bits);
    for (const std::size_t inverse : {0U, 1U}) {
      twiddles_[inverse] = {twiddle_storage_.data() + inverse * TileTwiddles<F>::quad_count};
      for_each(ctx, (std::size_t{1} << bits) / 2,
               FillTileTwiddles<F>{twiddles_[inverse], inverse != 0 ? tile_root.inverse() : tile_root, bits});
    }
    ctx.synchronize();
  }

  void transform(const Context& ctx, const NttJob<F>& job) const override {
    const Call call{ctx, "ntt passes"};
    call.use(root_storage_.view(), "the domain");
    call.use(twiddle_storage_.view(), "the domain");
    const std::size_t size = job.input.elements().size();
    require(size / 2 <= UINT32_MAX - (1U << max_tile_bits), "ntt: ", size,
            " elements are beyond a card's limit of 2^33");

    if (job.log_length == 1) return transform_pairs(ctx, job);

    // A pass that reverses positions moves elements between tiles, so it cannot work in place.
    const Placement<F> output = Placement<F>::of(job.output, !job.output_reversed);
    const bool reverses = job.input_reversed == job.output_reversed;
    if (!reverses || !job.in_place() || job.log_length <= max_pass_bits_) {
      return run_passes(ctx, job, output, output);
    }

    if (Queue::of(ctx).room(size * sizeof(F) + coset_allowance) == size * sizeof(F) + coset_allowance) {
      Buffer<F> scratch{ctx, size};
      return run_passes(ctx, job,
                        Placement<F>::of({scratch, job.output.count(), job.output.layout()}, output.reversed),
                        output);
    }
    const Placement<F> unmoved = Placement<F>::of(job.output, job.input_reversed);
    run_passes(ctx, job, unmoved, unmoved);
    vec::bit_reverse(ctx, job.output, job.output);
  }

 private:
  /// A whole table of roots saves a product for each element, but only while it shares the cache with the
  /// data.
  static constexpr int whole_table_bits = 20;
  static constexpr int split_table_bits = 18;
  /// Up to this many for each multiprocessor, a pass takes as long as one thread does.
  static constexpr std::size_t few_elements_each = 1024;
  static constexpr std::size_t coset_allowance = sizeof(F) << 17;

  static Buffer<F> fill_powers(const Context& ctx, PowerTable<F>& table, const F& base) {
    Buffer<F> storage{ctx, table.size()};
    table.entries = storage.data();
    for_each(ctx, table.size(), FillPowers<F>{table, base});
    return storage;
  }

  static void transform_pairs(const Context& ctx, const NttJob<F>& job) {
    TransformPairs<F> pairs{Placement<const F>::of(job.input, false),
                            Placement<F>::of(job.output, false),
                            job.coset,
                            {F::one(), F::one()}};
    if (job.direction == Direction::inverse) {
      pairs = {pairs.input, pairs.output, F::one(), {F{2}.inverse(), job.coset.doubled().inverse()}};
    }
    for_each(ctx, job.input.count(), pairs);
  }

  /// Small tiles wait less at barriers, and wide ones read longer runs of memory. Every multiprocessor gets a
  /// few.
  static int tile_bits(std::size_t elements_each, int row_bits) {
    constexpr int one_warp = 7;
    constexpr int four_warps = 9;
    const int spread = bit_length(elements_each / 4) - 1;
    return std::max(std::clamp(spread, one_warp, four_warps), row_bits);
  }

  /// The first pass reads the input, the last writes `output`, and between them the data lies in `between`.
  void run_passes(const Context& ctx, const NttJob<F>& job, Placement<F> between, Placement<F> output) const {
    const bool inverse = job.direction == Direction::inverse;
    PowerTable<F> coset{nullptr, job.log_length / 2, job.log_length - job.log_length / 2};
    const Buffer<F> coset_storage = job.coset == F::one()
                                        ? Buffer<F>{}
                                        : fill_powers(ctx, coset, inverse ? job.coset.inverse() : job.coset);

    const auto multiprocessors = static_cast<std::size_t>(Card::multiprocessors(ctx));
    Pass<F> pass{};
    pass.input = Placement<const F>::of(job.input, job.input_reversed);
    pass.vectors = static_cast<std::uint32_t>(job.input.count());
    pass.interleaved = job.output.layout() == Layout::columns;
    pass.log_length = pass.lower_bits = job.log_length;
    pass.round_stages = job.input.elements().size() <= few_elements_each * multiprocessors ? 1 : 2;
    pass.inverse = inverse;
    pass.twiddles = twiddles_[inverse ? 1 : 0];
    pass.roots = roots_;
    (inverse ? pass.coset_after : pass.coset_before) = coset;
    for (int left = divide_up(job.log_length, max_pass_bits_); left > 0; --left) {
      pass.row_bits = divide_up(pass.lower_bits, left);
      pass.lower_bits -= pass.row_bits;
      pass.column_bits =
          tile_bits(job.input.elements().size() / multiprocessors, pass.row_bits) - pass.row_bits;
      pass.output = left == 1 ? output : between;
      Card::run(ctx, pass);
      pass.input = {between.data, between.vector_stride, between.element_stride, between.reversed};
      pass.coset_before = {};
    }
  }

  int max_pass_bits_;
  PowerTable<F> roots_;
  TileTwiddles<F> twiddles_[2]{};
  Buffer<F> root_storage_;
  Buffer<Quad> twiddle_storage_;
};

}  // namespace verglas::detail

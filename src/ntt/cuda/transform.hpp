// A card's NTT: its tables, and how a transform is cut into passes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "ntt/backend.hpp"
#include "ntt/cuda/pass.hpp"
#include "ntt/pairs.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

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
    const std::size_t size = job.size();
    require(size / 2 <= UINT32_MAX - (1U << max_tile_bits), "ntt: ", size,
            " elements are beyond a card's limit of 2^33");

    if (job.log_length == 1) return transform_pairs(ctx, job);

    const Placement<F> output = job.output.ordered(!job.output.reversed);
    if (!job.in_place() || job.input.reversed != job.output.reversed || bytes_to_keep_order(job) == 0) {
      return run_passes(ctx, job, output, output);
    }
    Buffer<F> scratch{ctx, size};
    const Layout layout = output.interleaved() ? Layout::columns : Layout::rows;
    run_passes(ctx, job, Placement<F>::of(Batch<F>{scratch, job.vectors, layout}, output.reversed), output);
  }

  /// A pass that reverses positions moves elements between tiles, so it cannot work in place.
  std::size_t bytes_to_keep_order(const NttJob<F>& job) const override {
    return job.log_length <= max_pass_bits_ ? 0 : job.size() * sizeof(F) + coset_allowance;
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
    pass.input = job.input;
    pass.vectors = static_cast<std::uint32_t>(job.vectors);
    pass.interleaved = job.output.interleaved();
    pass.log_length = pass.lower_bits = job.log_length;
    pass.round_stages = job.size() <= few_elements_each * multiprocessors ? 1 : 2;
    pass.inverse = inverse;
    pass.twiddles = twiddles_[inverse ? 1 : 0];
    pass.roots = roots_;
    (inverse ? pass.coset_after : pass.coset_before) = coset;
    for (int left = divide_up(job.log_length, max_pass_bits_); left > 0; --left) {
      pass.row_bits = divide_up(pass.lower_bits, left);
      pass.lower_bits -= pass.row_bits;
      pass.column_bits = tile_bits(job.size() / multiprocessors, pass.row_bits) - pass.row_bits;
      pass.output = left == 1 ? output : between;
      Card::run(ctx, pass);
      pass.input = between.read_only();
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

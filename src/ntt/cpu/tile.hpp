// Runs a pass of the NTT on one tile after another, in the cache, with a line to a lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanes/host.hpp"
#include "lanes/target.hpp"
#include "ntt/cpu/pass.hpp"

VERGLAS_BEGIN_LANE_CODE

template <class Lanes>
class NttTile {
  using F = typename Lanes::Element;
  using Loose = typename Lanes::Loose;
  using Pass = CpuPass<F>;
  static constexpr int width = Lanes::width;
  static constexpr int lines = Pass::tile_lines;

 public:
  static NttKernel<F> kernel() {
    return {run_tiles, Lanes::loose_stages, Lanes::factor_unit(), Lanes::twiddle_unit()};
  }

 private:
  static void run_tiles(const Pass& pass, std::size_t begin, std::size_t end) {
    NttTile tile{pass};
    for (std::size_t index = begin; index < end; ++index) tile.run(index);
  }

  explicit NttTile(const Pass& pass)
      : pass_{pass},
        rows_{std::size_t{1} << pass.stages},
        values_{static_cast<Loose*>(thread_scratch(lines / width * rows_ * (sizeof(Loose) + sizeof(Lanes))))},
        twiddles_{reinterpret_cast<Lanes*>(values_ + lines / width * rows_)} {}

  void run(std::size_t index) {
    const std::size_t first = index * lines;
    used_lines_ = static_cast<int>(lesser<std::size_t>(lines, pass_.line_count() - first));
    bool same_blocks = has_twiddles_;
    bool one_block = true;
    for (int i = 0; i < lines; ++i) {
      // Spare lanes repeat the last line, and store the same values again.
      const auto line = pass_.line(first + static_cast<std::size_t>(lesser(i, used_lines_ - 1)));
      sources_[i] = start(pass_.from, line);
      targets_[i] = start(pass_.to, line);
      same_blocks = same_blocks && blocks_[i] == line.block;
      blocks_[i] = line.block;
      one_block = one_block && blocks_[i] == blocks_[0];
    }
    has_twiddles_ = true;

    load();
    // Lines of one block share their twiddles, and the cost of making them ready.
    const int together = one_block ? used_lines_ : width;
    for (int line = 0; line < used_lines_; line += together) {
      if (!same_blocks) fill_twiddles(line);
      run_stages(line, line + together);
    }
    if (pass_.inverse && pass_.column_bits() == 0) {
      store_scaled();
    } else {
      store();
    }
  }

  void load() {
    for (std::size_t row = 0; row < rows_; ++row) {
      prefetch(sources_, row_offset(pass_.from, (row + prefetch_rows) & (rows_ - 1)));
      const std::size_t offset = row_offset(pass_.from, row);
      for (int line = 0; line < used_lines_; line += width) {
        const F* at[width];
        for (int i = 0; i < width; ++i) at[i] = sources_[line + i] + offset;
        values(line)[row] = Lanes::load(at).loose();
      }
    }
  }

  /// Block b of the pass's stage s gets entry 2^s + b.
  void fill_twiddles(int line) {
    for (int s = 0; s < pass_.stages; ++s) {
      const int stage = pass_.first_stage + s;
      const std::uint32_t count = 1U << s;
      Lanes* entries = twiddles(line) + count;
      for (std::uint32_t b = 0; b < count; ++b) entries[b] = twiddle(line, s, b);
      if (!has_forward_coset()) continue;
      const Lanes shift = factor(pass_.coset_powers[pass_.log_length - 1 - stage]);
      for (std::uint32_t b = 0; b < count; ++b) entries[b] = entries[b].scaled(shift);
    }
  }

  VERGLAS_INLINE Lanes twiddle(int line, int s, std::uint32_t b) const {
    const CpuTwiddles<F>& tables = *pass_.twiddles;
    const F* low[width];
    const F* high[width];
    for (int i = 0; i < width; ++i) {
      std::uint32_t m = blocks_[line + i] << s | b;
      if (pass_.inverse) m = tables.mirrored(m);
      low[i] = pass_.inverse && m == 0 ? tables.minus_one() : tables.low(m);
      high[i] = tables.high(m);
    }
    Lanes value = Lanes::load(low);
    if (pass_.first_stage + s > tables.last_low_stage()) value = value.scaled(Lanes::load(high));
    return pass_.inverse ? -value : value;
  }

  void run_stages(int first_line, int end_line) {
    const bool starts_with_one = pass_.first_stage == 0 && !has_forward_coset();
    const std::size_t rows = rows_;
    Loose* const first = values(first_line);
    const auto groups = static_cast<std::size_t>(divide_up(end_line - first_line, width));
    for (int s = 0; s < pass_.stages; ++s) {
      const std::size_t half = rows >> (s + 1);
      const Lanes* entry = twiddles(first_line) + (std::size_t{1} << s);
      for (std::size_t row = 0; row < rows; row += 2 * half, ++entry) {
        if (row == 0 && starts_with_one && s < Lanes::unit_stages) {
          butterflies(first, half, groups, rows);
        } else {
          butterflies(first + row, half, groups, rows, entry->twiddle());
        }
      }
    }
  }

  /// On one block in each of `groups` runs of `rows` values, with a twiddle or none.
  template <class... Twiddle>
  VERGLAS_INLINE static void butterflies(Loose* block, std::size_t half, std::size_t groups, std::size_t rows,
                                         const Twiddle&... twiddle) {
    for (std::size_t group = 0; group < (width == lines ? 1 : groups); ++group) {
      Loose* low = block + group * rows;
      for (const Loose* end = low + half; low != end; ++low) Lanes::butterfly(*low, low[half], twiddle...);
    }
  }

  void store() const {
    for (std::size_t row = 0; row < rows_; ++row) {
      prefetch(targets_, row_offset(pass_.to, (row + prefetch_rows) & (rows_ - 1)));
      const std::size_t offset = row_offset(pass_.to, row);
      for (int line = 0; line < used_lines_; line += width) {
        store_row(line, offset, Lanes::reduced(values(line)[row]));
      }
    }
  }

  /// The end of an inverse: coefficient k is multiplied by the scale, and by the coset to the power -k.
  void store_scaled() const {
    const bool coset = pass_.coset_powers != nullptr;
    const Lanes step = coset ? factor(pass_.coset_powers[pass_.first_stage]) : Lanes{};
    Lanes scales[lines / width];
    for (int line = 0; line < used_lines_; line += width) scales[line / width] = first_scales(line);
    for (std::uint32_t k = 0; k < rows_; ++k) {
      prefetch(targets_, row_offset(pass_.to, reverse_bits(k + prefetch_rows, pass_.stages)));
      const std::size_t row = reverse_bits(k, pass_.stages);
      const std::size_t offset = row_offset(pass_.to, row);
      for (int line = 0; line < used_lines_; line += width) {
        Lanes& scale = scales[line / width];
        store_row(line, offset, Lanes::scaled(values(line)[row], scale));
        if (coset) scale = scale.scaled(step);
      }
    }
  }

  Lanes first_scales(int line) const {
    F scales[width];
    const F* at[width];
    for (int i = 0; i < width; ++i) {
      scales[i] = pass_.scale;
      at[i] = &scales[i];
      for (int bit = 0; pass_.coset_powers != nullptr && bit < pass_.first_stage; ++bit) {
        if ((blocks_[line + i] >> bit & 1) != 0) scales[i] *= pass_.coset_powers[pass_.first_stage - 1 - bit];
      }
    }
    return Lanes::load(at);
  }

  VERGLAS_INLINE void store_row(int line, std::size_t offset, const Lanes& row) const {
    F* at[width];
    for (int i = 0; i < width; ++i) at[i] = targets_[line + i] + offset;
    row.store(at);
  }

  /// Rows may lie megabytes apart, where the processor does not look ahead by itself.
  static constexpr std::uint32_t prefetch_rows = 8;

  VERGLAS_INLINE static void prefetch(const F* const* starts, std::size_t offset) {
    for (int i = 0; i < lines; ++i) __builtin_prefetch(starts[i] + offset);
  }

  template <class T>
  T* start(const Placement<T>& place, const typename Pass::Line& line) const {
    return place.data + line.vector * place.vector_stride +
           place.offset(line.first_position, pass_.log_length);
  }

  template <class T>
  std::size_t row_offset(const Placement<T>& place, std::size_t row) const {
    return place.offset(row << pass_.column_bits(), pass_.log_length);
  }

  static Lanes factor(const F& value) { return Lanes::all(value * Lanes::factor_unit()); }
  bool has_forward_coset() const { return pass_.coset_powers != nullptr && !pass_.inverse; }
  Loose* values(int line) const { return values_ + static_cast<std::size_t>(line / width) * rows_; }
  Lanes* twiddles(int line) const { return twiddles_ + static_cast<std::size_t>(line / width) * rows_; }

  Pass pass_;
  std::size_t rows_;
  Loose* values_;
  Lanes* twiddles_;
  bool has_twiddles_ = false;
  int used_lines_ = 0;
  const F* sources_[lines] = {};
  F* targets_[lines] = {};
  std::uint32_t blocks_[lines] = {};
};

VERGLAS_END_LANE_CODE

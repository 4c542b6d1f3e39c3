// Cuts a word field's transform into passes, and deals their tiles so that every access to memory coalesces.

#include <algorithm>

#include "ntt/word/shape.hpp"
#include "verglas/base/error.hpp"

namespace verglas::detail {
namespace {

constexpr int warp_tile_bits = 5 + round_bits;
/// Tiles are no smaller than this while there are enough of them.
constexpr int usual_tile_bits = 11;
/// A tile whose rows are far apart has at least this many columns, and gains nothing from rows longer than a
/// cache line.
constexpr int least_column_bits = 4;
constexpr int line_byte_bits = 7;

int max_tile_bits(const WordProblem& problem) { return max_tile_byte_bits - problem.word_bits; }

/// The lines that lie side by side in the output.
std::size_t inner_lines(const WordProblem& problem) {
  const bool interleaved = problem.between.vector_stride < problem.between.element_stride;
  return problem.width * (interleaved ? problem.vectors : 1);
}

int inner_bits(const WordProblem& problem) { return bit_length(inner_lines(problem) - 1); }

/// The pass, if any, whose rows are neighbours in both its arrays, so that it needs no more columns than
/// lines.
int compact_pass(const WordProblem& problem, int passes) {
  if (passes == 1) return 0;
  if (!problem.between.reversed) return passes - 1;
  return problem.input.reversed && problem.log_blowup == 0 ? 0 : -1;
}

int needed_column_bits(const WordProblem& problem, int pass, int passes) {
  return pass == compact_pass(problem, passes) ? std::min(inner_bits(problem), least_column_bits)
                                               : least_column_bits;
}

int most_row_bits(const WordProblem& problem, int pass, int passes) {
  return std::min({max_tile_bits(problem) - needed_column_bits(problem, pass, passes), max_row_bits,
                   problem.max_pass_bits});
}

/// Whole rounds cost the fewest exchanges, so each pass is filled to two before any gets more.
std::vector<int> split_stages(const WordProblem& problem) {
  const int passes = pass_count(problem);
  std::vector<int> stages(static_cast<std::size_t>(passes), round_bits);
  int left = problem.log_length - passes * round_bits;
  for (const int level : {2 * round_bits, max_row_bits}) {
    for (int i = 0; i < passes; ++i) {
      const int pass = (i + std::max(compact_pass(problem, passes), 0)) % passes;
      int& bits = stages[static_cast<std::size_t>(pass)];
      const int more = std::min(left, std::min(level, most_row_bits(problem, pass, passes)) - bits);
      bits += more;
      left -= more;
    }
  }
  return stages;
}

/// `rows_together` says, for the input and the output, whether a column's rows are neighbours.
void deal(PassShape& pass, int line_bits, bool input_rows_together, bool output_rows_together) {
  const int by_rows = std::min(line_bits, pass.column_bits);
  const int loading = input_rows_together ? by_rows : pass.column_bits;
  const int storing = output_rows_together ? by_rows : pass.column_bits;
  const int top_gap = pass.row_bits - round_bits;
  // Where lines fill a sector, any thread may take any row.
  const bool rows_matter = top_gap > 0 && line_bits + pass.word_bits < 5;

  int count = 0;
  const auto add = [&](int low_column_bits, int gap_bits, bool reversed) {
    Deal& added = pass.deals[count++];
    added = {low_column_bits, gap_bits, reversed, {}};
    for (std::uint32_t i = 0; i < round_size; ++i) added.slot_offsets[i] = pass.slot({i << gap_bits, 0});
  };
  if (input_rows_together && pass.input.reversed && rows_matter) add(loading, 0, true);
  pass.first_round = count;
  add(loading, top_gap, false);
  for (int gap = top_gap - pass.first_round_stages(); top_gap > 0 && gap >= 0; gap -= round_bits) {
    add(storing, gap, gap == 0 && output_rows_together && pass.output.reversed && rows_matter);
  }
  pass.last_round = count - 1;
  if (output_rows_together && !pass.output.reversed && rows_matter) add(storing, top_gap, false);
  pass.last_deal = count - 1;

  for (std::uint32_t i = 0; i < round_size; ++i) {
    const auto bytes = [&](const Side& side, const Deal& used) {
      return side.offset(i << used.gap_bits << pass.lower_bits) << pass.word_bits;
    };
    pass.input.offsets[i] = bytes(pass.input, pass.deals[0]);
    pass.output.offsets[i] = bytes(pass.output, pass.deals[pass.last_deal]);
  }
}

}  // namespace

int pass_count(const WordProblem& problem) {
  for (int passes = 1;; ++passes) {
    int stages = 0;
    for (int pass = 0; pass < passes; ++pass) stages += most_row_bits(problem, pass, passes);
    if (stages >= problem.log_length) return passes;
  }
}

std::vector<PassShape> plan_passes(const WordProblem& problem) {
  const int index_bits = problem.log_length + problem.log_blowup;
  const std::size_t lines = problem.vectors * problem.width;
  constexpr int limit_bits = 35;
  require(lines <= std::size_t{1} << (limit_bits - index_bits), "ntt: ", lines, " vectors of 2^", index_bits,
          " words are beyond a card's limit of 2^", limit_bits, " in all");
  // Every multiprocessor gets a few tiles if there are enough.
  const int spread =
      bit_length((lines << index_bits) / static_cast<std::size_t>(4 * problem.multiprocessors)) - 1;

  const std::vector<int> stages = split_stages(problem);
  const auto count = static_cast<int>(stages.size());
  std::vector<PassShape> passes(stages.size());
  int lower_bits = problem.log_length;
  for (int number = 0; number < count; ++number) {
    PassShape& pass = passes[static_cast<std::size_t>(number)];
    const bool first = number == 0;
    const bool last = number == count - 1;
    pass.input = first ? problem.input : problem.between;
    pass.output = last ? problem.output : problem.between;
    pass.input.index_bits = first ? problem.log_length : index_bits;
    pass.output.index_bits = index_bits;
    pass.row_bits = stages[static_cast<std::size_t>(number)];
    pass.lower_bits = lower_bits -= pass.row_bits;
    pass.copy_bits = first ? problem.log_blowup : 0;
    pass.upper_bits = index_bits - pass.copy_bits - pass.row_bits - pass.lower_bits;
    pass.word_bits = problem.word_bits;
    const int sector_bits = std::min(needed_column_bits(problem, number, count), 5 - problem.word_bits);
    const int least_tile_bits = std::max(warp_tile_bits, pass.row_bits + sector_bits);
    const int ample_tile_bits =
        std::min(pass.row_bits + line_byte_bits - problem.word_bits, max_tile_bits(problem));
    pass.column_bits =
        std::max(std::min(spread, std::max(ample_tile_bits, usual_tile_bits)), least_tile_bits) -
        pass.row_bits;

    pass.inner_lines = Divisor{static_cast<std::uint32_t>(inner_lines(problem))};
    pass.width = Divisor{static_cast<std::uint32_t>(problem.width)};
    pass.columns = static_cast<std::uint32_t>(lines << (pass.upper_bits + pass.lower_bits));
    pass.tiles = divide_up(pass.columns, 1U << pass.column_bits) << pass.copy_bits;
    pass.descending = number % 2 != 0;
    deal(pass, inner_bits(problem), pass.input.reversed ? first : last, pass.output.reversed ? first : last);
  }
  return passes;
}

}  // namespace verglas::detail

// The CPU's NTT on each instruction set.

#include <array>
#include <vector>

#include "lanes/instruction_sets.hpp"
#include "lanes/portable_words.hpp"
#include "ntt/cpu/tile.hpp"
#include "ntt/ntt_fixture.hpp"

namespace verglas::test {
namespace {

class CpuNtt : public OnInstructionSet {
 protected:
  /// Transforms `vectors` in every order and both directions, in place and not.
  static void check(const std::vector<std::vector<F>>& vectors, const F& coset, Layout layout,
                    const detail::NttOverrides& overrides) {
    const Context ctx{"cpu"};
    const std::size_t count = vectors.size();
    const int log_length = std::countr_zero(vectors[0].size());
    const F root = root_of_unity<F>(std::size_t{2} << log_length);
    const auto backend = on_twin() ? detail::make_cpu_ntt(ctx, log_length + 1, root, overrides,
                                                          detail::NttTile<TwinLanes<F>>::kernel())
                                   : detail::make_cpu_ntt(ctx, log_length + 1, root, overrides);
    const auto values =
        testkit::tabulate(count, [&](std::size_t v) { return naive_ntt(vectors[v], root.squared(), coset); });
    for (unsigned choice = 0; choice < 16; ++choice) {
      const bool inverse = (choice & 1) != 0;
      const bool input_reversed = (choice & 2) != 0;
      const bool output_reversed = (choice & 4) != 0;
      auto input = arranged(inverse ? values : vectors, layout, input_reversed);
      std::vector<F> other(input.size());
      std::vector<F>& output = (choice & 8) != 0 ? input : other;
      backend->transform(ctx, {.input = {input, count, layout},
                               .output = {output, count, layout},
                               .log_length = log_length,
                               .direction = inverse ? detail::Direction::inverse : detail::Direction::forward,
                               .input_reversed = input_reversed,
                               .output_reversed = output_reversed,
                               .coset = coset});
      ASSERT_TRUE(output == arranged(inverse ? vectors : values, layout, output_reversed))
          << count << " of 2^" << log_length << ", choice " << choice << ", coset " << coset;
    }
  }

  static std::vector<std::vector<F>> random_vectors(std::size_t count, int log_length) {
    return testkit::tabulate(
        count, [&](std::size_t v) { return random_elements<F>(std::size_t{1} << log_length, v); });
  }
};
VERGLAS_ON_EACH_INSTRUCTION_SET(CpuNtt);

TEST_P(CpuNtt, EveryLengthTo2To11) {
  for (int log_length = 1; log_length <= 11; ++log_length) {
    for (const F& coset : {F::one(), random_element<F>(1)}) {
      check(random_vectors(1, log_length), coset, Layout::rows, {});
    }
  }
}

TEST_P(CpuNtt, BatchesThatFillATileOrDoNot) {
  for (const int log_length : {1, 3, 6}) {
    for (const std::size_t count : std::array<std::size_t, 5>{3, 4, 7, 8, 9}) {
      for (const Layout layout : {Layout::rows, Layout::columns}) {
        check(random_vectors(count, log_length), F{5}, layout, {});
      }
    }
  }
}

TEST_P(CpuNtt, EveryNumberOfPassesAndSplitTables) {
  for (const auto [pass_bits, table_bits] : {std::array{1, 1}, {2, 4}, {3, 8}, {4, 9}, {9, 5}}) {
    check(random_vectors(1, 9), F{5}, Layout::rows, {.max_pass_bits = pass_bits, .table_bits = table_bits});
  }
}

TEST_P(CpuNtt, ExtremeValuesThroughALongPass) {
  const F largest_stored = F::from_montgomery(F::modulus() - F::Integer{1});
  const auto vectors = testkit::tabulate(4, [&](std::size_t v) {
    return testkit::tabulate(1 << 11,
                             [&](std::size_t i) { return v > 0 && i % v == 0 ? largest_stored : F{}; });
  });
  check(vectors, F::one(), Layout::rows, {.max_pass_bits = 11});
}

}  // namespace
}  // namespace verglas::test

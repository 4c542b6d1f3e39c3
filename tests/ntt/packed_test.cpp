// The small fields' CPU back end on each instruction set, on both sides of each of its choices.

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <vector>

#include "instance.hpp"
#include "lanes/instruction_sets.hpp"
#include "ntt/backend.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

using F = detail::Instance;
using Lines = std::vector<std::vector<F>>;

/// The polynomial's values at coset root^k for k below `length`, from p(x) = even(x^2) + x odd(x^2).
std::vector<F> evaluate(const std::vector<F>& coefficients, std::size_t length, F root, F coset) {
  std::vector<F> values(length, coefficients[0].reduced());
  if (coefficients.size() == 1) return values;
  std::vector<F> parts[2];
  for (std::size_t i = 0; i < coefficients.size(); ++i) parts[i % 2].push_back(coefficients[i]);
  for (auto& part : parts) part = evaluate(part, length / 2, root.squared(), coset.squared());
  F x = coset;
  for (std::size_t k = 0; k < length; ++k, x *= root) {
    values[k] = parts[0][k % (length / 2)] + x * parts[1][k % (length / 2)];
  }
  return values;
}

/// How an array holds its vectors. With a gap, a word that no transform may touch follows each element.
struct Storage {
  bool interleaved = false;
  std::size_t gap = 0;
};

struct Case {
  int log_length;
  std::size_t vectors = 1;
  std::size_t width = 1;
  Storage input{};
  Storage output{};
  int max_pass_bits = 0;
  int threads = 2;
};

class Array {
 public:
  /// `lines` has each coefficient of each vector, in natural order.
  Array(const Lines& lines, const Case& shape, const Storage& storage, bool reversed) {
    const std::size_t length = lines[0].size();
    const std::size_t step = shape.width + storage.gap;
    const bool interleaved = storage.interleaved && shape.vectors > 1;
    words_.resize(2 * margin + shape.vectors * length * step, F{77});
    place_ = {words_.data() + margin, interleaved ? step : step * length,
              interleaved ? step * shape.vectors : step, reversed};
    for (std::size_t line = 0; line < lines.size(); ++line) {
      F* first = place_.data + line / shape.width * place_.vector_stride + line % shape.width;
      for (std::size_t i = 0; i < length; ++i)
        first[place_.offset(i, std::countr_zero(length))] = lines[line][i];
    }
  }

  const detail::Placement<F>& place() const { return place_; }

  /// Word for word, so that an unreduced result differs.
  bool operator==(const Array& other) const {
    return std::ranges::equal(words_, other.words_, {}, &F::stored, &F::stored);
  }

 private:
  static constexpr std::size_t margin = 17;

  std::vector<F> words_;
  detail::Placement<F> place_{};
};

class PackedNtt : public OnInstructionSet {
 protected:
  static Lines random_lines(const Case& shape) {
    Lines lines;
    for (std::size_t i = 0; i < shape.vectors * shape.width; ++i) {
      lines.push_back(random_elements<F>(std::size_t{1} << shape.log_length, i));
    }
    return lines;
  }

  /// In every order and both directions, with and without a coset, in place and not.
  static void check_transforms(const Case& shape) {
    const Lines coefficients = random_lines(shape);
    for (const F coset : {F::one(), random_element<F>(1)}) {
      const Lines values = evaluations(coefficients, shape.log_length, coset);
      check(shape, Work::forward, coefficients, values, coset);
      check(shape, Work::inverse, values, coefficients, coset);
    }
  }

  /// In every order, from coefficients and from evaluations.
  static void check_extensions(const Case& shape, int log_blowup) {
    const Lines coefficients = random_lines(shape);
    const Lines extended = evaluations(coefficients, shape.log_length + log_blowup, F::generator());
    check(shape, Work::extend, coefficients, extended, F::generator());
    check(shape, Work::extend_evaluations, evaluations(coefficients, shape.log_length, F::one()), extended,
          F::generator());
  }

  static Lines evaluations(Lines lines, int log_length, F coset) {
    const std::size_t length = std::size_t{1} << log_length;
    const F root = root_of_unity<F>(length);
    for (auto& line : lines) line = evaluate(line, length, root, coset);
    return lines;
  }

  enum class Work { forward, inverse, extend, extend_evaluations };

  static void check(const Case& shape, Work work, const Lines& given, const Lines& wanted, F coset) {
    const Context ctx{"cpu", {.max_threads = shape.threads}};
    const int log_output = std::countr_zero(wanted[0].size());
    const int log_blowup = log_output - shape.log_length;
    // The domain is the field's largest for half of the lengths, and just large enough for the others.
    const int log_size = log_output % 2 == 0 ? F::two_adicity : log_output;
    const auto backend = detail::make_cpu_ntt(ctx, log_size, root_of_unity<F>(std::size_t{1} << log_size),
                                              {.max_pass_bits = shape.max_pass_bits});
    const Lines zeros(wanted.size(), std::vector<F>(wanted[0].size()));
    for (unsigned choice = 0; choice < (log_blowup == 0 ? 8 : 4); ++choice) {
      const bool reversed_output = (choice & 2) != 0;
      const bool in_place = (choice & 4) != 0;
      const Array input{given, shape, shape.input, (choice & 1) != 0};
      const Array output{zeros, shape, shape.output, reversed_output};
      const detail::NttJob<F> job{
          .input = input.place().read_only(),
          .output = (in_place ? input : output).place().ordered(reversed_output),
          .vectors = shape.vectors,
          .width = shape.width,
          .log_length = shape.log_length,
          .direction = work == Work::inverse ? detail::Direction::inverse : detail::Direction::forward,
          .coset = coset};
      if (work == Work::extend_evaluations) {
        // Small inputs are declined only because they are faster the other way.
        if (!reversed_output || job.input.interleaved() != job.output.interleaved()) {
          EXPECT_FALSE(backend->extends_evaluations(job));
          continue;
        }
        backend->extend_evaluations(ctx, job, log_blowup);
      } else if (work == Work::extend) {
        backend->extend(ctx, job, log_blowup, root_of_unity<F>(wanted[0].size()));
      } else {
        backend->transform(ctx, job);
      }
      SCOPED_TRACE(testing::Message()
                   << shape.vectors << " of 2^" << shape.log_length << " by " << shape.width << " to 2^"
                   << log_output << ", work " << static_cast<int>(work) << ", choice " << choice
                   << ", pass bits " << shape.max_pass_bits);
      ASSERT_TRUE((in_place ? input : output) ==
                  Array(wanted, shape, in_place ? shape.input : shape.output, reversed_output));
      ASSERT_TRUE(in_place || input == Array(given, shape, shape.input, input.place().reversed));
    }
  }
};
VERGLAS_ON_EACH_LANE_TARGET(PackedNtt);

TEST_P(PackedNtt, OneVectorOfEveryLengthTo2To16) {
  for (int log_length = 1; log_length <= 16; ++log_length) check_transforms({.log_length = log_length});
}

TEST_P(PackedNtt, MatricesOfWidthsAroundAVectorAndATile) {
  for (const std::size_t width :
       std::array<std::size_t, 14>{2, 3, 4, 7, 8, 9, 15, 16, 17, 33, 128, 135, 256, 257}) {
    for (const int log_length : {1, 4, 7}) {
      check_transforms({.log_length = log_length, .width = width, .max_pass_bits = 4});
    }
  }
}

TEST_P(PackedNtt, BatchesOfContiguousVectors) {
  for (const std::size_t vectors : std::array<std::size_t, 7>{2, 7, 8, 15, 16, 17, 300}) {
    for (const int log_length : {1, 3, 4, vectors < 100 ? 11 : 5}) {
      check_transforms({.log_length = log_length, .vectors = vectors});
    }
  }
}

TEST_P(PackedNtt, ShortVectorsWhosePlacesFillACacheLineOrDoNot) {
  for (int log_length = 4; log_length <= 8; ++log_length) {
    check_transforms({.log_length = log_length, .vectors = 3, .max_pass_bits = 3});
  }
}

TEST_P(PackedNtt, EveryNumberOfStagesInAPass) {
  for (int bits = 1; bits <= 12; ++bits) {
    check_transforms({.log_length = 11, .width = bits < 10 ? 1U : 16U, .max_pass_bits = bits});
  }
}

TEST_P(PackedNtt, ExtensionsByEveryFactorTo1024) {
  for (int log_blowup = 1; log_blowup <= 10; ++log_blowup) {
    for (const int log_length : {1, 13 - log_blowup})
      check_extensions({.log_length = log_length}, log_blowup);
  }
}

TEST_P(PackedNtt, ExtensionsOfMatricesInOneTwoAndThreePasses) {
  for (const int bits : {9, 5, 3}) {
    check_extensions({.log_length = 9, .width = 64, .max_pass_bits = bits}, 1);
    check_extensions({.log_length = 9, .vectors = 19, .max_pass_bits = bits}, 3);
  }
}

TEST_P(PackedNtt, ALargeExtensionOfEvaluationsNeedsNoMemory) {
  const Context ctx{"cpu", {.memory_budget = std::size_t{64} << 10}};
  const Case shape{.log_length = 14, .width = 16};
  const Lines coefficients = random_lines(shape);
  const Array input{evaluations(coefficients, 14, F::one()), shape, {}, false};
  const Lines wanted = evaluations(coefficients, 15, F::generator());
  const Array output{wanted, shape, {}, false};
  const std::size_t size = shape.width << shape.log_length;
  lde(ctx, Domain<F>{ctx, 1 << 15}, columns(std::span{input.place().data, size}, shape.width),
      columns(std::span{output.place().data, 2 * size}, shape.width), {.input = Form::evaluations});
  EXPECT_TRUE(output == Array(wanted, shape, {}, true));
}

TEST_P(PackedNtt, SeededShapesLayoutsAndStrides) {
  SeededRandom random{4};
  const auto below = [&](std::size_t bound) { return random() % bound; };
  const auto storage = [&] { return Storage{.interleaved = below(2) == 0, .gap = below(3) / 2}; };
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    const Case shape{.log_length = static_cast<int>(1 + below(8)),
                     .vectors = 1 + below(below(2) == 0 ? 3 : 20),
                     .width = 1 + below(below(2) == 0 ? 1 : 5),
                     .input = storage(),
                     .output = storage(),
                     .max_pass_bits = static_cast<int>(below(6)),
                     .threads = static_cast<int>(1 + below(3))};
    SCOPED_TRACE(testing::Message() << "round " << round);
    check_transforms(shape);
    check_extensions(shape, static_cast<int>(1 + below(3)));
  }
}

TEST_P(PackedNtt, ExtremeAndUnreducedWords) {
  using Word = F::Word;
  constexpr Word p = F::Engine::p;
  constexpr bool has_unreduced = sizeof(Word) == 8;
  constexpr Word largest = has_unreduced ? std::numeric_limits<Word>::max() : p - 1;
  const std::array<Word, 6> extremes{largest, 0, has_unreduced ? p : p / 2, p - 1, 1, Word{0xffffffff} % p};
  for (const std::size_t width : std::array<std::size_t, 2>{1, 24}) {
    const Case shape{.log_length = 10, .width = width};
    Lines lines = random_lines(shape);
    SeededRandom random{5};
    for (std::size_t i = 0; i < width; ++i) {
      for (F& element : lines[i]) element = F::from_stored(extremes[random() % (i % extremes.size() + 1)]);
    }
    for (const F coset : {F::one(), -F::one()}) {
      check(shape, Work::forward, lines, evaluations(lines, 10, coset), coset);
      check(shape, Work::extend, lines, evaluations(lines, 11, coset), coset);
    }
  }
}

}  // namespace
}  // namespace verglas::test

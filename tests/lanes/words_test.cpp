// Vectors of words, and the packed fields on them, against single words and elements.

#include <cstring>
#include <vector>

#include "lanes/host.hpp"
#include "lanes/instruction_sets.hpp"
#include "lanes/word_probes.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

/// Words of one size, at an address that has no vector's alignment.
class WordArray {
 public:
  WordArray(std::size_t word_bytes, std::size_t count)
      : word_bytes_{word_bytes}, bytes_((count + 1) * word_bytes) {}

  static WordArray counting(std::size_t word_bytes, std::size_t count, std::uint64_t first) {
    WordArray array{word_bytes, count};
    for (std::size_t i = 0; i < count; ++i) array.set(i, first + i);
    return array;
  }

  void* at(std::size_t i = 0) { return &bytes_[(i + 1) * word_bytes_]; }
  void set(std::size_t i, std::uint64_t word) { std::memcpy(at(i), &word, word_bytes_); }

  std::uint64_t operator[](std::size_t i) {
    std::uint64_t word = 0;
    std::memcpy(&word, at(i), word_bytes_);
    return word;
  }

 private:
  std::size_t word_bytes_;
  std::vector<std::byte> bytes_;
};

/// The words around each place where a carry or a reduction changes, and some random ones.
std::vector<std::uint64_t> operands(const LanewiseProbe& probe) {
  std::vector<std::uint64_t> words;
  const std::uint64_t one = 1;
  for (const std::uint64_t edge : {0 * one, one << 16, one << 31, one << 32, one << 33, one << 48, one << 63,
                                   probe.modulus / 2, probe.modulus, probe.largest_operand}) {
    for (std::uint64_t word = edge - 2; word != edge + 3; ++word) {
      if (word <= probe.largest_operand) words.push_back(word);
    }
  }
  SeededRandom random{1};
  while (words.size() < 96) words.push_back(random() % probe.largest_operand);
  return words;
}

class WordLanes : public OnInstructionSet {
 protected:
  static WordProbes probes() {
    return detail::on_lane_target([](auto target) { return word_probes<target>(); });
  }
};
VERGLAS_ON_EACH_LANE_TARGET(WordLanes);

TEST_P(WordLanes, AreAsWideAsTheInstructionSetAllows) {
  EXPECT_EQ(probes().vector_bytes, GetParam() == "avx2" ? 32 : 64);
}

TEST_P(WordLanes, EachLaneAgreesWithTheScalarOnAllPairsOfOperands) {
  const WordProbes all = probes();
  for (const LanewiseProbe& probe : all.lanewise) {
    const auto words = operands(probe);
    const std::size_t pairs = words.size() * words.size();
    WordArray a{probe.word_bytes, pairs};
    WordArray b = a;
    WordArray result = a;
    for (std::size_t i = 0; i < pairs; ++i) {
      a.set(i, words[i % words.size()]);
      b.set(i, words[(i + i / words.size()) % words.size()]);
    }
    for (std::size_t i = 0; i < pairs; i += all.vector_bytes / probe.word_bytes) {
      probe.run(a.at(i), b.at(i), result.at(i));
    }
    for (std::size_t i = 0; i < pairs; ++i) {
      ASSERT_EQ(result[i], probe.expected(a[i], b[i])) << probe.name << " of " << a[i] << " and " << b[i];
    }
  }
}

TEST_P(WordLanes, PartialMovesTouchOnlyTheirLanes) {
  const WordProbes all = probes();
  for (const MovingProbes& probe : all.moving) {
    const std::size_t size = probe.word_bytes;
    const std::size_t count = all.vector_bytes / size;
    auto from = WordArray::counting(size, 3 * count, 1);
    for (std::size_t lanes = 0; lanes <= count; ++lanes) {
      auto loaded = WordArray::counting(size, 3 * count, 100);
      auto stored = loaded;
      auto gathered = loaded;
      auto scattered = loaded;
      probe.copy_first(from.at(), loaded.at(), stored.at(), static_cast<int>(lanes));
      probe.gather(from.at(), 3 * size, gathered.at(), static_cast<int>(lanes));
      probe.scatter(from.at(), scattered.at(), 3 * size, static_cast<int>(lanes));
      for (std::size_t i = 0; i < count; ++i) {
        EXPECT_EQ(loaded[i], i < lanes ? 1 + i : 0);
        EXPECT_EQ(stored[i], i < lanes ? 1 + i : 100 + i);
        EXPECT_EQ(gathered[i], i < lanes ? 1 + 3 * i : 0);
      }
      for (std::size_t i = 0; i < 3 * count; ++i) {
        EXPECT_EQ(scattered[i], i % 3 == 0 && i / 3 < lanes ? 1 + i / 3 : 100 + i);
      }
    }
  }
}

TEST_P(WordLanes, TransposesAndIndices) {
  const WordProbes all = probes();
  for (const MovingProbes& probe : all.moving) {
    const std::size_t size = probe.word_bytes;
    const std::size_t count = all.vector_bytes / size;
    const std::size_t stride = count + 3;
    auto from = WordArray::counting(size, count * stride, 0);
    WordArray loaded{size, count * stride};
    WordArray stored = loaded;
    WordArray indices = loaded;
    probe.load_transposed(from.at(), stride * size, loaded.at());
    probe.store_transposed(from.at(), stored.at(), stride * size);
    auto shuffled = WordArray::counting(size, count * count, 0);
    probe.shuffle_transposed(shuffled.at());
    probe.indices(indices.at());
    for (std::size_t i = 0; i < count; ++i) {
      EXPECT_EQ(indices[i], i);
      for (std::size_t j = 0; j < count; ++j) {
        EXPECT_EQ(loaded[j * count + i], i * stride + j);
        EXPECT_EQ(shuffled[i * count + j], j * count + i);
        EXPECT_EQ(stored[i * stride + j], j * count + i);
      }
    }
  }
}

}  // namespace
}  // namespace verglas::test

// What the tests of hashes and trees share: matrices that lie anywhere, and files of known answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "support/backends.hpp"
#include "verglas/field/babybear.hpp"
#include "verglas/field/random.hpp"
#include "verglas/hash.hpp"

namespace verglas::test {

using Byte = std::uint8_t;
using ByteString = std::vector<Byte>;

/// Goldilocks' include words that are not reduced.
template <class T>
std::vector<T> random_values(std::size_t count, std::uint64_t seed) {
  std::vector<T> values(count);
  SeededRandom random{seed};
  for (T& value : values) {
    if constexpr (std::same_as<T, Byte>) {
      value = static_cast<Byte>(random());
    } else {
      value = T::random(random);
    }
    if constexpr (std::same_as<T, Goldilocks>) {
      if (random() % 8 == 0) value = T::from_stored(~(random() % 2 * (random() >> 33)));
    }
  }
  return values;
}

template <class T>
std::vector<T> part(const std::vector<T>& all, std::size_t first, std::size_t count) {
  return {all.data() + first, all.data() + first + count};
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

/// A copy of a row-major matrix. The bits of `how` choose the layout, a stride, an offset and the memory.
template <class T>
class Placed {
 public:
  Placed(const Context& ctx, const std::vector<T>& matrix, std::size_t height, std::uint64_t how)
      : height_{height}, layout_{(how & 1) == 0 ? Layout::rows : Layout::columns} {
    const std::size_t stride = (how & 6) == 6 ? 3 : 1;
    const std::size_t offset = how >> 3 & 3;
    const std::size_t width = matrix.size() / height;
    host_.resize(offset + matrix.size() * stride);
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      host_[offset + (layout_ == Layout::rows ? i : i % width * height + i / width) * stride] = matrix[i];
    }
    View<T> all = host_;
    if ((how & 32) != 0) {
      all = device_ = upload(ctx, host_);
    } else if ((how & 192) == 192) {
      all = pinned_ = PinnedBuffer<T>{ctx, host_.size()};
      copy(ctx, host_, pinned_);
    }
    elements_ = all.slice(offset, matrix.size(), stride);
  }

  Batch<T> batch() const { return {elements_, height_, layout_}; }

  /// What it holds now, row by row.
  std::vector<T> read(const Context& ctx) const {
    std::vector<T> stored = download(ctx, elements_);
    if (layout_ == Layout::rows) return stored;
    std::vector<T> matrix(stored.size());
    const std::size_t width = matrix.size() / height_;
    for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i] = stored[i % width * height_ + i / width];
    return matrix;
  }

 private:
  std::size_t height_;
  Layout layout_;
  std::vector<T> host_;
  Buffer<T> device_;
  PinnedBuffer<T> pinned_;
  View<T> elements_;
};

inline std::string hex(std::span<const Byte> bytes) {
  std::string text;
  for (const Byte byte : bytes) text.append({"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]});
  return text;
}

/// The lines of a file in the repository that are not comments.
inline std::vector<std::istringstream> known_answers(const std::string& path) {
  std::vector<std::istringstream> lines;
  std::ifstream file{path};
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('#')) lines.emplace_back(line);
  }
  EXPECT_FALSE(lines.empty()) << path << " cannot be read; run the tests in the repository's root";
  return lines;
}

}  // namespace verglas::test

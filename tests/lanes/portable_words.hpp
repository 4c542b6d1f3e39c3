// The portable twin of IfmaWords, which lets any processor test the code that is written over it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "lanes/eight_lanes.hpp"

namespace verglas::test {

class PortableWords {
  using Word = std::uint64_t;
  static constexpr int width = 8;

 public:
  VERGLAS_OUTLINE static PortableWords all(Word word) {
    return each([&](int) { return word; });
  }

  template <class T>
  VERGLAS_OUTLINE static void load_pairs(const T* const* at, int offset, PortableWords& even,
                                         PortableWords& odd) {
    even = each([&](int i) { return at[i]->montgomery().word[offset]; });
    odd = each([&](int i) { return at[i]->montgomery().word[offset + 1]; });
  }

  template <class T>
  VERGLAS_OUTLINE static void store_pairs(T* const* at, int offset, const PortableWords& even,
                                          const PortableWords& odd) {
    for (int i = 0; i < width; ++i) {
      const Word pair[] = {even.word_[i], odd.word_[i]};
      std::memcpy(reinterpret_cast<Word*>(at[i]) + offset, pair, sizeof pair);
    }
  }

  VERGLAS_OUTLINE PortableWords operator+(const PortableWords& other) const {
    return each([&](int i) { return word_[i] + other.word_[i]; });
  }

  VERGLAS_OUTLINE PortableWords operator-(const PortableWords& other) const {
    return each([&](int i) { return word_[i] - other.word_[i]; });
  }

  VERGLAS_OUTLINE PortableWords operator&(const PortableWords& other) const {
    return each([&](int i) { return word_[i] & other.word_[i]; });
  }

  VERGLAS_OUTLINE PortableWords operator|(const PortableWords& other) const {
    return each([&](int i) { return word_[i] | other.word_[i]; });
  }

  VERGLAS_OUTLINE PortableWords operator<<(int count) const {
    return each([&](int i) { return word_[i] << count; });
  }

  VERGLAS_OUTLINE PortableWords operator>>(int count) const {
    return each([&](int i) { return word_[i] >> count; });
  }

  VERGLAS_OUTLINE PortableWords floor_shifted(int count) const {
    return each([&](int i) { return static_cast<Word>(static_cast<std::int64_t>(word_[i]) >> count); });
  }

  VERGLAS_OUTLINE PortableWords plus_low(const PortableWords& a, const PortableWords& b) const {
    return each([&](int i) { return word_[i] + (a.word_[i] * b.word_[i] & low_52); });
  }

  VERGLAS_OUTLINE PortableWords plus_high(const PortableWords& a, const PortableWords& b) const {
    return each([&](int i) {
      return word_[i] +
             static_cast<Word>(detail::DoubleWord{a.word_[i] & low_52} * (b.word_[i] & low_52) >> 52);
    });
  }

  VERGLAS_OUTLINE detail::LaneMask zeros() const {
    return where([&](int i) { return word_[i] == 0; });
  }

  VERGLAS_OUTLINE detail::LaneMask negatives() const {
    return where([&](int i) { return word_[i] >> 63 != 0; });
  }

  VERGLAS_OUTLINE PortableWords replaced(detail::LaneMask mask, const PortableWords& chosen) const {
    return each([&](int i) { return (mask >> i & 1) != 0 ? chosen.word_[i] : word_[i]; });
  }

 private:
  static constexpr Word low_52 = detail::low_bits(52);

  template <class Lane>
  static PortableWords each(const Lane& lane) {
    PortableWords result;
    for (int i = 0; i < width; ++i) result.word_[i] = lane(i);
    return result;
  }

  template <class Lane>
  static detail::LaneMask where(const Lane& lane) {
    detail::LaneMask mask = 0;
    for (int i = 0; i < width; ++i) mask |= lane(i) ? 1U << i : 0;
    return mask;
  }

  Word word_[width];
};

template <class F>
using TwinLanes = detail::EightLanes<F, PortableWords>;

}  // namespace verglas::test

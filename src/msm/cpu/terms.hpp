// The terms of one sum, with their scalars in the form that windows read fastest.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <mutex>

#include "msm/backend.hpp"
#include "msm/cpu/plan.hpp"
#include "msm/endomorphism.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail::cpu {

/// signed_digit for one window of many integers in two's complement: a load and three shifts.
class DigitReader {
  static_assert(std::endian::native == std::endian::little);

 public:
  /// Each integer has `words` words. Bits past its top repeat its sign.
  DigitReader(const std::uint64_t* integers, int words, int first, int width)
      : stride_{8 * static_cast<std::size_t>(words)} {
    const int byte = std::clamp((first - 1) / 8, 0, 8 * (words - 1));
    const int lowest = first - 1 - 8 * byte;
    bytes_ = reinterpret_cast<const std::byte*>(integers) + byte;
    up_ = std::max(63 - width - lowest, 0);
    down_ = std::min(up_ + lowest, 63);
  }

  std::int64_t operator[](std::size_t index) const {
    std::int64_t bits = 0;
    std::memcpy(&bits, bytes_ + index * stride_, sizeof bits);
    return ((bits << up_ >> down_) + 1) >> 1;
  }

 private:
  std::size_t stride_;
  const std::byte* bytes_ = nullptr;
  int up_ = 0;
  int down_ = 0;
};

/// A point at infinity gets the scalar zero. With the endomorphism a scalar has two parts, of which part 1
/// multiplies the point's image.
template <class G>
class Terms {
  using Scalar = typename G::Scalar;
  static constexpr int scalar_words = Scalar::Integer::word_count;

 public:
  using Signed = SignedInteger<scalar_words>;
  static constexpr std::size_t most_bytes_per_term = 8 * (scalar_words + 2);

  /// `scalar(i)` multiplies point i. `endomorphism` may be null.
  template <class ScalarOf>
  Terms(const Context& ctx, int threads, const PointTable<G>& table, const Endomorphism<G>* endomorphism,
        const ScalarOf& scalar)
      : table_{table},
        endomorphism_{endomorphism},
        signed_bits_{endomorphism != nullptr ? endomorphism->splitter.signed_bits() : Scalar::bit_count},
        words_{static_cast<std::size_t>(divide_up(signed_bits_, 64))},
        integers_{ctx, static_cast<std::size_t>(parts()) * size() * words_},
        profile_{Profile::uniform(0, signed_bits_)} {
    std::mutex mutex;
    parallel_ranges(threads, size(), 128, [&](std::size_t begin, std::size_t end) {
      Profile counted = Profile::uniform(0, signed_bits_);
      for (std::size_t i = begin; i < end; ++i)
        set(i, point(i, 0)->is_infinity() ? Signed{} : scalar(i), counted);
      const std::scoped_lock lock{mutex};
      std::ranges::transform(profile_.by_bit_length, counted.by_bit_length, profile_.by_bit_length.begin(),
                             std::plus{});
    });
  }

  std::size_t size() const { return table_.points.size(); }
  int parts() const { return endomorphism_ != nullptr ? 2 : 1; }
  const Endomorphism<G>* endomorphism() const { return endomorphism_; }
  const Profile& profile() const { return profile_; }
  std::size_t point_stride() const { return table_.points.stride(); }

  const Affine<G>* point(std::size_t i, int copy) const {
    return table_.points.data() + i * point_stride() + static_cast<std::size_t>(copy) * table_.copy_stride;
  }

  DigitReader digits(int part, int first_bit, int width) const {
    return {integers_.data() + offset(0, part), static_cast<int>(words_), first_bit, width};
  }

 private:
  std::size_t offset(std::size_t i, int part) const {
    return (static_cast<std::size_t>(part) * size() + i) * words_;
  }

  void set(std::size_t i, const Signed& scalar, Profile& counted) {
    // A short scalar stays whole, so that sums of a few points are right outside the subgroup too.
    const bool split = endomorphism_ != nullptr && scalar.magnitude.bit_length() >= signed_bits_;
    using Halves = typename ScalarSplitter<Scalar>::Halves;
    const Halves halves = split ? endomorphism_->splitter.split(scalar) : Halves{{scalar, {}}};
    for (int part = 0; part < parts(); ++part) {
      const auto& [magnitude, negative] = halves.part[part];
      ++counted.by_bit_length[static_cast<std::size_t>(magnitude.bit_length())];
      std::uint64_t* words = integers_.data() + offset(i, part);
      const std::uint64_t sign = negative ? 1 : 0;
      DoubleWord sum = sign;
      for (std::size_t w = 0; w < words_; ++w, sum >>= 64) {
        sum += magnitude.word[w] ^ (0 - sign);
        words[w] = static_cast<std::uint64_t>(sum);
      }
    }
  }

  PointTable<G> table_;
  const Endomorphism<G>* endomorphism_;
  int signed_bits_;
  std::size_t words_;
  Buffer<std::uint64_t> integers_;
  Profile profile_;
};

}  // namespace verglas::detail::cpu

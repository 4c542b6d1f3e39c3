// Fields on GMP's integers, and arrays in each of the places where ICICLE's callers keep them.
#pragma once

#include <gmpxx.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

#include "api/bls12_377.h"
#include "support/backends.hpp"

#define EXPECT_OK(call) EXPECT_EQ(call, cudaSuccess) << verglas_icicle_last_error()
#define EXPECT_REFUSED(call, code, words) \
  EXPECT_EQ(call, code);                  \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words, verglas_icicle_last_error())

namespace verglas::test {

using Limbs = std::vector<std::uint32_t>;
using Numbers = std::vector<mpz_class>;

template <class T>
std::vector<T> part(const std::vector<T>& all, std::size_t first, std::size_t count) {
  return {all.data() + first, all.data() + first + count};
}

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

struct Field {
  const char* hex;
  unsigned limbs;
  mpz_class p{hex, 16};

  Limbs encode(const Numbers& numbers) const {
    Limbs words(numbers.size() * limbs);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      mpz_export(&words[i * limbs], nullptr, -1, 4, 0, 0, reduced(numbers[i]).get_mpz_t());
    }
    return words;
  }

  Numbers decode(const Limbs& words) const {
    Numbers numbers(words.size() / limbs);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      mpz_import(numbers[i].get_mpz_t(), limbs, -1, 4, 0, 0, &words[i * limbs]);
    }
    return numbers;
  }

  Numbers random(std::size_t count) const {
    static gmp_randclass generator{gmp_randinit_default};
    Numbers numbers(count);
    for (mpz_class& number : numbers) number = generator.get_z_range(p);
    return numbers;
  }

  mpz_class reduced(const mpz_class& number) const { return (number % p + p) % p; }

  mpz_class power(const mpz_class& base, const mpz_class& exponent) const {
    mpz_class result;
    mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), p.get_mpz_t());
    return result;
  }

  mpz_class radix() const { return p == 0x7fffffff ? 1 : power(2, 32 * limbs); }

  Limbs montgomery(const Limbs& standard) const {
    Numbers numbers = decode(standard);
    for (mpz_class& number : numbers) number *= radix();
    return encode(numbers);
  }
};

inline const Field bn254_r{"30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001", 8};
inline const Field bn254_q{"30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47", 8};
inline const Field bls12_377_r{"12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001", 8};
inline const Field bls12_377_q{
    "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001", 12};
inline const Field bls12_381_r{"73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 8};
inline const Field babybear_p{"78000001", 1};

/// Limbs in one place, which pass for a pointer to any element.
struct Array {
  std::shared_ptr<std::uint32_t> data;
  std::size_t size;

  template <class T>
  operator T*() const {
    return reinterpret_cast<T*>(data.get());
  }
};

class Icicle : public OnBackend {
 protected:
  void SetUp() override {
    OnBackend::SetUp();
    setenv("VERGLAS_ICICLE_DEVICE", GetParam().c_str(), 1);
#ifdef WITH_CUDA
    if (on_cuda() && !IsSkipped() && !HasFailure()) {
      ASSERT_EQ(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), cudaSuccess);
    }
#endif
  }

  void TearDown() override {
#ifdef WITH_CUDA
    if (stream_ != nullptr) cudaStreamDestroy(stream_);
#endif
  }

  /// Runs a test with arrays on the host, and then asynchronously with arrays on the device; each way at the
  /// allocator's alignment, and at only that of a limb.
  void in_each_place(const std::function<void()>& test) {
    for (int place = 0; place < 4; ++place) {
      on_device = place % 2 == 1;
      skew_ = place / 2;
      SCOPED_TRACE(testing::Message{} << "on_device " << on_device << ", skew " << skew_);
      test();
    }
  }

  Array put(const Limbs& limbs, bool device) const {
    const std::size_t bytes = 4 * limbs.size();
#ifdef WITH_CUDA
    if (device && on_cuda()) {
      void* memory = nullptr;
      EXPECT_EQ(cudaMalloc(&memory, bytes + 4), cudaSuccess);
      std::uint32_t* data = static_cast<std::uint32_t*>(memory) + skew_;
      EXPECT_EQ(cudaMemcpyAsync(data, limbs.data(), bytes, cudaMemcpyHostToDevice, stream_), cudaSuccess);
      return {{std::shared_ptr<void>{memory, cudaFree}, data}, limbs.size()};
    }
#endif
    static_cast<void>(device);
    const auto memory = std::make_shared<Limbs>(limbs.size() + 1);
    if (bytes > 0) std::memcpy(memory->data() + skew_, limbs.data(), bytes);
    return {{memory, memory->data() + skew_}, limbs.size()};
  }

  Array put(const Limbs& limbs) const { return put(limbs, on_device); }
  Array room(std::size_t limbs) const { return put(Limbs(limbs, 0xdead)); }

  /// It waits only for the caller's stream.
  Limbs get(const Array& array) const {
    Limbs limbs(array.size);
#ifdef WITH_CUDA
    if (on_cuda()) {
      EXPECT_EQ(cudaMemcpyAsync(limbs.data(), array.data.get(), 4 * array.size, cudaMemcpyDefault, stream_),
                cudaSuccess);
      EXPECT_EQ(cudaStreamSynchronize(stream_), cudaSuccess);
      return limbs;
    }
#endif
    std::copy_n(array.data.get(), array.size, limbs.data());
    return limbs;
  }

  template <class S>
  static S scalar(const Field& field, const mpz_class& value) {
    S element{};
    std::memcpy(&element, field.encode({value}).data(), sizeof element);
    return element;
  }

  bool on_device = false;
  device_context::DeviceContext context{stream_, 0, nullptr};

 private:
  cudaStream_t stream_ = nullptr;
  int skew_ = 0;
};

}  // namespace verglas::test

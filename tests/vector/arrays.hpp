// Arrays with their types erased, in every kind of place, and a fixture for each path through the library.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <functional>
#include <string>

#include "support/backends.hpp"
#include "support/field_oracle.hpp"
#include "verglas/field/detail/instruction_set.hpp"
#include "verglas/runtime/buffer.hpp"

namespace verglas::test {

/// A View, or a Batch of `vectors`, whose elements have `width` bytes.
struct Array {
  std::byte* data = nullptr;
  std::size_t size = 0;
  std::size_t width = 1;
  std::size_t stride = 1;
  Location location{};
  std::size_t vectors = 1;
  Layout layout = Layout::rows;

  Array slice(std::size_t first, std::size_t count, std::size_t step = 1) const {
    return {data + first * stride * width, count, width, stride * step, location};
  }

  Array batch(std::size_t count, Layout order) const {
    return {data, size, width, stride, location, count, order};
  }

  template <class T>
  View<T> view() const {
    return {reinterpret_cast<T*>(data), size, location, stride};
  }

  template <class T>
  Batch<T> as_batch() const {
    return {view<T>(), vectors, layout};
  }

  /// The first element of an array on the host.
  template <class T>
  const T& element() const {
    return *view<const T>().data();
  }
};

/// One element into a device's array, the runs of 4- and 8-byte elements are not aligned.
enum class Place { device, device_shifted, device_strided, host, host_strided };

inline constexpr std::array<Place, 4> array_places = {Place::device, Place::device_shifted,
                                                      Place::device_strided, Place::host_strided};

/// Owns an array, with bytes around and between its elements that nothing may write.
class Placed {
 public:
  Placed(const Context& ctx, const Stored& contents, std::size_t width, Place place = Place::device);
  /// With unreduced words, where the field has them.
  Placed(const Context& ctx, const FieldOracle& field, const Elements& elements, Place place = Place::device);
  /// Room for an output.
  Placed(const Context& ctx, const FieldOracle& field, std::size_t size, Place place = Place::device);

  operator const Array&() const { return array_; }
  const Array* operator->() const { return &array_; }

  /// Fails the test if the other bytes have changed.
  Stored contents() const;
  bool unchanged() const { return contents() == original_; }
  /// Compares bytes, and so refuses unreduced words.
  testing::AssertionResult holds(const Stored& expected) const;

 private:
  Context ctx_;
  Stored original_;
  Stored host_;
  Buffer<std::byte> device_;
  std::size_t offset_;
  Array array_;
};

/// An argument that is passed by value.
Placed single(const FieldOracle& field, const Element& element);

Elements table(std::size_t count, const std::function<Element(std::size_t)>& make);
std::size_t mirrored(std::size_t index, std::size_t length);

/// Runs operation(input, output) from each place to another, and in place if `may_alias`.
void expect_everywhere(const Context& ctx, const FieldOracle& field, const Elements& input,
                       const Elements& expected,
                       const std::function<void(const Array&, const Array&)>& operation,
                       bool may_alias = true);

/// Beside the two back ends: a CPU that cuts up work as a card does, and the narrower SIMD lanes.
class OnPath : public OnBackend {
 protected:
  void SetUp() override;
  void TearDown() override { detail::active_instruction_set = usual_; }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the back end's, or one in its place.
  const Context& ctx() const { return ctx_; }

  /// Calls check(operations) for each field that the path concerns, until one fails.
  template <class List, class Check>
  static void for_each_field(const List& list, const Check& check) {
    for (const auto& operations : list) {
      if (caps_lanes() && operations->prime.element_bytes() > 8) continue;
      SCOPED_TRACE(operations->field.name());
      check(*operations);
      if (HasFailure()) return;
    }
  }

 private:
  static bool caps_lanes() { return GetParam() == "portable" || GetParam() == "avx2"; }

  Context ctx_{"cpu"};
  detail::InstructionSet usual_ = detail::active_instruction_set;
};

}  // namespace verglas::test

/// For a suite whose results do not come from SIMD lanes, and for one whose results may.
#define VERGLAS_ON_EACH_SHAPE(Suite) VERGLAS_ON_BACKENDS(Suite, "cpu", "cuda", "simulated_card")
#define VERGLAS_ON_EACH_PATH(Suite) \
  VERGLAS_ON_BACKENDS(Suite, "cpu", "cuda", "simulated_card", "portable", "avx2")

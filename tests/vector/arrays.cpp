#include "vector/arrays.hpp"

#include <algorithm>
#include <limits>
#include <memory>

#include "runtime/queue.hpp"

namespace verglas::test {
namespace {

constexpr std::byte guard{0xa5};
constexpr std::size_t guard_elements = 4;

}  // namespace

Placed::Placed(const Context& ctx, const Stored& contents, std::size_t width, Place place)
    : ctx_{ctx}, original_{contents}, offset_{(place == Place::device ? guard_elements : 1) * width} {
  const std::size_t size = contents.size() / width;
  const std::size_t stride = place == Place::device_strided || place == Place::host_strided ? 2 : 1;
  host_.assign(offset_ + (size * stride + guard_elements) * width, guard);
  for (std::size_t i = 0; i < size; ++i) {
    std::copy_n(&contents[i * width], width, &host_[offset_ + i * stride * width]);
  }
  array_ = {host_.data() + offset_, size, width, stride};
  if (place == Place::host || place == Place::host_strided) return;
  device_ = upload(ctx, host_);
  array_.data = device_.data() + offset_;
  array_.location = device_.view().location();
}

Placed::Placed(const Context& ctx, const FieldOracle& field, const Elements& elements, Place place)
    : Placed{ctx, field.encode(elements, StoredWords::unreduced), field.element_bytes(), place} {}

Placed::Placed(const Context& ctx, const FieldOracle& field, std::size_t size, Place place)
    : Placed{ctx, Stored(size * field.element_bytes(), guard), field.element_bytes(), place} {}

Stored Placed::contents() const {
  Stored all = device_.empty() ? host_ : download(ctx_, device_);
  Stored elements(original_.size());
  for (std::size_t i = 0; i < array_.size; ++i) {
    std::byte* element = &all[offset_ + i * array_.stride * array_.width];
    std::copy_n(element, array_.width, &elements[i * array_.width]);
    std::fill_n(element, array_.width, guard);
  }
  EXPECT_TRUE(all == Stored(all.size(), guard)) << "memory outside the array was written";
  return elements;
}

testing::AssertionResult Placed::holds(const Stored& expected) const {
  const Stored actual = contents();
  if (actual == expected) return testing::AssertionSuccess();
  const auto first = static_cast<std::size_t>(std::ranges::mismatch(actual, expected).in1 - actual.begin());
  return testing::AssertionFailure() << "element " << first / array_.width << " of " << array_.size
                                     << " is the first that is wrong";
}

Placed single(const FieldOracle& field, const Element& element) {
  static const Context host{"cpu"};
  return {host, field, Elements{element}, Place::host};
}

Elements table(std::size_t count, const std::function<Element(std::size_t)>& make) {
  Elements elements(count);
  for (std::size_t i = 0; i < count; ++i) elements[i] = make(i);
  return elements;
}

std::size_t mirrored(std::size_t index, std::size_t length) {
  std::size_t reversed = 0;
  for (; length > 1; length /= 2, index /= 2) reversed = 2 * reversed + index % 2;
  return reversed;
}

void expect_everywhere(const Context& ctx, const FieldOracle& field, const Elements& input,
                       const Elements& expected,
                       const std::function<void(const Array&, const Array&)>& operation, bool may_alias) {
  const Stored given = field.encode(input, StoredWords::unreduced);
  const Stored wanted = field.encode(expected);
  for (std::size_t i = 0; i < array_places.size(); ++i) {
    const Placed from{ctx, given, field.element_bytes(), array_places[i]};
    const Placed to{ctx, field, expected.size(), array_places[i == 0 ? 0 : i % 3 + 1]};
    operation(from, to);
    ASSERT_TRUE(to.holds(wanted)) << "from place " << i;
    ASSERT_TRUE(from.unchanged()) << "in place " << i;
    if (!may_alias) continue;
    operation(from, from);
    ASSERT_TRUE(from.holds(wanted)) << "within place " << i;
  }
}

void OnPath::SetUp() {
  OnBackend::SetUp();
  ctx_ = OnBackend::ctx();
  if (GetParam() == "simulated_card") {
    const auto budget = std::make_shared<detail::Budget>(std::numeric_limits<std::size_t>::max());
    ctx_ = detail::make_cpu_queue({.device = {Backend::cpu},
                                   .max_threads = ctx_.max_threads(),
                                   .budget = budget,
                                   .simulated_card_threads = 40})
               ->context();
  } else if (caps_lanes()) {
    const auto wanted = detail::instruction_set_cap(GetParam().c_str()).value_or(usual_);
    const bool as_cpu = wanted == usual_;
    if (wanted > usual_ || as_cpu) GTEST_SKIP() << "the cpu case has no wider lanes than " << GetParam();
    detail::active_instruction_set = wanted;
  }
}

}  // namespace verglas::test

#include "msm/array.hpp"

namespace verglas::test {

Array Array::placed(const Context& ctx, Memory memory) const {
  const std::size_t words = size() * width_;
  Array target = memory == Memory::host     ? of(Words(words), width_)
                 : memory == Memory::pinned ? of(PinnedBuffer<std::uint64_t>{ctx, words}, width_)
                                            : of(Buffer<std::uint64_t>{ctx, words}, width_);
  copy_to(ctx, target);
  return target;
}

void Array::copy_to(const Context& ctx, const Array& target) const {
  detail::copy_bytes(ctx, bytes(), target.bytes());
}

Words Array::read(const Context& ctx) const {
  const Array copy = placed(ctx, Memory::host);
  return {copy.starts_.data(), copy.starts_.data() + size() * width_};
}

detail::Bytes Array::bytes() const {
  detail::Bytes items{starts_};
  items.width = 8 * width_;
  items.pitch = items.width * stride();
  return items;
}

}  // namespace verglas::test

#include "files/container.hpp"

#include "fuzz.hpp"

void parse(std::span<const std::byte> input) {
  const bool key = !input.empty() && input[0] == std::byte{'z'};
  const verglas::detail::Container file{input, key ? "zkey" : "wtns", 2, "input"};
  for (std::uint32_t id = 0; id < 16; ++id) {
    if (!file.has(id)) continue;
    verglas::detail::ByteCursor section = file.section(id, "anything");
    const std::span<const std::byte> bytes = section.take_last(section.remaining());
    promise(bytes.data() > input.data() && bytes.data() + bytes.size() <= input.data() + input.size());
  }
}

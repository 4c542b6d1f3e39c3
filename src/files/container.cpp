#include "files/container.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "verglas/base/error.hpp"

namespace verglas::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t max_sections = 256;

/// Says which file it is, if it is one that is easily given by mistake.
void require_format(std::span<const std::byte> bytes, std::string_view format, const std::string& name) {
  require(!bytes.empty(), name, ": it is empty, and so not a .", format, " file");
  const std::string_view letters{reinterpret_cast<const char*>(bytes.data()),
                                 std::min(bytes.size(), format.size())};
  if (format.starts_with(letters)) return;
  for (const std::string_view other : std::array{"zkey", "wtns", "ptau", "r1cs"}) {
    require(letters != other, name, ": it is a .", other, " file, not a .", format, " file");
  }
  fail(ErrorCode::invalid_argument, name, ": it is not a .", format, " file, which starts with '", format,
       "'");
}

}  // namespace

ByteCursor::ByteCursor(std::span<const std::byte> bytes, std::string name)
    : rest_{bytes}, name_{std::move(name)} {}

std::span<const std::byte> ByteCursor::take(std::uint64_t count, std::size_t width) {
  if (width != 0 && count > rest_.size() / width) {
    const std::string items = width == 1 ? "" : " items of " + std::to_string(width);
    fail(ErrorCode::invalid_argument, name_, ": it is truncated: ", count, items, " bytes are due where ",
         rest_.size(), " bytes are left");
  }
  const std::span<const std::byte> taken = rest_.first(count * width);
  rest_ = rest_.subspan(taken.size());
  return taken;
}

std::span<const std::byte> ByteCursor::take_last(std::uint64_t count, std::size_t width) {
  const std::span<const std::byte> taken = take(count, width);
  require_end();
  return taken;
}

void ByteCursor::require_end() const {
  require(rest_.empty(), name_, ": it is inconsistent: ", rest_.size(), " bytes are left over");
}

Container::Container(std::span<const std::byte> bytes, std::string_view format, std::uint32_t newest_version,
                     std::string name)
    : name_{std::move(name)} {
  require_format(bytes, format, name_);
  ByteCursor file{bytes, name_};
  file.take(format.size());
  const auto version = file.read<std::uint32_t>();
  require(version <= newest_version, name_, ": its version is ", version, ", and the newest known is ",
          newest_version);
  const auto count = file.read<std::uint32_t>();
  require(count <= max_sections, name_, ": it claims ", count, " sections, and the limit is ", max_sections);

  for (std::uint32_t i = 0; i < count; ++i) {
    const auto id = file.read<std::uint32_t>();
    const auto length = file.read<std::uint64_t>();
    require(length <= file.remaining(), name_, ": it is truncated: section ", id, " has ", file.remaining(),
            " of its ", length, " bytes");
    require(sections_.emplace(id, file.take(length)).second, name_, ": it has section ", id, " twice");
  }
}

ByteCursor Container::section(std::uint32_t id, std::string_view content) const {
  const std::string title = "section " + std::to_string(id) + " (" + std::string{content} + ")";
  const auto found = sections_.find(id);
  require(found != sections_.end(), name_, ": it lacks ", title);
  return {found->second, name_ + ": " + title};
}

}  // namespace verglas::detail

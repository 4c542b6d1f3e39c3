#include "ethereum/setup_text.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "verglas/field/text.hpp"

namespace verglas::detail {
namespace {

class Items {
 public:
  explicit Items(std::string_view text)
      : text_{text}, end_{text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0} {}

  bool at_end() const { return text_.find_first_not_of(separators, end_) == std::string_view::npos; }

  void take_count(std::size_t expected, const char* group) {
    if (next() != std::to_string(expected)) refuse("the number of points in ", group, " must be ", expected);
  }

  std::vector<std::uint8_t> take_points(std::size_t count, std::size_t each, const char* name) {
    std::vector<std::uint8_t> bytes(count * each);
    for (std::size_t i = 0; i < count; ++i) {
      require(!at_end(), "it is truncated: it has ", i, " of its ", count, ' ', name);
      std::string_view hex = next();
      if (hex.starts_with("0x") || hex.starts_with("0X")) hex.remove_prefix(2);
      bool valid = hex.size() == 2 * each;
      for (std::size_t k = 0; valid && k < each; ++k) {
        const char* digits = hex.data() + 2 * k;
        valid = std::from_chars(digits, digits + 2, bytes[i * each + k], 16).ptr == digits + 2;
      }
      if (!valid) refuse("each of the ", name, " must be ", 2 * each, " hex digits");
    }
    return bytes;
  }

  void require_end() {
    if (!next().empty()) refuse("nothing may follow the last point");
  }

 private:
  static constexpr std::string_view separators = " \t\r\n,;\"";
  static constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

  std::string_view next() {
    begin_ = std::min(text_.find_first_not_of(separators, end_), text_.size());
    end_ = std::min(text_.find_first_of(separators, begin_), text_.size());
    return text_.substr(begin_, end_ - begin_);
  }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... rule) const {
    const std::string_view before = text_.substr(0, begin_);
    const auto line = 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    fail(ErrorCode::invalid_argument, "line ", line, " has ", Quoted{text_.substr(begin_, end_ - begin_)},
         ", and ", rule...);
  }

  std::string_view text_;
  std::size_t begin_ = 0;
  std::size_t end_;
};

}  // namespace

SetupText::SetupText(std::string_view text) {
  require(text.substr(0, 16).find('\0') == std::string_view::npos,
          "it is binary or UTF-16, and must be UTF-8 text");
  require(!text.starts_with('{'), "it is JSON, and must be in the form of trusted_setup.txt");
  Items items{text};
  require(!items.at_end(), "it is empty");
  items.take_count(g1_count, "G1");
  items.take_count(g2_count, "G2");
  lagrange = items.take_points(g1_count, g1_bytes, "Lagrange points");
  g2_powers = items.take_points(g2_count, g2_bytes, "powers in G2");
  if (!items.at_end()) monomial = items.take_points(g1_count, g1_bytes, "powers in G1");
  items.require_end();
}

}  // namespace verglas::detail

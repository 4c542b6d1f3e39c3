#include "cli/table.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <system_error>

#include "verglas/runtime/for_each.hpp"

namespace verglas::cli {
namespace {

constexpr std::string_view separators = " \t,;";
/// With its space, so that a spreadsheet's #N/A is an error and not a line to skip.
constexpr std::string_view comment_mark = "# ";
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

std::string name_of(const std::string& path) { return path == "-" ? "standard input" : path; }

enum class Contents { text, any };

std::string read_whole(const std::string& path, Contents contents, std::size_t limit = SIZE_MAX) {
  const std::string name = name_of(path);
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> file{path == "-" ? stdin
                                                                     : std::fopen(path.c_str(), "rb")};
  std::string text;
  std::array<char, 1 << 16> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    const std::string_view part{block.data(), std::fread(block.data(), 1, block.size(), file.get())};
    if (contents == Contents::text && part.find('\0') != std::string_view::npos) {
      throw std::runtime_error{name + " is binary or UTF-16; save it as UTF-8 text"};
    }
    text += part;
    if (text.size() > limit)
      throw std::runtime_error{name + " has more than " + std::to_string(limit) + " bytes"};
  }
  if (!file || std::ferror(file.get()) != 0) throw std::system_error{errno, std::generic_category(), name};
  return text;
}

/// Removes the first line from `text`, and returns it without its ending.
std::string_view take_line(std::string_view& text) {
  const std::string_view line{text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; })};
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::vector<std::string_view> split(std::string_view row) {
  std::vector<std::string_view> cells;
  for (std::size_t begin = row.find_first_not_of(separators); begin != std::string_view::npos;) {
    const std::size_t end = row.find_first_of(separators, begin);
    const std::string_view cell = row.substr(begin, end - begin);
    const bool quoted = cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
    cells.push_back(quoted ? cell.substr(1, cell.size() - 2) : cell);
    begin = row.find_first_not_of(separators, end);
  }
  return cells;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  return read_whole(path, Contents::any, limit);
}

Table::Table(const std::string& path) : name_{name_of(path)}, text_{read_whole(path, Contents::text)} {
  std::string_view rest = text_;
  for (std::size_t line = 1; !rest.empty(); ++line) {
    std::string_view row = take_line(rest);
    if (row.starts_with(byte_order_mark)) row.remove_prefix(byte_order_mark.size());
    row = row.substr(0, row.find(comment_mark));
    if (row.find_first_not_of(separators) != std::string_view::npos) rows_.push_back({line, row});
  }
}

std::size_t Table::width() const { return rows_.empty() ? 0 : split(rows_[0].text).size(); }

void Table::read_rows(std::string_view columns, const std::function<void(std::size_t, Cells)>& read) const {
  if (const auto bad = try_rows(columns, read)) refuse(*bad);
}

std::optional<Table::BadRow> Table::try_rows(std::string_view columns,
                                             const std::function<void(std::size_t, Cells)>& read) const {
  return read_each(split(columns).size(), std::string{"'"}.append(columns) + "'", read);
}

void Table::read_even_rows(const std::function<void(std::size_t, Cells)>& read) const {
  const std::string expected = "as many values as the first row's " + std::to_string(width());
  if (const auto bad = read_each(width(), expected, read)) refuse(*bad);
}

std::optional<Table::BadRow> Table::read_each(std::size_t width, const std::string& expected,
                                              const std::function<void(std::size_t, Cells)>& read) const {
  std::atomic<std::size_t> first_bad = size();
  std::string cause;
  std::mutex mutex;
  for_each(Context{"cpu"}, size(), [&](std::size_t index) {
    if (index > first_bad) return;
    try {
      const std::vector<std::string_view> cells = split(rows_[index].text);
      if (cells.size() != width) {
        throw std::runtime_error{"expected " + expected + ", but found " + std::to_string(cells.size()) +
                                 (cells.size() == 1 ? " value" : " values")};
      }
      read(index, cells);
    } catch (const std::runtime_error& error) {
      const std::scoped_lock lock{mutex};
      if (index > first_bad) return;
      first_bad = index;
      cause = error.what();
    }
  });
  if (first_bad == size()) return std::nullopt;
  return BadRow{first_bad, cause};
}

void Table::refuse(const BadRow& row) const {
  throw std::runtime_error{name_ + ", line " + std::to_string(rows_[row.index].line) + ": " + row.cause};
}

}  // namespace verglas::cli

// The command's input files: lines of numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace verglas::cli {

/// All the bytes of a file, or for "-", of standard input. It stops and throws once they pass the limit.
std::string read_file(const std::string& path, std::size_t limit = SIZE_MAX);

/// The lines of a text file that hold cells. Lines end in LF, CRLF or CR, and "# " starts a comment. Cells
/// are separated by spaces, tabs, commas or semicolons, and may be in double quotes.
class Table {
 public:
  using Cells = std::span<const std::string_view>;

  /// `path` may be "-", for standard input.
  explicit Table(const std::string& path);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table() = default;

  const std::string& name() const { return name_; }
  std::size_t size() const { return rows_.size(); }
  /// The cells in the first row.
  std::size_t width() const;

  /// Calls read(index, cells) for every row, in parallel. `columns` names the cells that each must have, as
  /// in "scalar x y". Of the errors, it throws the earliest in the file, with its line number.
  void read_rows(std::string_view columns, const std::function<void(std::size_t, Cells)>& read) const;
  /// The same, for rows that must all be as wide as the first.
  void read_even_rows(const std::function<void(std::size_t, Cells)>& read) const;

  struct BadRow {
    std::size_t index;
    std::string cause;
  };

  /// read_rows in two halves, for a caller with checks of its own. Every row before a bad one has been read.
  std::optional<BadRow> try_rows(std::string_view columns,
                                 const std::function<void(std::size_t, Cells)>& read) const;
  [[noreturn]] void refuse(const BadRow& row) const;

 private:
  struct Row {
    std::size_t line;
    std::string_view text;
  };

  std::optional<BadRow> read_each(std::size_t width, const std::string& expected,
                                  const std::function<void(std::size_t, Cells)>& read) const;

  std::string name_;
  std::string text_;
  std::vector<Row> rows_;
};

}  // namespace verglas::cli

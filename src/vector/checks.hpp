// What the vector operations ask of their arguments' shapes, whatever the field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

void check_result_count(const char* caller, std::size_t vectors, std::size_t results);
void check_inner_product(std::size_t vectors, std::size_t length, std::size_t other_length);
void check_conversion(const char* caller, const Bytes& integers, const Bytes& elements);
void check_bit_reversal(std::size_t length, std::size_t vectors, std::size_t output_vectors);
void check_transposition(std::size_t size, std::size_t row_count);
void check_largest_index(std::uint64_t index, std::size_t size);
void check_sparse_rows(std::size_t column_count, std::span<const std::uint64_t> row_starts,
                       std::span<const std::uint64_t> columns, std::size_t value_count);
void check_sparse_product(std::size_t row_count, std::size_t column_count, std::size_t x_length,
                          std::size_t output_length);

}  // namespace verglas::detail

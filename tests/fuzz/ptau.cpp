#include "fuzz.hpp"
#include "kzg/ptau_file.hpp"

void parse(std::span<const std::byte> input) {
  const verglas::detail::PtauFile file{input, "input"};
  const std::size_t g1 = file.curve.g1_bytes;
  promise_part(input, file.g1_powers, file.power_count() * g1);
  promise_part(input, file.g2_powers, (file.power_count() + 1) / 2 * file.curve.g2_bytes);
  promise(file.g2_powers.size() >= 2 * file.curve.g2_bytes);
  for (std::size_t size = 1; size <= file.power_count(); size *= 2) {
    promise_part(input, file.lagrange(size), file.g1_bases.empty() ? 0 : size * g1);
  }
}

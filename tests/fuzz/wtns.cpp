#include "fuzz.hpp"
#include "groth16/files.hpp"

void parse(std::span<const std::byte> input) {
  const verglas::detail::WitnessFile witness{input, "input"};
  const std::size_t each = witness.curve.scalar_bytes;
  promise_part(input, witness.values, witness.values.size() / each * each);
}

#include <bit>

#include "fuzz.hpp"
#include "groth16/files.hpp"

void parse(std::span<const std::byte> input) {
  const verglas::detail::ZkeyFile key{input, "input"};
  const std::size_t g1 = key.curve.g1_bytes;
  const std::size_t g2 = key.curve.g2_bytes;
  promise(key.public_inputs < key.signals && std::has_single_bit(key.domain_size));
  for (const auto point : {key.alpha_g1, key.beta_g1, key.delta_g1}) promise_part(input, point, g1);
  for (const auto point : {key.beta_g2, key.gamma_g2, key.delta_g2}) promise_part(input, point, g2);
  promise_part(input, key.ic, (key.public_inputs + 1) * g1);
  promise_part(input, key.a, key.signals * g1);
  promise_part(input, key.b_g1, key.signals * g1);
  promise_part(input, key.b_g2, key.signals * g2);
  promise_part(input, key.c, (key.signals - key.public_inputs - 1) * g1);
  promise_part(input, key.h, key.domain_size * g1);
  for (std::size_t i = 0; i < key.entry_count(); ++i) {
    const auto entry = key.entry(i);
    promise(entry.matrix < 2 && entry.row < key.domain_size && entry.signal < key.signals);
    promise_part(input, key.value(i), key.curve.scalar_bytes);
  }
}

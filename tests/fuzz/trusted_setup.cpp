#include "ethereum/setup_text.hpp"
#include "fuzz.hpp"

void parse(std::span<const std::byte> input) {
  using verglas::detail::SetupText;
  const SetupText text{{reinterpret_cast<const char*>(input.data()), input.size()}};
  promise(text.lagrange.size() == SetupText::g1_count * SetupText::g1_bytes);
  promise(text.g2_powers.size() == SetupText::g2_count * SetupText::g2_bytes);
  promise(text.monomial.empty() || text.monomial.size() == text.lagrange.size());
}

#include "files/curves.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "verglas/build.hpp"

namespace verglas::detail {
namespace {

enum class Prime { base, scalar };

template <class F>
bool is_modulus(std::span<const std::byte> bytes) {
  const typename F::Integer modulus = F::modulus();
  return std::ranges::equal(bytes, std::as_bytes(std::span{modulus.word}));
}

FileCurve read_modulus(ByteCursor& cursor, [[maybe_unused]] Prime prime) {
  [[maybe_unused]] const std::span<const std::byte> bytes = cursor.take(cursor.read<std::uint32_t>());
  std::optional<FileCurve> found;
  std::string known;
  PairingCurves::for_each([&]<class C>() {
    using Fr = typename C::Fr;
    known += std::string{known.empty() ? "" : ", "} + C::name;
    if (prime == Prime::base ? is_modulus<typename C::G1::Field>(bytes) : is_modulus<Fr>(bytes)) {
      found = {C::name, sizeof(Fr), sizeof(Affine<typename C::G1>), sizeof(Affine<typename C::G2>),
               Fr::two_adicity};
    }
  });
  if (found) return *found;
  fail(ErrorCode::invalid_argument, cursor.name(),
       ": its modulus is of no curve with a pairing in this build, which has ",
       known.empty() ? "none" : known);
}

}  // namespace

void FileCurve::require_to_be(std::string_view expected, std::string_view file) const {
  require(expected == name, file, ": it is for ", name, ", not for ", expected);
}

FileCurve read_base_modulus(ByteCursor& cursor) { return read_modulus(cursor, Prime::base); }
FileCurve read_scalar_modulus(ByteCursor& cursor) { return read_modulus(cursor, Prime::scalar); }

}  // namespace verglas::detail

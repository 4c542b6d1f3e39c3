// KoalaBear, p = 2^31 - 2^24 + 1, as in Plonky3.
#pragma once

#include "verglas/field/detail/montgomery31.hpp"
#include "verglas/field/quartic_extension.hpp"
#include "verglas/field/word_field.hpp"

namespace verglas {

struct KoalaBearParams {
  using Engine = detail::Montgomery31<0x7f000001>;
  static constexpr const char* name = "koalabear";
  static constexpr int generator = 3;
};

/// Stored as x 2^32 mod p, in [0, p).
using KoalaBear = WordField<KoalaBearParams>;
using KoalaBearExt4 = QuarticExtension<KoalaBear, 3>;

}  // namespace verglas

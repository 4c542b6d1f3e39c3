// BabyBear, p = 2^31 - 2^27 + 1, as in Plonky3.
#pragma once

#include "verglas/field/detail/montgomery31.hpp"
#include "verglas/field/quartic_extension.hpp"
#include "verglas/field/word_field.hpp"

namespace verglas {

struct BabyBearParams {
  using Engine = detail::Montgomery31<0x78000001>;
  static constexpr const char* name = "babybear";
  static constexpr int generator = 31;
};

/// Stored as x 2^32 mod p, in [0, p).
using BabyBear = WordField<BabyBearParams>;
using BabyBearExt4 = QuarticExtension<BabyBear, 11>;

}  // namespace verglas

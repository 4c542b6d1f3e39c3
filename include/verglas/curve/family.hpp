// Curves with a pairing of embedding degree 12.
//
// A curve C, the parameter of pairings and of the protocols on them, declares
//
//     using Fr, G1, G2;
//     static constexpr const char* name;  // "bn254"
//     static constexpr CurveSeed seed;
//     static constexpr int twist[2];      // twist[0] + twist[1] u: neither a square nor a cube in Fq2
#pragma once

#include <cstdint>

namespace verglas {

enum class CurveFamily {
  barreto_naehrig,     ///< r = 36x^4 + 36x^3 + 18x^2 + 6x + 1.
  barreto_lynn_scott,  ///< r = x^4 - x^2 + 1.
};

/// The x at which a family's polynomials give the curve.
struct CurveSeed {
  CurveFamily family;
  std::uint64_t magnitude;
  int sign;
};

}  // namespace verglas

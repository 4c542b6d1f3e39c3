// BLS12-381's addition, multiplication, MSM and pairing, as in EIP-2537.

#include <map>

#include "conformance/precompile.hpp"
#include "verglas/curve/bls12_381.hpp"

namespace verglas::test {
namespace {

using G1 = Precompile<bls12_381::G1, 64>;
using G2 = Precompile<bls12_381::G2, 64>;

/// Our words for a cause, from those of the vectors.
std::string cause(const std::string& expected_error) {
  static const std::map<std::string, std::string> causes{
      {"invalid input length", "wrong length"},
      {"invalid field element top bytes", "does not fit in 384 bits"},
      {"invalid fp.Element encoding", "not below the modulus"},
      {"invalid point: not on curve", "not on the curve"},
      {"g1 point is not in the correct subgroup", "not in the subgroup"},
      {"g2 point is not in the correct subgroup", "not in the subgroup"}};
  return causes.at(expected_error);
}

class Eip2537 : public OnVectors {
 protected:
  template <class Operation, class Decode>
  void check(Operation operation, Decode decode, const std::vector<std::string>& files) const {
    for (const std::string& file : files) {
      for (const PrecompileCase& c : read_cases("eip2537/" + file + ".json")) {
        SCOPED_TRACE(file + ": " + c.name);
        if (c.expected_error.empty()) {
          EXPECT_EQ(operation(ctx(), c.input), decode(c.expected));
        } else {
          EXPECT_TRUE(refuses([&] { operation(ctx(), c.input); }, cause(c.expected_error)));
        }
      }
    }
  }
};
VERGLAS_ON_EACH_BACKEND(Eip2537);

TEST_P(Eip2537, Addition) {
  check(G1::add, G1::decode, {"eips/add_G1_bls", "eips/fail-add_G1_bls"});
  check(G2::add, G2::decode, {"eips/add_G2_bls", "eips/fail-add_G2_bls"});
}

TEST_P(Eip2537, Multiplication) {
  check(G1::multiply_and_sum, G1::decode, {"eips/mul_G1_bls", "eips/fail-mul_G1_bls"});
  check(G2::multiply_and_sum, G2::decode, {"eips/mul_G2_bls", "eips/fail-mul_G2_bls"});
}

TEST_P(Eip2537, Msm) {
  check(G1::multiply_and_sum, G1::decode, {"eips/msm_G1_bls", "eips/fail-msm_G1_bls", "geth/blsG1MultiExp"});
  check(G2::multiply_and_sum, G2::decode, {"eips/fail-msm_G2_bls", "geth/blsG2MultiExp"});
}

TEST_P(Eip2537, Pairing) {
  const auto holds = [](const Context& /*ctx*/, const Bytes& input) {
    detail::require(!input.empty(), "wrong length");
    return pairing_check<bls12_381::Curve, 64>(input, G2::decode);
  };
  check(holds, [](const Bytes& word) { return word.back() == 1; },
        {"eips/pairing_check_bls", "eips/fail-pairing_check_bls", "geth/blsPairing"});
}

}  // namespace
}  // namespace verglas::test

// Numbers as text and as bytes.

#include <sstream>
#include <string>

#include "field/fields.hpp"
#include "field/oracle.hpp"
#include "support/backends.hpp"
#include "verglas/field/bytes.hpp"

namespace verglas::test {
namespace {

using F = Secp256k1;
using Bytes = std::vector<std::uint8_t>;

TEST(Text, AgreesWithGmp) {
  for (const auto& [a, b, c, d] : hostile_operands(big(F::modulus()), 300)) {
    const F x{narrowed<4>(b)};
    ASSERT_EQ(to_decimal(x), b.get_str());
    ASSERT_EQ(to_hex(x), "0x" + b.get_str(16));
    for (const std::string& text :
         {b.get_str(), "0x" + b.get_str(16), "0X" + b.get_str(-16), std::string(100, '0') + b.get_str()}) {
      ASSERT_EQ(parse<F>(text), x) << text;
    }
    const Big wide = a * c * d + b;
    ASSERT_EQ(big(parse_reduced<F>(wide.get_str()).integer()), wide % big(F::modulus()));
    ASSERT_EQ(big(parse_reduced<Fermat>("0x" + wide.get_str(16)).integer()), wide % 65537);
  }
}

TEST(Text, RefusesWhatIsNotANumber) {
  for (const char* text :
       {"-1", "+1", "1.0", "1e3", "ff", "0xg", "1 ", " 1", "1_000", "0b1", "0x0x1", "0x@", "0x`"}) {
    EXPECT_TRUE(refuses([&] { parse<F>(text); }, "'" + std::string{text} + "' is not an unsigned decimal"));
  }
  EXPECT_TRUE(refuses([] { parse<F>(""); }, "'' has no digits"));
  EXPECT_TRUE(refuses([] { parse_reduced<F>("0x"); }, "'0x' has no digits"));
}

TEST(Text, RefusesWhatIsTooLarge) {
  EXPECT_EQ(parse_integer<1>("18446744073709551615").word[0], ~0ULL);
  EXPECT_TRUE(refuses([] { parse_integer<1>("18446744073709551616"); }, "does not fit in 64 bits"));
  EXPECT_TRUE(refuses([] { parse<Fermat>("65537"); }, "'65537' is not below the modulus"));
}

TEST(Text, MessagesEscapeAndShortenTheInput) {
  EXPECT_TRUE(refuses([] { parse<F>("1\x1b[2J\xff"); }, R"('1\x1b[2J\xff')"));
  EXPECT_TRUE(refuses([] { parse<F>(std::string(5000, 'z')); }, "'" + std::string(120, 'z') + "...'"));
}

TEST(Text, StreamsPrintHex) {
  std::ostringstream out;
  out << UInt<2>{0, 1} << ',' << F{} << ',' << QuadraticExtension<F, -1>{F{10}, F{255}};
  EXPECT_EQ(out.str(), "0x10000000000000000,0x0,0xa 0xff");
}

TEST(Bytes, AgreeWithGmpInBothOrders) {
  for (const auto& [a, b, c, d] : hostile_operands(big(F::modulus()), 300)) {
    const F x{narrowed<4>(b)};
    for (const std::endian order : {std::endian::little, std::endian::big}) {
      const auto bytes = to_bytes(x, order);
      Big read;
      mpz_import(read.get_mpz_t(), bytes.size(), order == std::endian::big ? 1 : -1, 1, 0, 0, bytes.data());
      ASSERT_EQ(read, b);
      ASSERT_EQ(from_bytes<F>(bytes, order), x);
    }
  }
}

TEST(Bytes, MayBeShortOrPadded) {
  EXPECT_EQ(from_bytes<F>({}, std::endian::big), F{});
  EXPECT_EQ(from_bytes<F>(Bytes{1, 2}, std::endian::big), F{0x102});
  EXPECT_EQ(from_bytes<Fermat>(Bytes{1, 2, 0, 0, 0, 0, 0, 0, 0, 0}, std::endian::little), Fermat{0x201});
}

TEST(Bytes, RefuseWhatIsTooLarge) {
  EXPECT_TRUE(
      refuses([] { integer_from_bytes<1>(Bytes(9, 1), std::endian::big); }, "does not fit in 64 bits"));
  EXPECT_TRUE(refuses([] { from_bytes<Fermat>(Bytes{1, 0, 1}, std::endian::big); }, "not below the modulus"));
}

}  // namespace
}  // namespace verglas::test

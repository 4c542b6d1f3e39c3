// Each algebraic function of the C interface passes its arguments on: its result is the C++ interface's.

#include <functional>

#include "capi/fixture.hpp"

namespace verglas::test {
namespace {

using Ext = BabyBearExt4;
using Algebra = CInterface;
VERGLAS_ON_EACH_BACKEND(Algebra);

/// `through_c` and `through_cpp` each fill `length` elements.
template <class T>
void expect_same(const char* type, std::size_t length,
                 const std::function<verglas_status(verglas_array)>& through_c,
                 const std::function<void(View<T>)>& through_cpp, int line = __builtin_LINE()) {
  SCOPED_TRACE(line);
  std::vector<T> found(length);
  std::vector<T> expected(length);
  EXPECT_OK(through_c(array(type, found)));
  through_cpp(expected);
  EXPECT_TRUE(found == expected);
}

verglas_array batch(verglas_array elements, std::size_t vectors, std::uint32_t layout) {
  elements.vectors = vectors;
  elements.layout = layout;
  return elements;
}

TEST_P(Algebra, Vectors) {
  const auto x = random_elements<Ext>(8, 1);
  const auto y = random_elements<Ext>(8, 2);
  const auto base = random_elements<BabyBear>(8, 3);
  const std::vector one_element{x[5]};
  const std::vector<std::uint64_t> indices{7, 0, 7};
  const verglas_array a = resident(array("babybear-ext4", x), sizeof(Ext));
  const verglas_array b = array("babybear-ext4", y);
  const verglas_array small = array("babybear", base);
  const verglas_array repeated = array("babybear-ext4", one_element, 1, VERGLAS_REPEATED);
  const verglas_array repeated_there =
      batch(resident(array("babybear-ext4", one_element), sizeof(Ext)), 1, VERGLAS_REPEATED);
  const std::uint8_t exponent[12] = {5, 1};
  using Out = verglas_array;
  using To = View<Ext>;
  const auto same = [](std::size_t length, const auto& in_c, const auto& in_cpp,
                       int line = __builtin_LINE()) {
    expect_same<Ext>("babybear-ext4", length, in_c, in_cpp, line);
  };
  same(8, [&](Out o) { return verglas_vec_add(c, a, b, o); }, [&](To o) { vec::add(ctx(), x, y, o); });
  same(
      8, [&](Out o) { return verglas_vec_subtract(c, small, a, o); },
      [&](To o) { vec::subtract(ctx(), base, x, o); });
  same(
      8, [&](Out o) { return verglas_vec_multiply(c, repeated, b, o); },
      [&](To o) { vec::multiply(ctx(), x[5], y, o); });
  same(
      8, [&](Out o) { return verglas_vec_divide(c, b, repeated_there, o); },
      [&](To o) { vec::divide(ctx(), y, x[5], o); });
  same(8, [&](Out o) { return verglas_vec_negate(c, a, o); }, [&](To o) { vec::negate(ctx(), x, o); });
  same(8, [&](Out o) { return verglas_vec_invert(c, a, o); }, [&](To o) { vec::invert(ctx(), x, o); });
  same(
      8, [&](Out o) { return verglas_vec_power(c, a, exponent, 12, o); },
      [&](To o) { vec::power(ctx(), x, 261, o); });
  same(
      5, [&](Out o) { return verglas_vec_powers(c, &x[1], &x[2], o); },
      [&](To o) { vec::powers(ctx(), x[1], o, x[2]); });
  same(
      2, [&](Out o) { return verglas_vec_sum(c, batch(a, 2, VERGLAS_COLUMNS), o); },
      [&](To o) { vec::sum(ctx(), columns(x, 2), o); });
  same(
      2, [&](Out o) { return verglas_vec_product(c, batch(a, 2, VERGLAS_ROWS), o); },
      [&](To o) { vec::product(ctx(), rows(x, 2), o); });
  same(
      1, [&](Out o) { return verglas_vec_inner_product(c, small, a, o); },
      [&](To o) { vec::inner_product(ctx(), base, x, o); });
  same(
      8, [&](Out o) { return verglas_vec_prefix_sum(c, a, 1, o); },
      [&](To o) { vec::prefix_sum(ctx(), x, o, vec::Prefix::exclusive); });
  same(
      8, [&](Out o) { return verglas_vec_prefix_product(c, a, 0, o); },
      [&](To o) { vec::prefix_product(ctx(), x, o); });
  same(
      8, [&](Out o) { return verglas_vec_bit_reverse(c, a, o); },
      [&](To o) { vec::bit_reverse(ctx(), x, o); });
  same(
      8, [&](Out o) { return verglas_vec_transpose(c, a, 2, o); },
      [&](To o) { vec::transpose(ctx(), x, 2, o); });
  same(
      3, [&](Out o) { return verglas_vec_gather(c, a, array("u64", indices), o); },
      [&](To o) { vec::gather(ctx(), x, indices, o); });
  same(8, [&](Out o) { return verglas_fill_random(c, 1, o); }, [&](To o) { copy(ctx(), x, o); });

  const std::vector<std::uint64_t> starts{0, 1, 3};
  const std::vector values{y[0], y[1], y[2]};
  const auto matrix = opened([&](verglas_handle* out) {
    return verglas_sparse_matrix_create(c, 8, array("u64", starts), array("u64", indices),
                                        array("babybear-ext4", values), out);
  });
  same(
      2, [&](Out o) { return verglas_sparse_matrix_multiply(c, matrix, a, o); },
      [&](To o) { copy(ctx(), std::vector{y[0] * x[7], y[1] * x[0] + y[2] * x[7]}, o); });

  verglas_array plain = a;
  plain.type = type_named("babybear-ext4/plain");
  EXPECT_OK(verglas_convert(c, a, plain));
  EXPECT_EQ((fetched<std::array<std::uint32_t, 4>>(plain)[7][2]), x[7].c2.integer().word[0]);
  EXPECT_OK(verglas_convert(c, plain, a));
  EXPECT_TRUE(fetched<Ext>(a) == x);
}

TEST_P(Algebra, Transforms) {
  Fr root{};
  EXPECT_OK(verglas_root_of_unity(type_named("bn254"), 16, VERGLAS_ROOT_HALO2, &root));
  const Domain<Fr> typed{ctx(), 16, RootPreset::halo2};
  EXPECT_EQ(root, typed.root());
  const auto domain = opened(
      [&](verglas_handle* out) { return verglas_domain_create(c, type_named("bn254"), 16, &root, out); });
  const auto x = random_elements<Fr>(8, 1);
  const verglas_array a = array("bn254", x);
  const Fr coset{9};
  const verglas_ntt_options inverse{sizeof inverse, VERGLAS_FROM_BIT_REVERSED, 1};
  const verglas_lde_options extension{sizeof extension, 1, 1, 1};
  using Out = verglas_array;
  using To = View<Fr>;
  expect_same<Fr>(
      "bn254", 8, [&](Out o) { return verglas_ntt(c, domain, a, o, nullptr, nullptr); },
      [&](To o) { ntt(ctx(), typed, x, o); });
  expect_same<Fr>(
      "bn254", 8, [&](Out o) { return verglas_ntt(c, domain, a, o, &coset, &inverse); },
      [&](To o) { inverse_ntt(ctx(), typed, x, o, {Order::from_bit_reversed, coset}); });
  expect_same<Fr>(
      "bn254", 16, [&](Out o) { return verglas_lde(c, domain, a, o, nullptr, nullptr); },
      [&](To o) { lde(ctx(), typed, x, o); });
  expect_same<Fr>(
      "bn254", 16, [&](Out o) { return verglas_lde(c, domain, a, o, &coset, &extension); },
      [&](To o) { lde(ctx(), typed, x, o, {Order::from_bit_reversed, coset, Form::evaluations}); });
  expect_same<Fr>(
      "bn254", 16, [&](Out o) { return verglas_convolve(c, domain, a, a, o); },
      [&](To o) { convolve(ctx(), typed, x, x, o); });

  std::vector<Jacobian<G1>> points(8);
  EXPECT_OK(verglas_fill_random(c, 4, array("bn254-g1/jacobian", points)));
  expect_same<Affine<G1>>(
      "bn254-g1", 8,
      [&](Out o) {
        return verglas_ecntt(c, domain, array("bn254-g1/jacobian", points), o, &coset, &inverse);
      },
      [&](View<Affine<G1>> o) { inverse_ecntt(ctx(), typed, points, o, {Order::from_bit_reversed, coset}); });
  const std::vector<Ext> other(8);
  EXPECT_TRUE(fails(
      verglas_ntt(c, domain, array("babybear-ext4", other), array("babybear-ext4", other), nullptr, nullptr),
      "the type of the domain is bn254, not babybear"));
}

TEST_P(Algebra, SumsAndPoints) {
  using Point = Affine<G1>;
  std::vector<Point> p(8);
  points::random(ctx(), 1, p);
  const auto s = random_elements<Fr>(8, 2);
  const std::vector<Fr::Integer> small(8, Fr::Integer{0x1234});
  const verglas_array points = array("bn254-g1", p);
  const verglas_array scalars = array("bn254", s);
  const auto bases =
      opened([&](verglas_handle* out) { return verglas_bases_create(c, points, nullptr, out); });
  const auto table = opened([&](verglas_handle* out) {
    const verglas_fixed_base_options few{sizeof few, 0, 0, 8};
    return verglas_fixed_base_create(c, points.type, p.data(), &few, out);
  });
  std::uint64_t bytes = 0;
  EXPECT_OK(verglas_bases_memory(bases, &bytes));
  EXPECT_GE(bytes, 8 * sizeof(Point));
  verglas_array last_four = points;
  last_four.owner = bases;
  last_four.offset = 4 * sizeof(Point);
  last_four.length = 4;
  const verglas_msm_options eight_bits{sizeof eight_bits, 8};
  using Out = verglas_array;
  using To = View<Point>;
  const auto same = [](std::size_t length, const auto& in_c, const auto& in_cpp,
                       int line = __builtin_LINE()) {
    expect_same<Point>("bn254-g1", length, in_c, in_cpp, line);
  };
  same(
      1, [&](Out o) { return verglas_msm(c, scalars, points, o, nullptr); },
      [&](To o) { msm(ctx(), s, p, o); });
  same(
      1, [&](Out o) { return verglas_msm(c, array("bn254/plain", small), points, o, &eight_bits); },
      [&](To o) { msm(ctx(), small, p, o, {8}); });
  same(
      2, [&](Out o) { return verglas_msm(c, batch(scalars, 2, VERGLAS_ROWS), last_four, o, nullptr); },
      [&](To o) { msm(ctx(), rows(s, 2), view(p).slice(4, 4), o); });
  same(
      8, [&](Out o) { return verglas_points_multiply(c, scalars, points, o); },
      [&](To o) { points::multiply(ctx(), s, p, o); });
  same(
      8, [&](Out o) { return verglas_fixed_base_multiply(c, scalars, table, o); },
      [&](To o) { points::multiply(ctx(), s, std::vector(8, p[0]), o); });
  last_four.length = 5;
  EXPECT_TRUE(fails(verglas_msm(c, scalars, last_four, points, nullptr), "do not lie within 8"));

  const std::vector<Xyzz<G1>> xyzz(8);
  const std::vector<points::Plain<Point>> plain(8);
  EXPECT_OK(verglas_convert(c, points, array("bn254-g1/xyzz", xyzz)));
  EXPECT_EQ(normalize(xyzz), p);
  EXPECT_OK(verglas_convert(c, points, array("bn254-g1/plain", plain)));
  EXPECT_EQ(plain[3].integers[1], p[3].y.integer());
  EXPECT_TRUE(fails(verglas_convert(c, array("bn254-g1/plain", plain), array("bn254-g1/xyzz", xyzz)),
                    "no conversion"));

  EXPECT_OK(verglas_points_compressed_size(points.type, VERGLAS_POINTS_GNARK, &bytes));
  const std::vector<std::uint8_t> encoded(8 * bytes);
  EXPECT_OK(verglas_points_compress(c, points, VERGLAS_POINTS_GNARK, array("u8", encoded)));
  EXPECT_EQ(points::decompress<G1>(std::span{encoded}.first(bytes), points::Encoding::gnark), p[0]);
  same(
      8,
      [&](Out o) {
        return verglas_points_decompress(c, array("u8", encoded), VERGLAS_POINTS_GNARK,
                                         VERGLAS_CHECK_SUBGROUP, o);
      },
      [&](To o) { copy(ctx(), p, o); });

  p[5].y += bn254::Fq::one();
  std::uint32_t flaw = 0;
  std::uint64_t index = 0;
  const std::vector<std::uint8_t> flaws(8);
  EXPECT_OK(verglas_points_first_flaw(c, points, VERGLAS_CHECK_CURVE, &flaw, &index));
  EXPECT_OK(verglas_points_check(c, points, VERGLAS_CHECK_SUBGROUP, array("u8", flaws)));
  EXPECT_TRUE(flaw == VERGLAS_FLAW_OFF_CURVE && index == 5 && flaws[5] == flaw &&
              flaws[4] == VERGLAS_FLAW_NONE);
}

TEST_P(Algebra, Polynomials) {
  using F = BabyBear;
  using P = Polynomial<F>;
  using Made = verglas_handle*;
  const Domain<F> typed{ctx(), 32};
  const auto domain =
      opened([&](Made out) { return verglas_domain_create(c, type_named("babybear"), 32, nullptr, out); });
  const auto x = random_elements<F>(11, 1);
  const auto y = random_elements<F>(4, 2);
  const F z{5};
  const P f = P::from_coefficients(ctx(), x);
  const P g = P::from_evaluations(ctx(), typed, y, {true, z});
  const auto a =
      opened([&](Made out) { return verglas_polynomial_from_coefficients(c, 0, array("babybear", x), out); });
  const auto b = opened([&](Made out) {
    return verglas_polynomial_from_evaluations(c, domain, array("babybear", y), &z, 1, out);
  });
  const auto same = [&](const std::function<verglas_status(Made)>& make, const P& expected,
                        int line = __builtin_LINE()) {
    SCOPED_TRACE(line);
    verglas_array elements{};
    EXPECT_OK(verglas_polynomial_elements(opened(make), &elements));
    kept(elements.owner);
    EXPECT_EQ(fetched<F>(elements), download(ctx(), expected.elements()));
    EXPECT_TRUE(fails(verglas_fill_zero(c, elements), "read-only"));
  };
  verglas_polynomial other = 0;
  same([&](Made out) { return verglas_polynomial_to_coefficients(b, out); }, g.to_coefficients());
  same([&](Made out) { return verglas_polynomial_slice(a, 1, 5, 2, out); }, f.odd());
  same([&](Made out) { return verglas_polynomial_add(a, b, out); }, f + g);
  same([&](Made out) { return verglas_polynomial_subtract(a, b, out); }, f - g);
  same([&](Made out) { return verglas_polynomial_multiply(a, b, out); }, f * g);
  same([&](Made out) { return verglas_polynomial_add_element(b, &z, out); }, g + z);
  same([&](Made out) { return verglas_polynomial_multiply_element(a, &z, out); }, f * z);
  same([&](Made out) { return verglas_polynomial_divide(a, b, out, &other); }, f / g);
  kept(other);
  same([&](Made out) { return verglas_polynomial_divide_by_linear(a, &z, &other, out); },
       f.divide_by_linear(z).remainder);
  kept(other);
  same([&](Made out) { return verglas_polynomial_divide_by_vanishing(a, 4, &z, out, &other); },
       f.divide_by_vanishing(4, z).quotient);
  kept(other);

  std::int64_t degree = 0;
  auto info = sized<verglas_polynomial_info>();
  EXPECT_OK(verglas_polynomial_degree(a, &degree));
  EXPECT_OK(verglas_polynomial_describe(
      opened([&](Made out) { return verglas_polynomial_embed(b, type_named("babybear-ext4"), out); }),
      &info));
  EXPECT_TRUE(degree == 10 && info.type == type_named("babybear-ext4") && info.length == 4 &&
              info.as_evaluations == 1);
  const auto at = random_elements<Ext>(3, 3);
  expect_same<Ext>(
      "babybear-ext4", 3,
      [&](verglas_array o) { return verglas_polynomial_evaluate(a, array("babybear-ext4", at), o); },
      [&](View<Ext> o) { f.evaluate(at, o); });
  expect_same<F>(
      "babybear", 8, [&](verglas_array o) { return verglas_polynomial_evaluate_on(a, domain, &z, 1, o); },
      [&](View<F> o) { f.evaluate_on(typed, o, {true, z}); });
}

}  // namespace
}  // namespace verglas::test

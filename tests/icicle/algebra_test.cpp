// Vectors, transforms and points through icicle.hpp, against GMP.

#include <bit>
#include <cstddef>

#include "curve_oracle.h"
#include "fixture.hpp"

namespace verglas::test {
namespace {

using ntt::NTTDir;
using ntt::Ordering;

static_assert(sizeof(device_context::DeviceContext) == 24 && sizeof(msm::MSMConfig) == 56);
static_assert(sizeof(ntt::NTTConfig<babybear::scalar_t>) == 48 &&
              sizeof(ntt::NTTConfig<bn254::scalar_t>) == 80 &&
              sizeof(ntt::NTTConfig<bw6_761::scalar_t>) == 96);
static_assert(sizeof(bls12_381::g2_projective_t) == 288 && sizeof(bw6_761::g2_affine_t) == 192);

const Field bls12_381_q{
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab", 12};
const Field bw6_761_q{
    "122e824fb83ce0ad187c94004faff3eb926186a81d14688528275ef8087be41707ba638e584e91903cebaff25b42304"
    "8689c8ed12f9fd9071dcd3dc73ebff2e98a116c25667a8f8160cf8aeeaf0a437e6913e6870000082f49d00000000008b",
    24};
const Field stark252_p{"800000000000011000000000000000000000000000000000000000000000001", 8};
const Field m31_p{"7fffffff", 1};

std::size_t reversed(std::size_t index, std::size_t size) {
  std::size_t result = 0;
  for (; size > 1; size /= 2, index /= 2) result = 2 * result + index % 2;
  return result;
}

/// Modulo x^degree - 11.
Numbers products(const Numbers& a, const Numbers& b, std::size_t degree) {
  Numbers result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    const std::size_t first = i - i % degree;
    for (std::size_t j = 0; j < degree; ++j) {
      result[first + (i + j) % degree] += a[i] * b[first + j] * (i % degree + j < degree ? 1 : 11);
    }
  }
  return result;
}

/// A function whose pointers to elements take an Array.
template <class... Arguments>
using Function = std::function<cudaError_t(Arguments...)>;
using Convert = Function<Array, std::size_t, bool, device_context::DeviceContext&>;
using Generate = std::function<void(Array, int)>;

struct Vectors {
  using Combine = Function<Array, Array, int, vec_ops::VecOpsConfig&, Array>;
  Combine add, subtract, multiply;
  Function<Array, Array, int, vec_ops::VecOpsConfig&> accumulate;
  Function<Array, std::uint32_t, std::uint32_t, Array, device_context::DeviceContext&, bool, bool> transpose;
  Function<Array, std::uint64_t, vec_ops::BitReverseConfig&, Array> bit_reverse;
  Generate generate;
  Convert convert;
};

struct Group {
  Function<Array, Array, int, msm::MSMConfig&, Array> msm;
  Function<Array, int, msm::MSMConfig&, Array> precompute;
  std::function<bool(Array, Array)> equal;
  std::function<void(Array, Array)> to_affine;
  Generate generate_affine, generate_projective;
  Convert convert_affine, convert_projective;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VECTORS(X)                                                                            \
  Vectors {                                                                                   \
    X##_add_cuda, X##_sub_cuda, X##_mul_cuda, X##_accumulate_cuda, X##_transpose_matrix_cuda, \
        X##_bit_reverse_cuda, X##_generate_scalars, X##_scalar_convert_montgomery             \
  }
#define GROUP(X)                                                                                         \
  Group {                                                                                                \
    X##_msm_cuda, X##_precompute_msm_bases_cuda, X##_eq, X##_to_affine, X##_generate_affine_points,      \
        X##_generate_projective_points, X##_affine_convert_montgomery, X##_projective_convert_montgomery \
  }
#define TRANSFORMS(X) X##_get_root_of_unity, X##_initialize_domain, X##_release_domain
// NOLINTEND(bugprone-macro-parentheses)

class Algebra : public Icicle {
 protected:
  void check_conversion(const Convert& convert, const Field& field, const Limbs& standard,
                        std::size_t count) {
    const Array array = put(standard, true);
    EXPECT_OK(convert(array, count, true, context));
    EXPECT_EQ(get(array), field.montgomery(standard));
    EXPECT_OK(convert(array, count, false, context));
    EXPECT_EQ(get(array), standard);
  }

  void check_vectors(const Vectors& f, const Field& field, std::size_t degree = 1) {
    constexpr std::size_t n = 32;
    const std::size_t limbs = degree * field.limbs;
    const Array drawn = put(Limbs(n * limbs), false);
    f.generate(drawn, n);
    const Numbers x = field.decode(get(drawn));
    EXPECT_EQ(field.encode(x), get(drawn));
    EXPECT_NE(x[0], x.back());
    Numbers y = field.random(n * degree);
    y[0] = field.p - 1;
    y[1] = 0;
    Numbers sums;
    Numbers differences;
    Numbers transposed;
    Numbers permuted;
    for (std::size_t i = 0; i < x.size(); ++i) {
      sums.emplace_back(x[i] + y[i]);
      differences.emplace_back(x[i] - y[i]);
    }
    for (std::size_t i = 0; i < n; ++i) {
      append(transposed, part(x, (i % 4 * 8 + i / 4) * degree, degree));
      append(permuted, part(x, reversed(i, n) * degree, degree));
    }

    in_each_place([&] {
      const Array a = put(field.encode(x));
      const Array b = put(field.encode(y), !on_device);
      const Array out = room(n * limbs);
      vec_ops::VecOpsConfig config{context, on_device, !on_device, on_device, on_device};
      vec_ops::BitReverseConfig reversal{context, on_device, on_device, on_device};
      EXPECT_OK(f.add(a, b, n, config, out));
      EXPECT_EQ(get(out), field.encode(sums));
      EXPECT_OK(f.subtract(a, b, n, config, out));
      EXPECT_EQ(get(out), field.encode(differences));
      EXPECT_OK(f.transpose(a, 8, 4, out, context, on_device, on_device));
      EXPECT_EQ(get(out), field.encode(transposed));
      EXPECT_OK(f.bit_reverse(a, n, reversal, out));
      EXPECT_EQ(get(out), field.encode(permuted));
      EXPECT_OK(f.bit_reverse(out, n, reversal, out));
      EXPECT_OK(f.accumulate(out, b, n, config));
      EXPECT_EQ(get(out), field.encode(sums));
      EXPECT_OK(f.multiply(a, b, n, config, a));
      EXPECT_EQ(get(a), field.encode(products(x, y, degree)));
      EXPECT_OK(f.multiply(a, b, 0, config, out));
      check_conversion(f.convert, field, field.encode(y), n);
    });
  }

  /// The values of a batch of polynomials at coset root^k.
  static Numbers evaluations(const Field& field, const Numbers& x, std::size_t size, const mpz_class& root,
                             const mpz_class& coset) {
    Numbers values(x.size());
    for (std::size_t k = 0; k < x.size(); ++k) {
      const mpz_class point = coset * field.power(root, k % size);
      for (std::size_t i = size; i-- > 0;) values[k] = (values[k] * point + x[k - k % size + i]) % field.p;
    }
    return values;
  }

  /// `x` holds vectors of `size` elements, each as `degree` vectors of its coefficients.
  static Numbers laid_out(const Numbers& x, std::size_t size, std::size_t degree, bool columns,
                          bool bit_reversed) {
    const std::size_t batch = x.size() / size / degree;
    Numbers result(x.size());
    for (std::size_t k = 0; k < x.size(); ++k) {
      const std::size_t i = bit_reversed ? reversed(k % size, size) : k % size;
      const std::size_t vector = k / size / degree;
      result[(columns ? i * batch + vector : vector * size + i) * degree + k / size % degree] = x[k];
    }
    return result;
  }

  template <class S>
  void check_transforms(
      S (*root_of_unity)(std::uint32_t), cudaError_t (*initialize)(S*, device_context::DeviceContext&, bool),
      cudaError_t (*release)(device_context::DeviceContext&),
      std::type_identity_t<Function<Array, int, NTTDir, ntt::NTTConfig<S>&, Array>> transform,
      const Field& field, const mpz_class& largest_root, std::size_t degree = 1) {
    const std::size_t two_adicity = mpz_scan1(mpz_class{field.p - 1}.get_mpz_t(), 0);
    const mpz_class built_in = field.power(largest_root, mpz_class{1} << (two_adicity - 6));
    const S got = root_of_unity(33);
    EXPECT_EQ(field.decode({std::begin(got.limbs_storage.limbs), std::end(got.limbs_storage.limbs)})[0],
              built_in);

    // Transforms use the first root that they are given, whichever that is.
    S roots[] = {scalar<S>(field, field.power(built_in, 3)), got};
    for (S& root : roots) EXPECT_OK(initialize(&root, context, true));
    constexpr std::size_t size = 16;
    const mpz_class coset = field.random(1)[0];
    const Numbers x = field.random(3 * degree * size);
    const Numbers y = evaluations(field, x, size, field.power(built_in, 3 * 4), coset);
    const auto check = [&](NTTDir direction, Ordering ordering, bool columns, ntt::NttAlgorithm algorithm) {
      ntt::NTTConfig<S> config{
          context, scalar<S>(field, coset), 3, columns, ordering, on_device, on_device, on_device, algorithm};
      const bool by_columns = columns && algorithm != ntt::NttAlgorithm::Radix2;
      const bool forward = direction == NTTDir::kForward;
      const bool both = ordering == Ordering::kRR;
      const bool from_reversed = both || ordering == Ordering::kRN || ordering == Ordering::kMN;
      const bool to_reversed = both || ordering == Ordering::kNR || ordering == Ordering::kNM;
      const Array input =
          put(field.encode(laid_out(forward ? x : y, size, degree, by_columns, from_reversed)));
      const Array output = forward ? room(input.size) : input;
      EXPECT_OK(transform(input, size, direction, config, output));
      EXPECT_EQ(get(output), field.encode(laid_out(forward ? y : x, size, degree, by_columns, to_reversed)));
    };
    in_each_place([&] {
      for (int i = 0; i < 24; ++i) {
        check(static_cast<NTTDir>(i % 2), static_cast<Ordering>(i / 4), i / 2 % 2 == 1,
              ntt::NttAlgorithm::Auto);
      }
      check(NTTDir::kForward, Ordering::kNN, true, ntt::NttAlgorithm::Radix2);
    });
    EXPECT_OK(release(context));
  }

  struct Points {
    const Group& f;
    const Field& r;
    const Field& q;
    Curve curve;
    std::size_t coordinate = std::size_t{curve.limbs} * curve.degree;

    Limbs at(const Limbs& points, std::size_t i, std::size_t coordinates = 2) const {
      return part(points, i * coordinates * coordinate, coordinates * coordinate);
    }

    /// Scalar k goes with point k, and the points repeat.
    Limbs sum(const Numbers& scalars, std::size_t first, std::size_t count, const Limbs& points) const {
      Limbs total(2 * coordinate);
      for (std::size_t k = first; k < first + count; ++k) {
        oracle_accumulate(&curve, total.data(), r.encode({scalars[k]}).data(), r.limbs,
                          at(points, k % (points.size() / total.size())).data());
      }
      return total;
    }

    bool same(const Limbs& projective, const Limbs& affine) const {
      return oracle_same(&curve, projective.data(), affine.data()) != 0;
    }
  };

  Limbs drawn(const Generate& generate, int count, std::size_t limbs_each) const {
    const Array points = put(Limbs(static_cast<std::size_t>(count) * limbs_each), false);
    generate(points, count);
    return get(points);
  }

  void check_points(const Points& g) {
    const Limbs projective = drawn(g.f.generate_projective, 2, 3 * g.coordinate);
    const Limbs point = g.at(projective, 0, 3);
    Numbers scaled = g.q.decode(point);
    for (mpz_class& number : scaled) number *= 7;
    Limbs identity(point.size());
    const Limbs zeros = identity;
    identity[g.coordinate] = 1;
    const auto equal = [&](const Limbs& a, const Limbs& b) {
      return g.f.equal(put(a, false), put(b, false));
    };
    EXPECT_TRUE(equal(point, g.q.encode(scaled)));
    EXPECT_TRUE(equal(identity, identity));
    EXPECT_FALSE(equal(point, g.at(projective, 1, 3)));
    EXPECT_FALSE(equal(point, identity));
    EXPECT_FALSE(equal(zeros, zeros));
    for (const Limbs& each : {identity, g.q.encode(scaled)}) {
      const Array affine = put(Limbs(2 * g.coordinate, 1), false);
      g.f.to_affine(put(each, false), affine);
      EXPECT_TRUE(g.same(each, get(affine)));
      // It is in the group: (r - 1) P + P is infinity.
      EXPECT_EQ(g.sum({g.r.p - 1, 1}, 0, 2, get(affine)), Limbs(2 * g.coordinate));
    }
    in_each_place([&] {
      check_conversion(g.f.convert_projective, g.q, projective, 2);
      check_conversion(g.f.convert_affine, g.q, drawn(g.f.generate_affine, 3, 2 * g.coordinate), 3);
    });
  }

  /// Two sums of six terms, over so many distinct points.
  void check_sums(const Points& g, int points_size) {
    Limbs points = drawn(g.f.generate_affine, points_size == 0 ? 6 : points_size, 2 * g.coordinate);
    std::fill_n(points.begin(), 2 * g.coordinate, 0);
    Numbers scalars = g.r.random(12);
    scalars[1] = g.r.p - 1;
    const Limbs sums[] = {g.sum(scalars, 0, 6, points), g.sum(scalars, 6, 6, points)};
    bool montgomery = false;
    in_each_place([&] {
      montgomery = montgomery != on_device;
      msm::MSMConfig config{context,   points_size, 1,         0,           0,         10,    2,
                            on_device, montgomery,  on_device, !montgomery, on_device, false, on_device};
      const Limbs bases = montgomery ? points : g.q.montgomery(points);
      const Array placed = put(bases);
      const Array factors = put(montgomery ? g.r.montgomery(g.r.encode(scalars)) : g.r.encode(scalars));
      const Array out = room(6 * g.coordinate);
      EXPECT_OK(g.f.msm(factors, placed, 6, config, out));
      for (std::size_t i = 0; i < 2; ++i) EXPECT_TRUE(g.same(g.at(get(out), i, 3), sums[i]));
      EXPECT_EQ(get(placed), bases);
      EXPECT_OK(g.f.msm(factors, placed, 0, config, out));
      EXPECT_TRUE(g.same(g.at(get(out), 1, 3), Limbs(2 * g.coordinate)));
    });
  }

  void check_table(const Points& g, int c, unsigned shift) {
    const Limbs points = drawn(g.f.generate_affine, 2, 2 * g.coordinate);
    Limbs expected;
    for (unsigned i = 0; i < 6; ++i)
      append(expected, g.sum({mpz_class{1} << i / 2 * shift}, 0, 1, g.at(points, i % 2)));
    const Numbers scalars{1000, 1023};
    in_each_place([&] {
      msm::MSMConfig config = msm::default_msm_config(context);
      config.points_size = 2;
      config.precompute_factor = 3;
      config.c = c;
      config.bitsize = 10;
      config.are_points_on_device = on_device;
      const Array table = put(Limbs(expected.size()), true);
      EXPECT_OK(g.f.precompute(put(points), 1025, config, table));
      EXPECT_EQ(get(table), expected);
      config.are_points_on_device = true;
      const Array out = put(Limbs(3 * g.coordinate), false);
      EXPECT_OK(g.f.msm(put(g.r.encode(scalars), false), table, 2, config, out));
      EXPECT_TRUE(g.same(get(out), g.sum(scalars, 0, 2, points)));
    });
  }

  void check_group(const Group& f, const Field& r, const Field& q, int non_residue, unsigned shift) {
    const Points g{f, r, q, {q.hex, q.limbs, non_residue == 0 ? 1U : 2U, non_residue}};
    check_points(g);
    check_sums(g, 0);
    check_table(g, 0, shift);
  }
};

mpz_class largest_root(const Field& field, int base) {
  const mpz_class order = field.p - 1;
  return field.power(base, order >> mpz_scan1(order.get_mpz_t(), 0));
}

TEST_P(Algebra, Vectors) {
  check_vectors(VECTORS(bls12_377), bls12_377_r);
  check_vectors(VECTORS(bls12_381), bls12_381_r);
  check_vectors(VECTORS(bn254), bn254_r);
  check_vectors(VECTORS(bw6_761), bls12_377_q);
  check_vectors(VECTORS(grumpkin), bn254_q);
  check_vectors(VECTORS(stark252), stark252_p);
  check_vectors(VECTORS(babybear), babybear_p);
  check_vectors(VECTORS(babybear_extension), babybear_p, 4);
  check_vectors(VECTORS(m31), m31_p);
  check_vectors(VECTORS(m31_extension), m31_p, 4);
}

TEST_P(Algebra, Transforms) {
  check_transforms(TRANSFORMS(bls12_377), bls12_377_ntt_cuda, bls12_377_r, largest_root(bls12_377_r, 22));
  check_transforms(TRANSFORMS(bls12_381), bls12_381_ntt_cuda, bls12_381_r, largest_root(bls12_381_r, 5));
  check_transforms(TRANSFORMS(bn254), bn254_ntt_cuda, bn254_r, largest_root(bn254_r, 5));
  check_transforms(TRANSFORMS(bw6_761), bw6_761_ntt_cuda, bls12_377_q, largest_root(bls12_377_q, 15));
  check_transforms(TRANSFORMS(stark252), stark252_ntt_cuda, stark252_p, largest_root(stark252_p, 3));
  check_transforms(TRANSFORMS(babybear), babybear_ntt_cuda, babybear_p, 137);
  check_transforms(TRANSFORMS(babybear), babybear_extension_ntt_cuda, babybear_p, 137, 4);
}

// A table's default window for 1025 points is 7, so its shift is 7 ceil(ceil(bits / 7) / 3).
TEST_P(Algebra, Groups) {
  check_group(GROUP(bls12_377), bls12_377_r, bls12_377_q, 0, 91);
  check_group(GROUP(bls12_377_g2), bls12_377_r, bls12_377_q, -5, 91);
  check_group(GROUP(bls12_381), bls12_381_r, bls12_381_q, 0, 91);
  check_group(GROUP(bls12_381_g2), bls12_381_r, bls12_381_q, -1, 91);
  check_group(GROUP(bn254), bn254_r, bn254_q, 0, 91);
  check_group(GROUP(bn254_g2), bn254_r, bn254_q, -1, 91);
  check_group(GROUP(bw6_761), bls12_377_q, bw6_761_q, 0, 126);
  check_group(GROUP(bw6_761_g2), bls12_377_q, bw6_761_q, 0, 126);
  check_group(GROUP(grumpkin), bn254_q, bn254_r, 0, 91);
}

TEST_P(Algebra, PointsRepeatAcrossABatch) {
  const Group f = GROUP(bls12_377);
  const Points g{f, bls12_377_r, bls12_377_q, {bls12_377_q.hex, 12, 1, 0}};
  for (const int points_size : {2, 4, 6, 12}) check_sums(g, points_size);
  check_table(g, 11, 88);
}

TEST_P(Algebra, TransformsOfPoints) {
  const Group f = GROUP(bls12_377);
  const Field& r = bls12_377_r;
  const Points g{f, r, bls12_377_q, {bls12_377_q.hex, 12, 1, 0}};
  const Limbs projective = drawn(f.generate_projective, 8, 36);
  Limbs affine;
  for (std::size_t i = 0; i < 8; ++i) {
    const Array one = put(Limbs(24), false);
    f.to_affine(put(g.at(projective, i, 3), false), one);
    append(affine, get(one));
  }
  Limbs values;
  const mpz_class root = r.power(22, (r.p - 1) / 4);
  for (std::size_t k = 0; k < 8; ++k) {
    Numbers powers;
    for (int i = 0; i < 8; ++i) powers.push_back(r.power(9 * r.power(root, reversed(k % 4, 4)), i % 4));
    append(values, g.sum(powers, k / 4 * 4, 4, affine));
  }

  bls12_377::scalar_t domain_root = bls12_377_get_root_of_unity(16);
  EXPECT_OK(bls12_377_initialize_domain(&domain_root, context, false));
  in_each_place([&] {
    ntt::NTTConfig<bls12_377::scalar_t> config{
        context,   bls12_377::scalar_t::from(9), 2, true, Ordering::kNR, on_device, on_device,
        on_device, ntt::NttAlgorithm::Auto};
    const Array out = room(projective.size());
    EXPECT_OK(bls12_377_ecntt_cuda(put(projective), 4, NTTDir::kForward, config, out));
    for (std::size_t i = 0; i < 8; ++i) EXPECT_TRUE(g.same(g.at(get(out), i, 3), g.at(values, i)));
    config.ordering = Ordering::kRN;
    EXPECT_OK(bls12_377_ecntt_cuda(out, 4, NTTDir::kInverse, config, out));
    for (std::size_t i = 0; i < 8; ++i) EXPECT_TRUE(g.same(g.at(get(out), i, 3), g.at(affine, i)));
  });
  EXPECT_OK(bls12_377_release_domain(context));
}

TEST_P(Algebra, BadArgumentsAreErrorsAndWriteNothing) {
  using S = bls12_377::scalar_t;
  constexpr cudaError_t invalid = cudaErrorInvalidValue;
  const Array in = put(Limbs(1024));
  const Array out = room(1024);
  vec_ops::VecOpsConfig vectors = vec_ops::DefaultVecOpsConfig();
  vec_ops::BitReverseConfig reversal = vec_ops::DefaultBitReverseConfig();
  EXPECT_REFUSED(bls12_377_add_cuda(in, in, -1, vectors, out), invalid, "n is negative");
  EXPECT_REFUSED(bls12_377_mul_cuda(in, nullptr, 1, vectors, out), invalid, "b is null");
  EXPECT_REFUSED(bls12_377_bit_reverse_cuda(in, 3, reversal, out), invalid, "power of two");
  EXPECT_REFUSED(bls12_377_bit_reverse_cuda(in, ~0ULL, reversal, out), invalid, "beyond the limit");

  msm::MSMConfig sums = msm::default_msm_config();
  EXPECT_REFUSED(bls12_377_precompute_msm_bases_cuda(in, 4, sums, out), invalid, "points_size");
  sums.points_size = 3;
  EXPECT_REFUSED(bls12_377_msm_cuda(in, in, 4, sums, out), invalid, "does not divide");
  sums.batch_size = 0;
  EXPECT_REFUSED(bls12_377_msm_cuda(in, in, 3, sums, out), invalid, "batch_size");

  ntt::NTTConfig<S> config = ntt::default_ntt_config<S>(context);
  const auto transform = [&](int size) {
    return bls12_377_ntt_cuda(in, size, NTTDir::kForward, config, out);
  };
  EXPECT_REFUSED(transform(4), invalid, "initialize_domain");
  S root = S::from(2);
  EXPECT_REFUSED(bls12_377_initialize_domain(&root, context, false), invalid, "power of two");
  root = bls12_377_get_root_of_unity(4);
  EXPECT_OK(bls12_377_initialize_domain(&root, context, false));
  EXPECT_REFUSED(transform(8), invalid, "domain");
  EXPECT_REFUSED(transform(3), invalid, "power of two");
  config.ctx.device_id = 1;
  EXPECT_REFUSED(transform(4), invalid, "no domain for device_id 1");
  config.ctx.device_id = 32;
  EXPECT_REFUSED(transform(4), invalid, "below 32");
  EXPECT_OK(bls12_377_release_domain(context));
  EXPECT_EQ(babybear_get_root_of_unity(1U << 28).limbs_storage.limbs[0], 0U);

  vectors.is_a_on_device = true;
  if (on_cuda()) {
    EXPECT_REFUSED(bls12_377_add_cuda(in, in, 1, vectors, out), invalid, "device memory");
  }
  setenv("VERGLAS_ICICLE_DEVICE", "tpu", 1);
  EXPECT_REFUSED(bls12_377_add_cuda(in, in, 1, vectors, out), invalid, "cpu or cuda");
  unsetenv("VERGLAS_ICICLE_DEVICE");
  if (!why_no_cuda().empty()) {
    EXPECT_REFUSED(bls12_377_add_cuda(in, in, 1, vectors, out), cudaErrorNoDevice, why_no_cuda());
  }
  EXPECT_EQ(get(out), get(room(1024)));
}

VERGLAS_ON_EACH_BACKEND(Algebra);

}  // namespace
}  // namespace verglas::test

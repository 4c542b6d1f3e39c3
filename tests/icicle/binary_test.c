/* Calls BLS12-377's functions as ICICLE's Go and Rust wrappers do: by declaring their binary forms, with no
 * header of ours. It uses the default stream, on the device that VERGLAS_ICICLE_DEVICE names. */

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "curve_oracle.h"

typedef struct {
  uint32_t limbs[8];
} Scalar;
typedef struct {
  void** stream;
  size_t device_id;
  void* mempool;
} Context;
typedef struct {
  Context ctx;
  int points_size, precompute_factor, c, bitsize, large_bucket_factor, batch_size;
  bool scalars_on_device, scalars_montgomery, points_on_device, points_montgomery, results_on_device,
      big_triangle, is_async;
} MsmConfig;
typedef struct {
  Context ctx;
  Scalar coset_gen;
  int batch_size;
  bool columns_batch;
  int ordering;
  bool inputs_on_device, outputs_on_device, is_async;
  int algorithm;
} NttConfig;
/* VecOpsConfig, BitReverseConfig and SpongeConfig. */
typedef struct {
  Context ctx;
  bool flags[4];
} Config;
typedef struct {
  Context ctx;
  unsigned arity, keep_rows, digest_elements;
  bool inputs_on_device, outputs_on_device, is_async;
} TreeConfig;
typedef struct {
  Scalar* values;
  size_t width, height;
} Matrix;

_Static_assert(offsetof(MsmConfig, is_async) == 54 && offsetof(NttConfig, algorithm) == 72 &&
                   offsetof(TreeConfig, is_async) == 38,
               "ICICLE's layouts");

typedef int Combine(Scalar*, Scalar*, int, Config*, Scalar*);
typedef int Convert(void*, size_t, bool, Context*);
typedef void Generate(void*, int);
typedef int Transform(const void*, int, int, NttConfig*, void*);
typedef int Msm(const Scalar*, const void*, int, MsmConfig*, void*);
typedef int PrecomputeBases(void*, int, int, int, bool, Context*, void*);
typedef int PrecomputePoints(void*, int, MsmConfig*, void*);
typedef bool Equal(void*, void*);
typedef void ToAffine(void*, void*);

Combine bls12_377_add_cuda, bls12_377_sub_cuda, bls12_377_mul_cuda;
Convert bls12_377_scalar_convert_montgomery, bls12_377_affine_convert_montgomery,
    bls12_377_projective_convert_montgomery, bls12_377_g2_affine_convert_montgomery,
    bls12_377_g2_projective_convert_montgomery;
Generate bls12_377_generate_scalars, bls12_377_generate_affine_points, bls12_377_generate_projective_points,
    bls12_377_g2_generate_affine_points, bls12_377_g2_generate_projective_points;
Transform bls12_377_ntt_cuda, bls12_377_ecntt_cuda;
Msm bls12_377_msm_cuda, bls12_377_g2_msm_cuda;
PrecomputeBases bls12_377_precompute_msm_bases_cuda, bls12_377_g2_precompute_msm_bases_cuda;
PrecomputePoints bls12_377_precompute_msm_points_cuda, bls12_377_g2_precompute_msm_points_cuda;
Equal bls12_377_eq, bls12_377_g2_eq;
ToAffine bls12_377_to_affine, bls12_377_g2_to_affine;
int bls12_377_accumulate_cuda(Scalar*, Scalar*, int, Config*);
int bls12_377_transpose_matrix_cuda(const Scalar*, uint32_t, uint32_t, Scalar*, Context*, bool, bool);
int bls12_377_bit_reverse_cuda(const Scalar*, uint64_t, Config*, Scalar*);
Scalar bls12_377_get_root_of_unity(uint32_t);
int bls12_377_initialize_domain(Scalar*, Context*, bool);
int bls12_377_release_domain(Context*);
int bls12_377_poseidon_create_cuda(void**, unsigned, unsigned, unsigned, unsigned, const Scalar*,
                                   const Scalar*, const Scalar*, const Scalar*, const Scalar*, Context*);
int bls12_377_poseidon_load_cuda(void**, unsigned, Context*);
int bls12_377_poseidon_hash_many_cuda(const void*, const Scalar*, Scalar*, unsigned, unsigned, unsigned,
                                      Config*);
int bls12_377_poseidon_delete_cuda(void*);
int bls12_377_build_merkle_tree(const Scalar*, Scalar*, unsigned, unsigned, const void*, const void*,
                                const TreeConfig*);
int bls12_377_mmcs_commit_cuda(const Matrix*, unsigned, Scalar*, const void*, const void*, const TreeConfig*);
const char* verglas_icicle_last_error(void);

int cudaMalloc(void**, size_t);                  /* NOLINT(readability-identifier-naming) */
int cudaMemcpy(void*, const void*, size_t, int); /* NOLINT(readability-identifier-naming) */

#define CHECK(condition)                                                           \
  do {                                                                             \
    if (!(condition)) {                                                            \
      fprintf(stderr, "line %d: %s fails; last error: %s\n", __LINE__, #condition, \
              verglas_icicle_last_error());                                        \
      exit(EXIT_FAILURE);                                                          \
    }                                                                              \
  } while (0)
#define SAME(a, b, bytes) CHECK(memcmp(a, b, bytes) == 0)

static const char r_digits[] = "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001";
static const char q_digits[] =
    "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001";
static mpz_t r, q, x, y;
static void* stream;
static Context ctx = {&stream, 0, NULL};

/* Room for a table of four points of G2. On the CPU, the host's memory serves as the device's. */
enum { most_limbs = 192 };
static uint32_t host_room[most_limbs];
static void* device = host_room;

static void copy(void* to, const void* from, size_t bytes) {
#ifdef WITH_CUDA
  enum { by_address = 4 };
  if (device != host_room) {
    CHECK(cudaMemcpy(to, from, bytes, by_address) == 0);
    return;
  }
#endif
  memcpy(to, from, bytes);
}

static void load(mpz_t to, const void* from, size_t limbs) { mpz_import(to, limbs, -1, 4, 0, 0, from); }

static Scalar from_x(void) {
  Scalar result = {{0}};
  mpz_mod(x, x, r);
  mpz_export(&result, NULL, -1, 4, 0, 0, x);
  return result;
}

static Scalar apply(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), Scalar a, Scalar b) {
  load(x, &a, 8);
  load(y, &b, 8);
  operation(x, x, y);
  return from_x();
}

static Scalar power(Scalar base, unsigned exponent) {
  load(x, &base, 8);
  mpz_pow_ui(x, x, exponent);
  return from_x();
}

static bool is(Scalar a, Scalar b) { return memcmp(&a, &b, sizeof a) == 0; }

/* Of one element, which is so many numbers below the modulus. */
static void check_conversion(Convert* convert, const uint32_t* standard, size_t numbers, size_t limbs,
                             mpz_t modulus) {
  uint32_t got[most_limbs];
  copy(device, standard, 4 * numbers * limbs);
  CHECK(convert(device, 1, true, &ctx) == 0);
  copy(got, device, 4 * numbers * limbs);
  for (size_t i = 0; i < numbers; ++i) {
    load(x, standard + i * limbs, limbs);
    mpz_mul_2exp(x, x, 32 * limbs);
    mpz_mod(x, x, modulus);
    load(y, got + i * limbs, limbs);
    CHECK(mpz_cmp(x, y) == 0);
  }
}

static void check_vectors(Scalar a[8], Scalar b[8]) {
  Config config = {ctx, {false}};
  Scalar out[8];
  CHECK(bls12_377_add_cuda(a, b, 8, &config, out) == 0 && is(out[7], apply(mpz_add, a[7], b[7])));
  CHECK(bls12_377_mul_cuda(a, b, 8, &config, out) == 0 && is(out[7], apply(mpz_mul, a[7], b[7])));
  CHECK(bls12_377_sub_cuda(a, b, 8, &config, out) == 0 && is(out[7], apply(mpz_sub, a[7], b[7])));
  CHECK(bls12_377_accumulate_cuda(out, b, 8, &config) == 0);
  SAME(out, a, sizeof out);
  CHECK(bls12_377_transpose_matrix_cuda(a, 4, 2, out, &ctx, false, false) == 0 && is(out[1], a[4]) &&
        is(out[2], a[1]));
  CHECK(bls12_377_bit_reverse_cuda(a, 8, &config, out) == 0 && is(out[1], a[4]) && is(out[3], a[6]));
  check_conversion(bls12_377_scalar_convert_montgomery, a->limbs, 1, 8, r);

  CHECK(bls12_377_add_cuda(a, b, 8, NULL, out) == 1);
  config.ctx.stream = NULL;
  CHECK(bls12_377_add_cuda(a, b, 8, &config, out) == 0);
}

static void check_transforms(Scalar a[8], Scalar coset) {
  Scalar root = bls12_377_get_root_of_unity(4);
  mpz_fdiv_q_2exp(y, r, 2);
  mpz_set_ui(x, 22);
  mpz_powm(x, x, y, r);
  CHECK(is(root, from_x()));
  CHECK(bls12_377_initialize_domain(&root, &ctx, false) == 0);

  /* Two columns, into bit-reversed order: the second column's value at coset root is element 2 * 2 + 1. */
  NttConfig config = {ctx, coset, 2, true, 1, false, true, true, 0};
  Scalar out[8];
  CHECK(bls12_377_ntt_cuda(a, 4, 0, &config, device) == 0);
  copy(out, device, sizeof out);
  const Scalar point = apply(mpz_mul, coset, root);
  Scalar value = {{0}};
  for (int i = 7; i > 0; i -= 2) value = apply(mpz_add, apply(mpz_mul, value, point), a[i]);
  CHECK(is(out[5], value));

  const struct Curve curve = {q_digits, 12, 1, 0};
  uint32_t points[4][36];
  uint32_t values[4][36];
  uint32_t affine[24];
  uint32_t sum[24] = {0};
  bls12_377_generate_projective_points(points, 4);
  config = (NttConfig){ctx, coset, 1, false, 0, false, false, false, 0};
  CHECK(bls12_377_ecntt_cuda(points, 4, 0, &config, values) == 0);
  for (unsigned i = 0; i < 4; ++i) {
    const Scalar factor = power(point, i);
    bls12_377_to_affine(points[i], affine);
    oracle_accumulate(&curve, sum, &factor, 8, affine);
  }
  CHECK(oracle_same(&curve, values[1], sum));
  CHECK(bls12_377_release_domain(&ctx) == 0);
  CHECK(bls12_377_ntt_cuda(a, 4, 0, &config, out) == 1);
}

typedef struct {
  struct Curve curve;
  Generate *generate_affine, *generate_projective;
  Convert *convert_affine, *convert_projective;
  Msm* msm;
  PrecomputeBases* precompute_bases;
  PrecomputePoints* precompute_points;
  Equal* equal;
  ToAffine* to_affine;
} Group;

static void check_group(Group g, Scalar scalars[2]) {
  const size_t affine = 24 * g.curve.degree;
  uint32_t points[96];
  uint32_t other[72];
  uint32_t sum[48] = {0};
  uint32_t got[72];
  uint32_t table[most_limbs];
  g.generate_affine(points, 2);
  g.generate_projective(other, 1);
  check_conversion(g.convert_affine, points, 2 * g.curve.degree, 12, q);
  check_conversion(g.convert_projective, other, 3 * g.curve.degree, 12, q);
  for (size_t i = 0; i < 2; ++i) oracle_accumulate(&g.curve, sum, &scalars[i], 8, points + i * affine);

  /* With two blocks of 253 bits, a window of 16 shifts by 128, and one of 10 by 130. */
  MsmConfig config = {ctx, 2, 2, 10, 0, 10, 1, false, false, false, false, false, false, false};
  for (int seven = 0; seven < 2; ++seven) {
    config.points_on_device = false;
    CHECK((seven ? g.precompute_bases(points, 2, 2, 0, false, &ctx, device)
                 : g.precompute_points(points, 2, &config, device)) == 0);
    copy(table, device, 16 * affine);
    const Scalar shift = power((Scalar){{2}}, seven ? 128 : 130);
    uint32_t shifted[48] = {0};
    oracle_accumulate(&g.curve, shifted, &shift, 8, points + affine);
    SAME(table, points, 8 * affine);
    SAME(table + 3 * affine, shifted, 4 * affine);
    config.points_on_device = true;
    CHECK(g.msm(scalars, device, 2, &config, got) == 0 && oracle_same(&g.curve, got, sum));
  }
  CHECK(g.equal(got, got) && !g.equal(got, other));
  g.to_affine(other, points);
  CHECK(oracle_same(&g.curve, other, points));
}

static Scalar hash(const void* hasher, Scalar left, Scalar right) {
  Config config = {ctx, {false}};
  const Scalar pair[] = {left, right};
  Scalar digest;
  CHECK(bls12_377_poseidon_hash_many_cuda(hasher, pair, &digest, 1, 2, 1, &config) == 0);
  return digest;
}

static void check_hashes(Scalar a[8]) {
  /* Two full rounds of cubes, whose matrices turn the state by one place and then by none, and no constants.
   * So the digest is the ninth power of the tag, which is passed by address. */
  const Scalar zeros[6] = {{{0}}};
  const Scalar identity[9] = {[0] = {{1}}, [4] = {{1}}, [8] = {{1}}};
  const Scalar turn[9] = {[1] = {{1}}, [5] = {{1}}, [6] = {{1}}};
  void* hasher = NULL;
  CHECK(bls12_377_poseidon_create_cuda(&hasher, 2, 3, 0, 1, zeros, identity, turn, zeros, &a[0], &ctx) == 0);
  CHECK(is(hash(hasher, a[1], a[2]), power(a[0], 9)));
  CHECK(bls12_377_poseidon_delete_cuda(hasher) == 0);

  CHECK(bls12_377_poseidon_load_cuda(&hasher, 2, &ctx) == 0);
  mpz_set_str(x, "10a1766d6a847652779be1d0013fac86ec93c856dd8f8a5ce67a60033f09a9d9", 16);
  const Scalar known = from_x();
  CHECK(is(hash(hasher, zeros[0], identity[0]), known));

  const TreeConfig config = {ctx, 2, 0, 1, false, false, false};
  Scalar expected[3] = {hash(hasher, a[0], a[1]), hash(hasher, a[2], a[3])};
  expected[2] = hash(hasher, expected[0], expected[1]);
  Scalar digests[3];
  CHECK(bls12_377_build_merkle_tree(a, digests, 1, 2, hasher, hasher, &config) == 0);
  SAME(digests, expected, sizeof digests);
  const Matrix matrices[] = {{a + 4, 2, 1}, {a, 2, 2}};
  expected[2] = hash(hasher, expected[2], hash(hasher, a[4], a[5]));
  CHECK(bls12_377_mmcs_commit_cuda(matrices, 2, digests, hasher, hasher, &config) == 0);
  SAME(digests, expected, sizeof digests);
  CHECK(bls12_377_poseidon_delete_cuda(hasher) == 0);
}

static int environment_is(const char* name, const char* value) {
  return getenv(name) != NULL && strcmp(getenv(name), value) == 0;
}

int main(void) {
  enum { no_device = 100, skipped = 77 };
  if (bls12_377_scalar_convert_montgomery(NULL, 0, true, &ctx) == no_device) {
    puts(verglas_icicle_last_error());
    return environment_is("VERGLAS_REQUIRE_GPU", "1") ? EXIT_FAILURE : skipped;
  }
#ifdef WITH_CUDA
  if (!environment_is("VERGLAS_ICICLE_DEVICE", "cpu")) CHECK(cudaMalloc(&device, sizeof host_room) == 0);
#endif
  mpz_init_set_str(r, r_digits, 16);
  mpz_init_set_str(q, q_digits, 16);
  mpz_inits(x, y, NULL);

  Scalar a[16] = {{{0}}};
  bls12_377_generate_scalars(a, 16);
  CHECK(!is(a[0], a[15]) && is(a[15], power(a[15], 1)));
  check_vectors(a, a + 8);
  check_transforms(a, a[8]);
  check_group((Group){{q_digits, 12, 1, 0},
                      bls12_377_generate_affine_points,
                      bls12_377_generate_projective_points,
                      bls12_377_affine_convert_montgomery,
                      bls12_377_projective_convert_montgomery,
                      bls12_377_msm_cuda,
                      bls12_377_precompute_msm_bases_cuda,
                      bls12_377_precompute_msm_points_cuda,
                      bls12_377_eq,
                      bls12_377_to_affine},
              a);
  check_group((Group){{q_digits, 12, 2, -5},
                      bls12_377_g2_generate_affine_points,
                      bls12_377_g2_generate_projective_points,
                      bls12_377_g2_affine_convert_montgomery,
                      bls12_377_g2_projective_convert_montgomery,
                      bls12_377_g2_msm_cuda,
                      bls12_377_g2_precompute_msm_bases_cuda,
                      bls12_377_g2_precompute_msm_points_cuda,
                      bls12_377_g2_eq,
                      bls12_377_g2_to_affine},
              a);
  check_hashes(a);
  return EXIT_SUCCESS;
}

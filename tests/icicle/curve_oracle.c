#include "curve_oracle.h"

#include <gmp.h>
#include <string.h>

typedef mpz_t Element[2];

/* What the formulas work on. `sum` and `term` are affine points. */
typedef struct {
  const struct Curve* curve;
  mpz_t p, first, second;
  Element sum[2], term[2], slope, a, b;
} Work;

static void for_all(Work* w, void (*each)(mpz_ptr)) {
  mpz_t* elements[] = {w->sum[0], w->sum[1], w->term[0], w->term[1], w->slope, w->a, w->b};
  for (int i = 0; i < 14; ++i) each(elements[i / 2][i % 2]);
  each(w->p);
  each(w->first);
  each(w->second);
}

static void start(Work* w, const struct Curve* curve) {
  w->curve = curve;
  for_all(w, mpz_init);
  mpz_set_str(w->p, curve->modulus, 16);
}

static size_t offset_of(const Work* w, unsigned coordinate, unsigned part) {
  return (size_t)4 * w->curve->limbs * (coordinate * w->curve->degree + part);
}

static void load(const Work* w, Element to, const void* point, unsigned coordinate) {
  for (unsigned i = 0; i < w->curve->degree; ++i) {
    mpz_import(to[i], w->curve->limbs, -1, 4, 0, 0, (const char*)point + offset_of(w, coordinate, i));
  }
}

static int is_zero(Element a) { return mpz_sgn(a[0]) == 0 && mpz_sgn(a[1]) == 0; }
static int equal(Element a, Element b) { return mpz_cmp(a[0], b[0]) == 0 && mpz_cmp(a[1], b[1]) == 0; }

/* to = j a + k b */
static void combine(Work* w, Element to, long j, Element a, long k, Element b) {
  for (int i = 0; i < 2; ++i) {
    mpz_mul_si(w->first, a[i], j);
    mpz_mul_si(w->second, b[i], k);
    mpz_add(w->first, w->first, w->second);
    mpz_mod(to[i], w->first, w->p);
  }
}

static void multiply(Work* w, Element to, Element a, Element b) {
  mpz_mul(w->first, a[1], b[1]);
  mpz_mul_si(w->first, w->first, w->curve->non_residue);
  mpz_addmul(w->first, a[0], b[0]);
  mpz_mul(w->second, a[0], b[1]);
  mpz_addmul(w->second, a[1], b[0]);
  mpz_mod(to[0], w->first, w->p);
  mpz_mod(to[1], w->second, w->p);
}

/* The conjugate over the norm. */
static void invert(Work* w, Element a) {
  mpz_mul(w->first, a[1], a[1]);
  mpz_mul_si(w->first, w->first, -w->curve->non_residue);
  mpz_addmul(w->first, a[0], a[0]);
  mpz_invert(w->first, w->first, w->p);
  mpz_mul(a[0], a[0], w->first);
  mpz_neg(w->first, w->first);
  mpz_mul(a[1], a[1], w->first);
}

/* p += q, by chord and tangent. */
static void add(Work* w, Element p[2], Element q[2]) {
  if (is_zero(q[0]) && is_zero(q[1])) return;
  const int same_x = equal(p[0], q[0]);
  const int infinite = is_zero(p[0]) && is_zero(p[1]);
  if (infinite || (same_x && !equal(p[1], q[1]))) {
    for (int i = 0; i < 2; ++i) combine(w, p[i], 0, p[i], infinite, q[i]);
    return;
  }
  if (same_x) multiply(w, w->a, p[0], p[0]);
  combine(w, w->a, same_x ? 3 : 1, same_x ? w->a : q[1], same_x ? 0 : -1, p[1]);
  combine(w, w->b, 1, q[same_x], same_x ? 1 : -1, p[same_x]);
  invert(w, w->b);
  multiply(w, w->slope, w->a, w->b);

  multiply(w, w->a, w->slope, w->slope);
  combine(w, w->b, 1, p[0], 1, q[0]);
  combine(w, w->a, 1, w->a, -1, w->b);
  combine(w, w->b, 1, p[0], -1, w->a);
  multiply(w, w->b, w->b, w->slope);
  combine(w, p[1], 1, w->b, -1, p[1]);
  combine(w, p[0], 1, w->a, 0, w->a);
}

void oracle_accumulate(const struct Curve* curve, void* sum, const void* scalar, unsigned limbs,
                       const void* point) {
  Work w;
  start(&w, curve);
  for (unsigned i = 0; i < 2; ++i) {
    load(&w, w.sum[i], sum, i);
    load(&w, w.term[i], point, i);
  }
  for (unsigned bit = 0; bit < 32 * limbs; ++bit) {
    if (((const unsigned char*)scalar)[bit / 8] >> bit % 8 & 1) add(&w, w.sum, w.term);
    add(&w, w.term, w.term);
  }
  memset(sum, 0, offset_of(&w, 2, 0));
  for (unsigned i = 0; i < 2; ++i) {
    for (unsigned j = 0; j < curve->degree; ++j) {
      mpz_export((char*)sum + offset_of(&w, i, j), NULL, -1, 4, 0, 0, w.sum[i][j]);
    }
  }
  for_all(&w, mpz_clear);
}

int oracle_same(const struct Curve* curve, const void* projective, const void* affine) {
  Work w;
  start(&w, curve);
  load(&w, w.a, projective, 2);
  for (unsigned i = 0; i < 2; ++i) {
    load(&w, w.sum[i], projective, i);
    load(&w, w.term[i], affine, i);
  }
  int same = is_zero(w.a) == (is_zero(w.term[0]) && is_zero(w.term[1]));
  for (int i = 0; i < 2; ++i) {
    multiply(&w, w.b, w.term[i], w.a);
    same &= i == 1 && is_zero(w.a) ? !is_zero(w.sum[1]) : equal(w.b, w.sum[i]);
  }
  for_all(&w, mpz_clear);
  return same;
}

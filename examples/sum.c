/* A multi-scalar multiplication through the C interface: 2 G + 3 G on the curve named as the argument. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <verglas.h>

static void check(verglas_status status) {
  if (status == NULL) return;
  (void)fprintf(stderr, "%s\n", verglas_status_message(status));
  verglas_status_free(status);
  _Exit(1);
}

static verglas_type type_named(const char* curve, const char* suffix) {
  char name[64];
  verglas_type type = 0;
  (void)snprintf(name, sizeof name, "%s%s", curve, suffix);
  check(verglas_type_named(name, &type));
  return type;
}

int main(int argc, char** argv) {
  const char* curve = argc > 1 ? argv[1] : "bn254";
  const verglas_type point = type_named(curve, "-g1");
  const verglas_type integer = type_named(curve, "/plain");
  verglas_type_info points = {.size = sizeof points};
  verglas_type_info integers = {.size = sizeof integers};
  check(verglas_type_describe(point, &points));
  check(verglas_type_describe(integer, &integers));

  /* Room for the widest curve. */
  uint64_t scalars[12] = {2};
  uint64_t generators[48];
  uint64_t five[6] = {5};
  uint64_t sum[24];
  uint64_t product[24];
  scalars[integers.bytes / 8] = 3;
  memcpy(generators, points.generator, points.bytes);
  memcpy(generators + points.bytes / 8, points.generator, points.bytes);

  verglas_context ctx = 0;
  check(verglas_context_create(NULL, NULL, &ctx));
  check(verglas_msm(ctx, (verglas_array){.data = scalars, .length = 2, .type = integer},
                    (verglas_array){.data = generators, .length = 2, .type = point},
                    (verglas_array){.data = sum, .length = 1, .type = point}, NULL));
  check(verglas_points_multiply(ctx, (verglas_array){.data = five, .length = 1, .type = integer},
                                (verglas_array){.data = generators, .length = 1, .type = point},
                                (verglas_array){.data = product, .length = 1, .type = point}));
  check(verglas_close(ctx));

  const int equal = memcmp(sum, product, points.bytes) == 0;
  printf("2 G + 3 G %s 5 G on %s\n", equal ? "equals" : "differs from", curve);
  return !equal;
}

/* Commits to one of Ethereum's blobs, proves it and verifies the proof.
 * Usage: blob_proof trusted_setup.txt */

#include <stdio.h>
#include <stdlib.h>
#include <verglas.h>

static void check(verglas_status status) {
  if (status == NULL) return;
  (void)fprintf(stderr, "%s\n", verglas_status_message(status));
  verglas_status_free(status);
  _Exit(1);
}

static verglas_array bytes(void* data, uint64_t length) {
  verglas_array array = {.data = data, .length = length};
  check(verglas_type_named("u8", &array.type));
  return array;
}

int main(int argc, char** argv) {
  if (argc != 2) return (void)fputs("usage: blob_proof trusted_setup.txt\n", stderr), 2;
  static uint8_t data[VERGLAS_BYTES_PER_BLOB];
  uint8_t points[2][VERGLAS_BYTES_PER_POINT];
  const verglas_array blob = bytes(data, sizeof data);
  const verglas_array commitment = bytes(points[0], sizeof points[0]);
  const verglas_array proof = bytes(points[1], sizeof points[1]);
  /* Elements are big-endian, so one whose first byte is 0 is below the modulus. */
  for (size_t i = 0; i < sizeof data; ++i)
    data[i] = i % VERGLAS_BYTES_PER_ELEMENT == 0 ? 0 : (uint8_t)(i / 7);

  verglas_context ctx = 0;
  verglas_ethereum_setup setup = 0;
  const verglas_ethereum_options options = {.size = sizeof options, .skip_cell_proofs = 1};
  uint32_t valid = 0;
  check(verglas_context_create(NULL, NULL, &ctx));
  check(verglas_ethereum_setup_load(ctx, argv[1], &options, &setup));
  check(verglas_blob_to_kzg_commitment(ctx, setup, blob, commitment));
  check(verglas_compute_blob_kzg_proof(ctx, setup, blob, commitment, proof));
  check(verglas_verify_blob_kzg_proof_batch(ctx, setup, blob, commitment, proof, &valid));
  check(verglas_close(setup));
  check(verglas_close(ctx));
  puts(valid ? "right" : "WRONG");
  return valid ? 0 : 1;
}

/* What the whole C interface shares: statuses, handles, types and arrays.
 *
 * Each function does what its C++ namesake does, under the same contract. Any thread may call any function.
 *
 * A struct whose first member is `size` can grow. Zero it and set `size` to its sizeof. As options, zeros
 * mean the defaults, and so does a null pointer. A library that is older than the caller refuses options that
 * it does not know, unless they are zero.
 *
 * A `const void*` argument points to one element on the host, as stored, at any alignment. */
#ifndef VERGLAS_CAPI_CORE_H
#define VERGLAS_CAPI_CORE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** "major.minor.patch". */
const char* verglas_version(void);

/** Null for success. Anything else is a failure, which the caller frees. */
typedef struct verglas_failure* verglas_status;

enum {
  VERGLAS_OK = 0,
  VERGLAS_INVALID_ARGUMENT = 1,   /**< The call can never succeed with these arguments. */
  VERGLAS_OUT_OF_MEMORY = 2,      /**< The context stays usable. */
  VERGLAS_DEVICE_UNAVAILABLE = 3, /**< No driver, no such card, no code for it, or a build without CUDA. */
  VERGLAS_DEVICE_FAILURE = 4,     /**< The CUDA runtime reported a fault. */
  VERGLAS_SYSTEM_FAILURE = 5,     /**< The operating system refused something, such as a file or a thread. */
  VERGLAS_UNSATISFIED = 6         /**< No valid proof came of the witness. */
};

/** These three take null too. The message names the argument and the cause, and lasts as long as the status.
 */
int32_t verglas_status_code(verglas_status status);
const char* verglas_status_message(verglas_status status);
void verglas_status_free(verglas_status status);

/** Names an object. No handle is 0, and none is given out twice, so a closed one is always an error. */
typedef uint64_t verglas_handle;
typedef verglas_handle verglas_context;
typedef verglas_handle verglas_buffer;

/** Closes a handle of any kind, in any order, even while calls or streams use it. Closing 0 does nothing. */
verglas_status verglas_close(verglas_handle handle);

/** The type of an array's elements: a number from 1 to verglas_type_count(), which depends on the build. */
typedef uint32_t verglas_type;

enum {
  VERGLAS_KIND_BYTE = 0,     /**< "u8" */
  VERGLAS_KIND_INDEX = 1,    /**< "u64" */
  VERGLAS_KIND_FIELD = 2,    /**< "bn254", which is that curve's scalar field; "babybear"; "babybear-ext4" */
  VERGLAS_KIND_AFFINE = 3,   /**< "bn254-g1" */
  VERGLAS_KIND_JACOBIAN = 4, /**< "bn254-g1/jacobian" */
  VERGLAS_KIND_XYZZ = 5,     /**< "bn254-g1/xyzz" */
  VERGLAS_KIND_HOMOGENEOUS = 6 /**< "bn254-g1/homogeneous" */
};

/** Its pointers are to static memory. An element is `bytes / word_bytes` little-endian numbers. */
typedef struct verglas_type_info {
  uint32_t size;
  uint32_t kind;
  const char* name;
  uint32_t bytes;
  uint32_t alignment;
  uint32_t word_bytes;
  /** The numbers are stored times 2^(8 word_bytes), modulo the modulus. */
  uint32_t montgomery;
  /** The name ends in "/plain", and the numbers are integers of any value, never in Montgomery form. */
  uint32_t plain;
  uint32_t degree;      /**< Of a field, or of the field of a point's coordinates, over its prime field. */
  uint32_t two_adicity; /**< Of `scalar`. */
  verglas_type scalar;  /**< The prime field under a field, or the scalars of a point; else 0. */
  const void* modulus;  /**< One number: that of a field, or of a point's coordinates; else null. */
  /** As stored, the generator of a prime field's nonzero elements, or of an affine point's group; else null.
   */
  const void* generator;
} verglas_type_info;

uint32_t verglas_type_count(void);
/** Takes either letter case. It fails for a curve or a field that was left out of the build. */
verglas_status verglas_type_named(const char* name, verglas_type* type);
verglas_status verglas_type_describe(verglas_type type, verglas_type_info* info);

enum {
  VERGLAS_ROWS = 0,    /**< Each vector is contiguous, and they follow one another. */
  VERGLAS_COLUMNS = 1, /**< The vectors are the columns of a row-major matrix. */
  VERGLAS_REPEATED = 2 /**< As an operand: one element, which stands at every index. */
};

enum {
  VERGLAS_HOST = 0,
  VERGLAS_DEVICE = 1, /**< For a buffer, the context's own memory. For `data`, a card's. */
  VERGLAS_PINNED = 2  /**< For a buffer: host memory that a card copies at full speed, in stream order. */
};

/** Elements that lie at `data`, or in the buffer `owner`. It owns nothing, and zeros are the defaults. */
typedef struct verglas_array {
  void* data; /**< Ignored if there is an owner. Inputs are only read. */
  verglas_buffer owner;
  uint64_t offset;  /**< In bytes from `data`, or from the start of the owner. */
  uint64_t length;  /**< The elements of all its vectors together. */
  uint64_t stride;  /**< In elements; 0 for 1. */
  uint64_t vectors; /**< 0 for 1. Only the arguments that are called batches may have more. */
  verglas_type type;
  uint32_t layout;
  /** Where `data` lies. A card's memory must be aligned to 16 bytes, and outlive the work on it. */
  uint32_t memory;
  int32_t card;
} verglas_array;

#ifdef __cplusplus
}
#endif

#endif

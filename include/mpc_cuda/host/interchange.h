// MPFR's floating-point interchange format. Integers are little-endian.
//
//   precision    7 + p up to p = 248; else a byte count less one, then p - 249
//   exponent     47 + e up to |e| = 47; else 94 + a byte count, then |e| - 47 with its sign in the
//                top bit; 119, 120 and 121 for zero, infinity and NaN. 128 is added for a minus.
//   significand  the bytes of the lowest limb that are used, highest first, unless all are; then
//                the whole limbs
#ifndef MPC_CUDA_HOST_INTERCHANGE_H
#define MPC_CUDA_HOST_INTERCHANGE_H

#include "../api/mpfr_number.h"

enum {
  CU_FPIF_SHORT_PREC = 248,
  CU_FPIF_SHORT_EXP = 47,
  CU_FPIF_ZERO = 119,
  CU_FPIF_INF,
  CU_FPIF_NAN
};

CU_HOST bool cu_write_bytes(FILE *file, cu_u64 value, int count) {
  return fwrite(&value, 1, (size_t)count, file) == (size_t)count;
}

CU_HOST bool cu_read_bytes(FILE *file, cu_u64 *value, int count) {
  *value = 0;
  return count <= 8 && fread(value, 1, (size_t)count, file) == (size_t)count;
}

// Where in the significand the i-th stored byte lies.
CU_HOST unsigned char *cu_stored_byte(cu_mpfr_srcptr x, int i) {
  const int partial = (x->prec + 7) / 8 % 8;
  return (unsigned char *)cu_mpfr_significand(x) + (i < partial ? 7 - i : i + (-partial & 7));
}

// Returns 0, or -1 if the file cannot be written.
CU_HOST int cu_mpfr_fpif_export(FILE *file, cu_mpfr_srcptr a) {
  const cu_real x = cu_mpfr_view(a);
  const cu_u64 excess_prec = (cu_u64)cu_max(a->prec - CU_FPIF_SHORT_PREC - 1, 0);
  const int prec_bytes = a->prec > CU_FPIF_SHORT_PREC ? (cu_u64_bits(excess_prec | 1) + 7) / 8 : 0;
  const bool regular = cu_real_is_regular(x);
  const cu_u64 excess_exp = (cu_u64)cu_max64((cu_i64)cu_magnitude_of(x.exp) - CU_FPIF_SHORT_EXP, 0);
  const int exp_bytes = regular && excess_exp != 0 ? cu_u64_bits(excess_exp) / 8 + 1 : 0;
  const cu_i64 code = !regular         ? CU_FPIF_ZERO + cu_real_is_inf(x) + 2 * cu_real_is_nan(x)
                      : exp_bytes != 0 ? 2 * CU_FPIF_SHORT_EXP + exp_bytes
                                       : CU_FPIF_SHORT_EXP + x.exp;
  bool written =
      file && cu_write_bytes(file, (cu_u64)(prec_bytes != 0 ? prec_bytes - 1 : a->prec + 7), 1) &&
      cu_write_bytes(file, excess_prec, prec_bytes) &&
      cu_write_bytes(file, (cu_u64)code | (x.negative ? 128 : 0), 1) &&
      cu_write_bytes(file, excess_exp | (cu_u64)(x.exp < 0) << 8 * exp_bytes >> 1, exp_bytes);
  for (int i = 0; written && regular && i < (a->prec + 7) / 8; i++) {
    written = putc(*cu_stored_byte(a, i), file) != EOF;
  }
  return written ? 0 : -1;
}

CU_HOST bool cu_read_significand(cu_mpfr_ptr x, FILE *file) {
  *cu_mpfr_significand(x) = 0;
  for (int i = 0; i < (x->prec + 7) / 8; i++) {
    const int byte = getc(file);
    if (byte == EOF) {
      return false;
    }
    *cu_stored_byte(x, i) = (unsigned char)byte;
  }
  return cu_mpfr_regular_p(x) && cu_mpfr_min_prec(x) <= x->prec;
}

CU_HOST bool cu_read_interchange(cu_mpfr_ptr x, FILE *file) {
  cu_u64 code;
  cu_u64 excess = 0;
  if (!cu_read_bytes(file, &code, 1) ||
      (code < 8 && !cu_read_bytes(file, &excess, (int)code + 1)) ||
      excess >= CU_MPFR_PREC_MAX - CU_FPIF_SHORT_PREC) {
    return false;
  }
  cu_mpfr_set_prec(x, (long)(code < 8 ? excess + CU_FPIF_SHORT_PREC + 1 : code - 7));
  if (!cu_read_bytes(file, &code, 1)) {
    return false;
  }
  const bool negative = code >= 128;
  const int kind = (int)(code % 128);
  if (kind >= CU_FPIF_ZERO) {
    cu_mpfr_set_kind(x,
                     kind == CU_FPIF_ZERO  ? CU_KIND_ZERO
                     : kind == CU_FPIF_INF ? CU_KIND_INF
                                           : CU_KIND_NAN,
                     negative);
    return kind <= CU_FPIF_NAN;
  }
  const int exp_bytes = cu_max(kind - 2 * CU_FPIF_SHORT_EXP, 0);
  if (!cu_read_bytes(file, &excess, exp_bytes) || !cu_read_significand(x, file)) {
    return false;
  }
  cu_i64 exp = kind - CU_FPIF_SHORT_EXP;
  if (exp_bytes != 0) {
    const cu_u64 sign = 1ULL << (8 * exp_bytes - 1);
    exp = (cu_min64((cu_i64)(excess & (sign - 1)), 1 << 30) + CU_FPIF_SHORT_EXP) *
          (excess & sign ? -1 : 1);
  }
  x->head = negative;
  return cu_mpfr_set_exp(x, (long)exp) == 0;
}

// Sets the precision of r too. Returns 0, or -1 with r unchanged if the file holds no number that
// fits the limits and the exponent range.
CU_HOST int cu_mpfr_fpif_import(cu_mpfr_ptr r, FILE *file) {
  cu_mpfr_t x;
  cu_mpfr_init2(x, 1);
  const bool valid = file && cu_read_interchange(x, file);
  if (valid) {
    cu_mpfr_swap(r, x);
  }
  cu_mpfr_clear(x);
  return valid ? 0 : -1;
}

#endif

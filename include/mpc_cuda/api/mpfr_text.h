// MPFR's and MPC's strings, and printing from a kernel.
#ifndef MPC_CUDA_API_MPFR_TEXT_H
#define MPC_CUDA_API_MPFR_TEXT_H

#include "format.h"

CU_INLINE void cu_mpfr_free_str(char *text) { free(text); }
CU_INLINE void cu_mpc_free_str(char *text) { free(text); }

// The base's magnitude if it is one that MPFR writes, else 0.
CU_INLINE int cu_output_radix(int base) {
  return base < -36 || base > CU_BASE_MAX || (base > -2 && base < 2) ? 0 : base < 0 ? -base : base;
}

// Writes the sign and, for an infinity or a NaN, the rest; otherwise finds `count` digits, or
// enough if that is 0. Returns how many.
CU_OUTLINE cu_i64 cu_text_begin_digits(cu_text *text, cu_digits *d, cu_mpfr_srcptr a, int radix,
                                       size_t count, cu_mpfr_rnd_t rnd) {
  const cu_real x = cu_mpfr_view(a);
  cu_text_put(text, x.negative && !cu_real_is_nan(x) ? '-' : '\0');
  if (!cu_real_is_finite(x)) {
    cu_text_append(text, cu_real_is_nan(x) ? "@NaN@" : "@Inf@");
    cu_raise(cu_real_is_nan(x) ? CU_MPFR_FLAGS_NAN : 0);
    cu_mpz_init(d->holder);
    return 0;
  }
  if (count > CU_TEXT_BITS_MAX) {
    cu_fail_for_digits();
  }
  count = count != 0 ? count : cu_mpfr_get_str_ndigits(radix, a->prec);
  cu_digits_significant(d, x, radix, (cu_i64)count, cu_checked_rounding(rnd));
  cu_raise(d->ternary != 0 ? CU_MPFR_FLAGS_INEXACT : 0);
  return (cu_i64)count;
}

// Returns NULL for a base out of range.
CU_OUTLINE char *cu_mpfr_get_str(char *buffer, cu_mpfr_exp_t *exp, int base, size_t count,
                                 cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  if (cu_output_radix(base) == 0) {
    return NULL;
  }
  cu_text text = buffer ? cu_text_in(buffer, ~(size_t)0) : cu_text_growing();
  cu_digits d;
  const cu_i64 digits = cu_text_begin_digits(&text, &d, a, cu_output_radix(base), count, rnd);
  if (digits != 0) {
    cu_text_digits(&text, &d, 0, digits, base);
    *exp = d.count == 0 ? 0 : (cu_mpfr_exp_t)d.exp;
  }
  cu_digits_clear(&d);
  return cu_text_finish(&text);
}

// a as mpfr_out_str writes it or, if `for_mpc`, as mpc_get_str writes a part.
CU_OUTLINE void cu_text_scientific(cu_text *text, cu_mpfr_srcptr a, int base, size_t count,
                                   cu_mpfr_rnd_t rnd, bool for_mpc) {
  const int radix = cu_checked_base(base < -36 ? base : base < 0 ? -base : base, CU_BASE_MAX);
  if (cu_mpfr_zero_p(a)) {
    cu_text_append(text, cu_mpfr_signbit(a) ? "-0" : for_mpc ? "+0" : "0");
    return;
  }
  cu_digits d;
  const cu_i64 digits = cu_text_begin_digits(text, &d, a, radix, count, rnd);
  if (digits != 0) {
    cu_layout shown = {1, digits - 1, d.exp - 1, true, radix <= 10 ? 'e' : '@', '\0', 1, base};
    if (for_mpc) {
      const bool binary = base == 2 || base == 16;
      shown.mark = (char)(d.exp == 1 ? '\0' : binary ? 'p' : base == 10 ? 'e' : '@');
      shown.exponent *= base == 16 ? 4 : 1;
      shown.plus = '+';
    }
    cu_text_layout(text, &d, &shown);
  }
  cu_digits_clear(&d);
}

CU_INLINE void cu_text_complex(cu_text *text, cu_mpc_srcptr z, int base, size_t count,
                               cu_mpc_rnd_t rnd, bool for_mpc) {
  cu_text_put(text, '(');
  cu_text_scientific(text, z->re, base, count, CU_MPC_RND_RE(rnd), for_mpc);
  cu_text_put(text, ' ');
  cu_text_scientific(text, z->im, base, count, CU_MPC_RND_IM(rnd), for_mpc);
  cu_text_put(text, ')');
}

// Returns NULL for a base outside 2 to 36.
CU_OUTLINE char *cu_mpc_get_str(int base, size_t count, cu_mpc_srcptr z, cu_mpc_rnd_t rnd) {
  if (base < 2 || base > 36) {
    return NULL;
  }
  cu_text text = cu_text_growing();
  cu_text_complex(&text, z, base, count, rnd, true);
  return cu_text_finish(&text);
}

CU_INLINE const char *cu_mpfr_print_rnd_mode(cu_mpfr_rnd_t rnd) {
  const char *const names = "MPFR_RNDN\0MPFR_RNDZ\0MPFR_RNDU\0MPFR_RNDD\0MPFR_RNDA\0MPFR_RNDF";
  return (unsigned)rnd > CU_MPFR_RNDF ? NULL : names + sizeof "MPFR_RNDN" * (size_t)rnd;
}

// In decimal, with digits enough to read a number of `prec` bits back.
CU_INLINE cu_conversion cu_conversion_exact(int prec) {
  return cu_conversion_of('g', (int)cu_mpfr_get_str_ndigits(10, prec));
}

// One printf, so that lines from different threads do not mix. Frees the text.
CU_INLINE void cu_print_line(const char *label, cu_text *text) {
  printf("%s%s\n", label, cu_text_finish(text));
  free(text->characters);
}

// Prints one part, or two in parentheses.
CU_OUTLINE void cu_print_parts(const char *label, const cu_real *parts, const int *precisions,
                               int count) {
  cu_text text = cu_text_growing();
  for (int i = 0; i < count; i++) {
    cu_text_put(&text, (char)(count == 1 ? '\0' : i == 0 ? '(' : ' '));
    cu_text_real(&text, parts[i], precisions[i], cu_conversion_exact(precisions[i]));
  }
  cu_text_put(&text, count == 1 ? '\0' : ')');
  cu_print_line(label, &text);
}

// Each prints the label, the number in decimal and a line end, on host or device.
CU_INLINE void cu_print_mpfr(const char *label, cu_mpfr_srcptr x) {
  const cu_real part = cu_mpfr_view(x);
  cu_print_parts(label, &part, &x->prec, 1);
}

CU_INLINE void cu_print_mpc(const char *label, cu_mpc_srcptr z) {
  const cu_real parts[2] = {cu_mpfr_view(z->re), cu_mpfr_view(z->im)};
  const int precisions[2] = {z->re->prec, z->im->prec};
  cu_print_parts(label, parts, precisions, 2);
}

CU_INLINE void cu_print_mpz(const char *label, cu_mpz_srcptr a) {
  cu_text text = cu_text_growing();
  cu_text_integer(&text, cu_mpz_view(a), cu_conversion_of('d', -1));
  cu_print_line(label, &text);
}

#endif

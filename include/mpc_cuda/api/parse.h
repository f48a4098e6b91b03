// Real and complex numbers from text.
#ifndef MPC_CUDA_API_PARSE_H
#define MPC_CUDA_API_PARSE_H

#include "../real/integer.h"
#include "../text/numeral.h"
#include "../text/scale.h"
#include "mpc_number.h"
#include "mpz_arithmetic.h"
#include "mpz_text.h"
#include "status.h"

// r = x base^count.
CU_OUTLINE int cu_real_scale(cu_real *r, cu_real x, int base, cu_i64 count, cu_format format) {
  const cu_arguments arguments = cu_arguments_of(x, x, x, x, base, (cu_u64)count);
  CU_LEND(cu_scale_units, 0);
  return cu_checked_outcome(cu_scale_evaluate(r, &format, &arguments, loan)).ternaries[0];
}

CU_INLINE void cu_fail_for_digits(void) {
  cu_fail("mpc_cuda: converting these digits would pass the limit of %lld bits\n",
          CU_TEXT_BITS_MAX);
}

// r = the numeral with its digits replaced by `count` others, which spell `integer`.
CU_OUTLINE int cu_real_set_spelt(cu_real *r, const cu_numeral *x, cu_mpz_srcptr integer,
                                 cu_i64 count, cu_format format) {
  cu_mpz_t holder;
  cu_real value = cu_real_with_sign(cu_real_from_int(holder, cu_mpz_view(integer)), x->negative);
  const int each = cu_digit_bits(x->digits.base);
  const cu_i64 power = x->exp - count;
  // Beyond 2^32 a power takes every number that can be converted out of range.
  const bool shifts = each != 0 || cu_magnitude_of(power) >> 32 != 0;
  value = cu_real_scaled(value, shifts ? power * cu_max(each, 1) + x->twos : 0);
  const int ternary = cu_real_scale(r, value, x->digits.base, shifts ? 0 : power, format);
  cu_mpz_clear(holder);
  return ternary;
}

// The leading digits, and the same plus one, enclose the number. If no number of two bits more than
// the format's lies between these two, sets r and *ternary and returns true.
CU_OUTLINE bool cu_real_set_enclosed(cu_real *r, int *ternary, const cu_numeral *x,
                                     cu_mpz_ptr integer, cu_i64 count, cu_format format) {
  const int size = r->size + 1;
  const cu_format inward = cu_format_unbounded(size * CU_LIMB_BITS - 2, CU_MPFR_RNDZ);
  cu_mpz_t holder;
  cu_work work = cu_work_looped((cu_limb *)cu_mpz_scratch(holder, 2 * size / CU_SPLIT));
  cu_real near_end = cu_real_take(&work, size);
  cu_real far_end = cu_real_take(&work, size);
  cu_real_set_spelt(&near_end, x, integer, count, inward);
  cu_mpz_add_ui(integer, integer, 1);
  cu_real_set_spelt(&far_end, x, integer, count, cu_format_unbounded(inward.prec, CU_MPFR_RNDA));
  cu_real_step(&far_end, x->negative, inward, CU_LOOPED);
  const bool decided = cu_real_compare(near_end, far_end, CU_LOOPED) == 0;
  if (decided) {
    *ternary = cu_real_round_beside(r, near_end, 1, format, CU_LOOPED);
  }
  cu_mpz_clear(holder);
  return decided;
}

// Converts only as many digits as the rounding needs.
CU_OUTLINE int cu_real_set_numeral(cu_real *r, const cu_numeral *x, cu_format format) {
  if (x->kind != CU_LIMB_HALF) {
    return cu_real_set_kind(r, x->kind, x->negative, CU_LOOPED);
  }
  const int base = x->digits.base;
  cu_mpz_t integer;
  cu_mpz_init(integer);
  int ternary = 0;
  bool done = false;
  for (cu_i64 bits = (cu_i64)(r->size + 1) * CU_LIMB_BITS + 32; !done; bits *= 2) {
    const cu_i64 count = cu_min64(cu_digits_in_bits(bits, base) + 2, x->count);
    if (count > cu_digits_in_bits(CU_TEXT_BITS_MAX, base)) {
      cu_mpz_clear(integer);
      cu_fail_for_digits();
    }
    cu_mpz_set_digits(integer, x->digits, count, false);
    done = count == x->count;
    if (done) {
      ternary = cu_real_set_spelt(r, x, integer, count, format);
    } else {
      done = cu_real_set_enclosed(r, &ternary, x, integer, count, format);
    }
  }
  cu_mpz_clear(integer);
  return ternary;
}

CU_INLINE cu_numeral cu_checked_numeral(const char *text, int base) {
  return cu_scan_numeral(text, base == 0 ? 0 : cu_checked_base(base, CU_BASE_MAX));
}

CU_INLINE void cu_set_end(char **end, const char *place) {
  if (end) {
    *end = (char *)place;
  }
}

CU_INLINE int cu_mpfr_set_numeral(cu_mpfr_ptr r, const cu_numeral *x, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  const int ternary = cu_real_set_numeral(&result, x, cu_mpfr_format(r, rnd));
  return cu_mpfr_store_result(r, &result, ternary);
}

// With no number in the text, r = +0 and *end = text.
CU_OUTLINE int cu_mpfr_strtofr(cu_mpfr_ptr r, const char *text, char **end, int base,
                               cu_mpfr_rnd_t rnd) {
  const cu_numeral x = cu_checked_numeral(text, base);
  cu_set_end(end, x.end ? x.end : text);
  return cu_mpfr_set_numeral(r, &x, rnd);
}

// Returns 0 if the whole text is a number, else -1.
CU_INLINE int cu_mpfr_set_str(cu_mpfr_ptr r, const char *text, int base, cu_mpfr_rnd_t rnd) {
  char *end;
  cu_mpfr_strtofr(r, text, &end, base, rnd);
  return end != text && *end == '\0' ? 0 : -1;
}

CU_INLINE int cu_mpfr_init_set_str(cu_mpfr_ptr r, const char *text, int base, cu_mpfr_rnd_t rnd) {
  cu_mpfr_init(r);
  return cu_mpfr_set_str(r, text, base, rnd);
}

// Scans "re+imi" or "imj" at the point where a real number has ended; returns the end.
CU_INLINE const char *cu_scan_imaginary_unit(cu_numeral *parts) {
  const char *c = parts[0].end;
  const char *const sign = cu_skip_blanks(c);
  cu_numeral im = parts[0];
  if (*sign == '+' || *sign == '-') {
    im = cu_scan_numeral(sign + 1, 0);
    im.negative ^= *sign == '-';
    c = im.end;
  }
  if (!c || (cu_lower_case(*c) != 'i' && cu_lower_case(*c) != 'j')) {
    return parts[0].end;
  }
  parts[0] = im.end == parts[0].end ? parts[1] : parts[0];
  parts[1] = im;
  return c + 1;
}

// Scans MPC's "re" or "(re im)". If `lenient`, also "(re, im)", and "re+imi" with i or j, in
// parentheses or not. Returns the end, or NULL.
CU_OUTLINE const char *cu_scan_complex(cu_numeral *parts, const char *text, int base,
                                       bool lenient) {
  const char *c = cu_skip_blanks(text);
  const bool enclosed = *c == '(';
  parts[0] = cu_checked_numeral(c + enclosed, base);
  parts[1] = cu_scan_numeral("0", 10);
  const char *const first_end = parts[0].end;
  const char *end = first_end && lenient ? cu_scan_imaginary_unit(parts) : first_end;
  if (!enclosed || !end) {
    return end;
  }
  if (end == first_end) {
    c = cu_skip_blanks(end);
    c += lenient && *c == ',';
    parts[1] = cu_scan_numeral(c, base);
    end = c == end ? NULL : parts[1].end;
  }
  return end && *cu_skip_blanks(end) == ')' ? cu_skip_blanks(end) + 1 : NULL;
}

// Whether a scan that ended there took all of the text but blanks.
CU_INLINE bool cu_scanned_all(const char *end) { return end && *cu_skip_blanks(end) == '\0'; }

// With no number in the text, or a base out of range, r = NaN + NaN i, *end = text and the
// result is -1.
CU_OUTLINE int cu_mpc_strtoc(cu_mpc_ptr r, const char *text, char **end, int base,
                             cu_mpc_rnd_t rnd) {
  cu_numeral parts[2];
  const bool valid = text && (base == 0 || (base >= 2 && base <= CU_BASE_MAX));
  const char *const rest = valid ? cu_scan_complex(parts, text, base, false) : NULL;
  cu_set_end(end, rest ? rest : text);
  if (!rest) {
    cu_mpc_set_nan(r);
    return -1;
  }
  return cu_complex_ternary(cu_mpfr_set_numeral(r->re, parts, CU_MPC_RND_RE(rnd)),
                            cu_mpfr_set_numeral(r->im, parts + 1, CU_MPC_RND_IM(rnd)));
}

// Returns the ternary value if the text is a number and blanks, else -1 with r = NaN + NaN i.
CU_INLINE int cu_mpc_set_str(cu_mpc_ptr r, const char *text, int base, cu_mpc_rnd_t rnd) {
  char *end;
  const int ternary = cu_mpc_strtoc(r, text, &end, base, rnd);
  if (ternary != -1 && !cu_scanned_all(end)) {
    cu_mpc_set_nan(r);
    return -1;
  }
  return ternary;
}

#endif

// MPC's arithmetic functions.
#ifndef MPC_CUDA_API_MPC_ARITHMETIC_H
#define MPC_CUDA_API_MPC_ARITHMETIC_H

#include "mpc_number.h"
#include "mpfr_arithmetic.h"

// A complex operation in progress. The real part waits in scratch, since r may be an operand.
typedef struct {
  cu_complex result;
  cu_complex_format format;
  cu_work work;
} cu_mpc_call;

#define CU_MPC_MUL_SCRATCH(n) ((n) + CU_COMPLEX_MUL_SCRATCH(n))
#define CU_MPC_DIV_SCRATCH(n) ((n) + CU_COMPLEX_DIV_SCRATCH(n))

CU_INLINE int cu_complex_widest(cu_complex a, cu_complex b, cu_complex c) {
  return cu_max(cu_widest(a.re, b.re, c.re), cu_widest(a.im, b.im, c.im));
}

CU_INLINE cu_mpc_call cu_mpc_begin(cu_mpc_srcptr r, cu_mpc_rnd_t rnd, cu_work work) {
  cu_mpc_call call = {
      cu_mpc_view(r),
      {cu_mpfr_format(r->re, CU_MPC_RND_RE(rnd)), cu_mpfr_format(r->im, CU_MPC_RND_IM(rnd))},
      work};
  call.result.re = cu_real_take(&call.work, call.result.re.size);
  return call;
}

CU_INLINE int cu_mpc_finish(cu_mpc_ptr r, const cu_mpc_call *call, int ternary,
                            const cu_limb *frame, cu_work work) {
  cu_limbs_copy(cu_mpfr_view(r->re).limbs, call->result.re.limbs, call->result.re.size, CU_LOOPED);
  cu_mpfr_store_result(r->re, &call->result.re, CU_MPC_INEX_RE(ternary));
  cu_mpfr_finish(r->im, &call->result.im, CU_MPC_INEX_IM(ternary), frame, work);
  return ternary;
}

CU_OUTLINE int cu_mpc_mul(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpc_srcptr b, cu_mpc_rnd_t rnd) {
  const cu_complex x = cu_mpc_view(a);
  const cu_complex y = cu_mpc_view(b);
  CU_WITH_SCRATCH(CU_MPC_MUL_SCRATCH, cu_complex_widest(cu_mpc_view(r), x, y));
  cu_mpc_call call = cu_mpc_begin(r, rnd, work);
  const int ternary = cu_complex_mul(&call.result, x, y, call.format, call.work);
  return cu_mpc_finish(r, &call, ternary, frame, work);
}

CU_OUTLINE int cu_mpc_sqr(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpc_rnd_t rnd) {
  const cu_complex x = cu_mpc_view(a);
  CU_WITH_SCRATCH(CU_MPC_MUL_SCRATCH, cu_complex_widest(cu_mpc_view(r), x, x));
  cu_mpc_call call = cu_mpc_begin(r, rnd, work);
  const int ternary = cu_complex_sqr(&call.result, x, call.format, call.work);
  return cu_mpc_finish(r, &call, ternary, frame, work);
}

CU_OUTLINE int cu_mpc_fma(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpc_srcptr b, cu_mpc_srcptr c,
                          cu_mpc_rnd_t rnd) {
  const cu_complex x = cu_mpc_view(a);
  const cu_complex y = cu_mpc_view(b);
  const cu_complex z = cu_mpc_view(c);
  CU_WITH_SCRATCH(CU_MPC_MUL_SCRATCH,
                  cu_max(cu_complex_widest(cu_mpc_view(r), x, y), cu_complex_widest(z, z, z)));
  cu_mpc_call call = cu_mpc_begin(r, rnd, work);
  const int ternary = cu_complex_fma(&call.result, x, y, z, call.format, call.work);
  return cu_mpc_finish(r, &call, ternary, frame, work);
}

CU_OUTLINE int cu_mpc_div(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpc_srcptr b, cu_mpc_rnd_t rnd) {
  const cu_complex x = cu_mpc_view(a);
  const cu_complex y = cu_mpc_view(b);
  CU_WITH_SCRATCH(CU_MPC_DIV_SCRATCH, cu_complex_widest(cu_mpc_view(r), x, y));
  cu_mpc_call call = cu_mpc_begin(r, rnd, work);
  const int ternary = cu_complex_div(&call.result, x, y, call.format, call.work);
  return cu_mpc_finish(r, &call, ternary, frame, work);
}

CU_OUTLINE int cu_looped_real_div(cu_mpc_ptr r, cu_real x, cu_mpc_srcptr b, cu_mpc_rnd_t rnd) {
  const cu_complex y = cu_mpc_view(b);
  CU_WITH_SCRATCH(CU_MPC_DIV_SCRATCH, cu_max(x.size, cu_complex_widest(cu_mpc_view(r), y, y)));
  cu_mpc_call call = cu_mpc_begin(r, rnd, work);
  const int ternary = cu_complex_real_div(&call.result, x, y, call.format, call.work);
  return cu_mpc_finish(r, &call, ternary, frame, work);
}

CU_INLINE int cu_mpc_fr_div(cu_mpc_ptr r, cu_mpfr_srcptr a, cu_mpc_srcptr b, cu_mpc_rnd_t rnd) {
  return cu_looped_real_div(r, cu_mpfr_view(a), b, rnd);
}

CU_INLINE int cu_mpc_ui_div(cu_mpc_ptr r, unsigned long a, cu_mpc_srcptr b, cu_mpc_rnd_t rnd) {
  cu_scalar storage;
  return cu_looped_real_div(r, cu_real_from_u64(&storage, a), b, rnd);
}

CU_OUTLINE int cu_mpc_norm(cu_mpfr_ptr r, cu_mpc_srcptr a, cu_mpfr_rnd_t rnd) {
  const cu_complex x = cu_mpc_view(a);
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_FUSED_SCRATCH, cu_widest(result, x.re, x.im));
  const int ternary = cu_complex_norm(&result, x, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_OUTLINE int cu_looped_compare_abs(cu_complex x, cu_complex y) {
  CU_WITH_SCRATCH(CU_COMPLEX_COMPARE_SCRATCH, cu_complex_widest(x, y, y));
  const int order = cu_complex_compare_abs(x, y, work);
  cu_scratch_end(frame, work);
  return order;
}

// The sign of |a| - |b|; 0 if a part is NaN.
CU_INLINE int cu_mpc_cmp_abs(cu_mpc_srcptr a, cu_mpc_srcptr b) {
  return cu_looped_compare_abs(cu_mpc_view(a), cu_mpc_view(b));
}

// The rest act on each part alone. These macros only spell out signatures; `re_part` and `im_part`
// may use r, a, b and their part's mode, rnd.
#define CU_MPC_BY_PARTS(name, a_type, b_type, re_part, im_part)              \
  CU_INLINE int name(cu_mpc_ptr r, a_type a, b_type b, cu_mpc_rnd_t modes) { \
    cu_mpfr_rnd_t rnd = CU_MPC_RND_RE(modes);                                \
    const int re_ternary = re_part;                                          \
    rnd = CU_MPC_RND_IM(modes);                                              \
    return cu_complex_ternary(re_ternary, im_part);                          \
  }
#define CU_MPC_ON_BOTH_PARTS(name, type, real_function)                           \
  CU_MPC_BY_PARTS(name, cu_mpc_srcptr, type, real_function(r->re, a->re, b, rnd), \
                  real_function(r->im, a->im, b, rnd))
#define CU_MPC_ON_REAL_PART(name, type, real_function)                            \
  CU_MPC_BY_PARTS(name, cu_mpc_srcptr, type, real_function(r->re, a->re, b, rnd), \
                  cu_mpfr_set(r->im, a->im, rnd))

CU_MPC_BY_PARTS(cu_mpc_add, cu_mpc_srcptr, cu_mpc_srcptr, cu_mpfr_add(r->re, a->re, b->re, rnd),
                cu_mpfr_add(r->im, a->im, b->im, rnd))
CU_MPC_BY_PARTS(cu_mpc_sub, cu_mpc_srcptr, cu_mpc_srcptr, cu_mpfr_sub(r->re, a->re, b->re, rnd),
                cu_mpfr_sub(r->im, a->im, b->im, rnd))
CU_MPC_BY_PARTS(cu_mpc_fr_sub, cu_mpfr_srcptr, cu_mpc_srcptr, cu_mpfr_sub(r->re, a, b->re, rnd),
                cu_mpfr_neg(r->im, b->im, rnd))
CU_MPC_ON_REAL_PART(cu_mpc_add_fr, cu_mpfr_srcptr, cu_mpfr_add)
CU_MPC_ON_REAL_PART(cu_mpc_add_ui, unsigned long, cu_mpfr_add_ui)
CU_MPC_ON_REAL_PART(cu_mpc_add_si, long, cu_mpfr_add_si)
CU_MPC_ON_REAL_PART(cu_mpc_sub_fr, cu_mpfr_srcptr, cu_mpfr_sub)
CU_MPC_ON_REAL_PART(cu_mpc_sub_ui, unsigned long, cu_mpfr_sub_ui)
CU_MPC_ON_BOTH_PARTS(cu_mpc_mul_ui, unsigned long, cu_mpfr_mul_ui)
CU_MPC_ON_BOTH_PARTS(cu_mpc_mul_si, long, cu_mpfr_mul_si)
CU_MPC_ON_BOTH_PARTS(cu_mpc_div_ui, unsigned long, cu_mpfr_div_ui)
CU_MPC_ON_BOTH_PARTS(cu_mpc_mul_2ui, unsigned long, cu_mpfr_mul_2ui)
CU_MPC_ON_BOTH_PARTS(cu_mpc_mul_2si, long, cu_mpfr_mul_2si)
CU_MPC_ON_BOTH_PARTS(cu_mpc_div_2ui, unsigned long, cu_mpfr_div_2ui)
CU_MPC_ON_BOTH_PARTS(cu_mpc_div_2si, long, cu_mpfr_div_2si)

CU_INLINE int cu_mpc_ui_ui_sub(cu_mpc_ptr r, unsigned long re, unsigned long im, cu_mpc_srcptr b,
                               cu_mpc_rnd_t rnd) {
  return cu_complex_ternary(cu_mpfr_ui_sub(r->re, re, b->re, CU_MPC_RND_RE(rnd)),
                            cu_mpfr_ui_sub(r->im, im, b->im, CU_MPC_RND_IM(rnd)));
}

CU_INLINE int cu_mpc_ui_sub(cu_mpc_ptr r, unsigned long a, cu_mpc_srcptr b, cu_mpc_rnd_t rnd) {
  return cu_mpc_ui_ui_sub(r, a, 0, b, rnd);
}

CU_INLINE int cu_looped_scale_part(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, bool divide,
                                   cu_mpfr_rnd_t rnd) {
  return divide ? cu_mpfr_div(r, a, b, rnd) : cu_mpfr_mul(r, a, b, rnd);
}

// b may be a part of r, which is then written last.
CU_INLINE int cu_looped_scale(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpfr_srcptr b, bool divide,
                              cu_mpc_rnd_t rnd) {
  const bool re_last = b == r->re;
  int re = re_last ? 0 : cu_looped_scale_part(r->re, a->re, b, divide, CU_MPC_RND_RE(rnd));
  const int im = cu_looped_scale_part(r->im, a->im, b, divide, CU_MPC_RND_IM(rnd));
  re = re_last ? cu_looped_scale_part(r->re, a->re, b, divide, CU_MPC_RND_RE(rnd)) : re;
  return cu_complex_ternary(re, im);
}

CU_INLINE int cu_mpc_mul_fr(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpfr_srcptr b, cu_mpc_rnd_t rnd) {
  return cu_looped_scale(r, a, b, false, rnd);
}

CU_INLINE int cu_mpc_div_fr(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpfr_srcptr b, cu_mpc_rnd_t rnd) {
  return cu_looped_scale(r, a, b, true, rnd);
}

#endif

// cu_mpc_t: life cycle, assignment and comparison, each a part at a time.
#ifndef MPC_CUDA_API_MPC_NUMBER_H
#define MPC_CUDA_API_MPC_NUMBER_H

#include "mpfr_assign.h"
#include "mpfr_compare.h"

typedef struct cu_mpc_struct {
  cu_mpfr_t re, im;
} cu_mpc_struct;

typedef cu_mpc_struct cu_mpc_t[1];
typedef cu_mpc_struct *cu_mpc_ptr;
typedef const cu_mpc_struct *cu_mpc_srcptr;

#define cu_mpc_realref(z) ((z)->re)
#define cu_mpc_imagref(z) ((z)->im)

enum {
  CU_MPC_RNDNN = CU_MPC_RND(CU_MPFR_RNDN, CU_MPFR_RNDN),
  CU_MPC_RNDNZ = CU_MPC_RND(CU_MPFR_RNDN, CU_MPFR_RNDZ),
  CU_MPC_RNDNU = CU_MPC_RND(CU_MPFR_RNDN, CU_MPFR_RNDU),
  CU_MPC_RNDND = CU_MPC_RND(CU_MPFR_RNDN, CU_MPFR_RNDD),
  CU_MPC_RNDNA = CU_MPC_RND(CU_MPFR_RNDN, CU_MPFR_RNDA),
  CU_MPC_RNDZN = CU_MPC_RND(CU_MPFR_RNDZ, CU_MPFR_RNDN),
  CU_MPC_RNDZZ = CU_MPC_RND(CU_MPFR_RNDZ, CU_MPFR_RNDZ),
  CU_MPC_RNDZU = CU_MPC_RND(CU_MPFR_RNDZ, CU_MPFR_RNDU),
  CU_MPC_RNDZD = CU_MPC_RND(CU_MPFR_RNDZ, CU_MPFR_RNDD),
  CU_MPC_RNDZA = CU_MPC_RND(CU_MPFR_RNDZ, CU_MPFR_RNDA),
  CU_MPC_RNDUN = CU_MPC_RND(CU_MPFR_RNDU, CU_MPFR_RNDN),
  CU_MPC_RNDUZ = CU_MPC_RND(CU_MPFR_RNDU, CU_MPFR_RNDZ),
  CU_MPC_RNDUU = CU_MPC_RND(CU_MPFR_RNDU, CU_MPFR_RNDU),
  CU_MPC_RNDUD = CU_MPC_RND(CU_MPFR_RNDU, CU_MPFR_RNDD),
  CU_MPC_RNDUA = CU_MPC_RND(CU_MPFR_RNDU, CU_MPFR_RNDA),
  CU_MPC_RNDDN = CU_MPC_RND(CU_MPFR_RNDD, CU_MPFR_RNDN),
  CU_MPC_RNDDZ = CU_MPC_RND(CU_MPFR_RNDD, CU_MPFR_RNDZ),
  CU_MPC_RNDDU = CU_MPC_RND(CU_MPFR_RNDD, CU_MPFR_RNDU),
  CU_MPC_RNDDD = CU_MPC_RND(CU_MPFR_RNDD, CU_MPFR_RNDD),
  CU_MPC_RNDDA = CU_MPC_RND(CU_MPFR_RNDD, CU_MPFR_RNDA),
  CU_MPC_RNDAN = CU_MPC_RND(CU_MPFR_RNDA, CU_MPFR_RNDN),
  CU_MPC_RNDAZ = CU_MPC_RND(CU_MPFR_RNDA, CU_MPFR_RNDZ),
  CU_MPC_RNDAU = CU_MPC_RND(CU_MPFR_RNDA, CU_MPFR_RNDU),
  CU_MPC_RNDAD = CU_MPC_RND(CU_MPFR_RNDA, CU_MPFR_RNDD),
  CU_MPC_RNDAA = CU_MPC_RND(CU_MPFR_RNDA, CU_MPFR_RNDA),
};

CU_INLINE cu_complex cu_mpc_view(cu_mpc_srcptr z) {
  return cu_complex_of(cu_mpfr_view(z->re), cu_mpfr_view(z->im));
}

CU_INLINE void cu_mpc_init3(cu_mpc_ptr z, cu_mpfr_prec_t re, cu_mpfr_prec_t im) {
  cu_mpfr_init2(z->re, re);
  cu_mpfr_init2(z->im, im);
}

CU_INLINE void cu_mpc_init2(cu_mpc_ptr z, cu_mpfr_prec_t prec) { cu_mpc_init3(z, prec, prec); }

CU_INLINE void cu_mpc_clear(cu_mpc_ptr z) {
  cu_mpfr_clear(z->im);
  cu_mpfr_clear(z->re);
}

CU_INLINE void cu_mpc_set_prec(cu_mpc_ptr z, cu_mpfr_prec_t prec) {
  cu_mpc_clear(z);
  cu_mpc_init2(z, prec);
}

CU_INLINE cu_mpfr_prec_t cu_mpc_get_prec(cu_mpc_srcptr z) {
  return z->re->prec == z->im->prec ? z->re->prec : 0;
}

CU_INLINE void cu_mpc_get_prec2(cu_mpfr_prec_t *re, cu_mpfr_prec_t *im, cu_mpc_srcptr z) {
  *re = z->re->prec;
  *im = z->im->prec;
}

CU_INLINE void cu_mpc_swap(cu_mpc_ptr a, cu_mpc_ptr b) {
  cu_mpfr_swap(a->re, b->re);
  cu_mpfr_swap(a->im, b->im);
}

CU_INLINE void cu_mpc_set_nan(cu_mpc_ptr z) {
  cu_mpfr_set_nan(z->re);
  cu_mpfr_set_nan(z->im);
}

// r = re + im i, where either may be either part of r.
CU_OUTLINE int cu_looped_set_parts(cu_mpc_ptr r, cu_real re, cu_real im, cu_mpc_rnd_t rnd) {
  const bool overwritten = im.limbs == cu_mpfr_view(r->re).limbs;
  CU_WITH_SCRATCH(CU_COPY_SCRATCH, overwritten ? im.size : 0);
  if (overwritten) {
    cu_limbs_copy(work.scratch, im.limbs, im.size, CU_LOOPED);
    im.limbs = work.scratch;
  }
  const int re_ternary = cu_looped_set(r->re, re, CU_MPC_RND_RE(rnd));
  const int im_ternary = cu_looped_set(r->im, im, CU_MPC_RND_IM(rnd));
  cu_scratch_end(frame, work);
  return cu_complex_ternary(re_ternary, im_ternary);
}

CU_INLINE int cu_mpc_set_fr_fr(cu_mpc_ptr r, cu_mpfr_srcptr re, cu_mpfr_srcptr im,
                               cu_mpc_rnd_t rnd) {
  return cu_looped_set_parts(r, cu_mpfr_view(re), cu_mpfr_view(im), rnd);
}

CU_INLINE int cu_mpc_set(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpc_rnd_t rnd) {
  return cu_mpc_set_fr_fr(r, a->re, a->im, rnd);
}

CU_INLINE int cu_mpc_neg(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpc_rnd_t rnd) {
  const cu_complex z = cu_mpc_view(a);
  return cu_looped_set_parts(r, cu_real_negated(z.re), cu_real_negated(z.im), rnd);
}

CU_INLINE int cu_mpc_conj(cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpc_rnd_t rnd) {
  const cu_complex z = cu_mpc_view(a);
  return cu_looped_set_parts(r, z.re, cu_real_negated(z.im), rnd);
}

// r = a i, or -a i if sign is negative.
CU_INLINE int cu_mpc_mul_i(cu_mpc_ptr r, cu_mpc_srcptr a, int sign, cu_mpc_rnd_t rnd) {
  const cu_complex z = cu_mpc_view(a);
  return cu_looped_set_parts(r, sign < 0 ? z.im : cu_real_negated(z.im),
                             sign < 0 ? cu_real_negated(z.re) : z.re, rnd);
}

// Defines cu_mpc_set_<suffix>(r, re) and cu_mpc_set_<suffix>_<suffix>(r, re, im).
#define CU_MPC_SETTERS(suffix, type)                                                               \
  CU_INLINE int cu_mpc_set_##suffix##_##suffix(cu_mpc_ptr r, type re, type im, cu_mpc_rnd_t rnd) { \
    return cu_complex_ternary(cu_mpfr_set_##suffix(r->re, re, CU_MPC_RND_RE(rnd)),                 \
                              cu_mpfr_set_##suffix(r->im, im, CU_MPC_RND_IM(rnd)));                \
  }                                                                                                \
  CU_INLINE int cu_mpc_set_##suffix(cu_mpc_ptr r, type re, cu_mpc_rnd_t rnd) {                     \
    return cu_mpc_set_##suffix##_##suffix(r, re, 0, rnd);                                          \
  }

CU_MPC_SETTERS(ui, unsigned long)
CU_MPC_SETTERS(si, long)
CU_MPC_SETTERS(uj, cu_u64)
CU_MPC_SETTERS(sj, cu_i64)
CU_MPC_SETTERS(d, double)

CU_INLINE int cu_mpc_set_fr(cu_mpc_ptr r, cu_mpfr_srcptr re, cu_mpc_rnd_t rnd) {
  return cu_looped_set_parts(r, cu_mpfr_view(re), cu_real_zero(false), rnd);
}

CU_INLINE int cu_mpc_real(cu_mpfr_ptr r, cu_mpc_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_set(r, a->re, rnd);
}

CU_INLINE int cu_mpc_imag(cu_mpfr_ptr r, cu_mpc_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_set(r, a->im, rnd);
}

CU_INLINE int cu_mpc_cmp(cu_mpc_srcptr a, cu_mpc_srcptr b) {
  return cu_complex_ternary(cu_mpfr_cmp(a->re, b->re), cu_mpfr_cmp(a->im, b->im));
}

CU_INLINE int cu_mpc_cmp_si_si(cu_mpc_srcptr a, long re, long im) {
  return cu_complex_ternary(cu_mpfr_cmp_si(a->re, re), cu_mpfr_cmp_si(a->im, im));
}

CU_INLINE int cu_mpc_cmp_si(cu_mpc_srcptr a, long re) { return cu_mpc_cmp_si_si(a, re, 0); }

#endif

// Sums and dot products of real and complex numbers: exact, then rounded once.
#ifndef MPC_CUDA_API_SUMS_H
#define MPC_CUDA_API_SUMS_H

#include "mpc_number.h"

// The terms of a real sum. Each entry of `first` and, for products, of `second` points to one real
// number or, if `complex`, to two.
typedef struct {
  const void *first, *second;
  unsigned long count;
  bool is_complex;
  int part;
} cu_terms;

CU_INLINE cu_real cu_term_part(const cu_terms *terms, const void *list, unsigned long i, int part) {
  if (!terms->is_complex) {
    return cu_mpfr_view(((const cu_mpfr_ptr *)list)[i]);
  }
  const cu_mpc_struct *const z = ((const cu_mpc_ptr *)list)[i];
  return cu_mpfr_view(part == 0 ? z->re : z->im);
}

CU_INLINE int cu_terms_widest(const cu_terms *terms) {
  int widest = 0;
  for (unsigned long i = 0; terms->second && i < terms->count; i++) {
    for (int part = 0; part <= terms->is_complex; part++) {
      widest = cu_max(widest, cu_max(cu_term_part(terms, terms->first, i, part).size,
                                     cu_term_part(terms, terms->second, i, part).size));
    }
  }
  return widest;
}

CU_INLINE void cu_sum_add_term(cu_sum *sum, const cu_terms *terms, unsigned long i,
                               cu_limb *scratch) {
  if (!terms->second) {
    cu_sum_add(sum, cu_term_part(terms, terms->first, i, terms->part));
    return;
  }
  for (int part = 0; part <= terms->is_complex; part++) {
    const cu_real a = cu_term_part(terms, terms->first, i, part);
    cu_sum_add_product(sum, part > terms->part ? cu_real_negated(a) : a,
                       cu_term_part(terms, terms->second, i, part ^ terms->part), scratch);
  }
}

#define CU_DOT_SCRATCH(n) (2 * (n) + CU_SUM_SCRATCH(n) + 1)

// r may be a term: it is written last.
CU_OUTLINE int cu_looped_sum(cu_mpfr_ptr r, cu_terms terms, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  const int widest = cu_max(result.size, cu_terms_widest(&terms));
  CU_WITH_SCRATCH(CU_DOT_SCRATCH, widest);
  cu_sum sum;
  cu_sum_begin(&sum, 2 * (cu_u64)terms.count, cu_mpfr_format(r, rnd), work.scratch + 2 * widest);
  do {
    for (unsigned long i = 0; i < terms.count; i++) {
      cu_sum_add_term(&sum, &terms, i, work.scratch);
    }
  } while (cu_sum_goes_on(&sum));
  const int ternary = cu_sum_round(&result, &sum);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_INLINE int cu_mpfr_dot(cu_mpfr_ptr r, const cu_mpfr_ptr *a, const cu_mpfr_ptr *b,
                          unsigned long count, cu_mpfr_rnd_t rnd) {
  const cu_terms terms = {a, b, count, false, 0};
  return cu_looped_sum(r, terms, rnd);
}

CU_INLINE int cu_mpfr_sum(cu_mpfr_ptr r, const cu_mpfr_ptr *a, unsigned long count,
                          cu_mpfr_rnd_t rnd) {
  return cu_mpfr_dot(r, a, NULL, count, rnd);
}

CU_OUTLINE int cu_mpc_dot(cu_mpc_ptr r, const cu_mpc_ptr *a, const cu_mpc_ptr *b,
                          unsigned long count, cu_mpc_rnd_t rnd) {
  cu_terms terms = {a, b, count, true, 0};
  cu_mpfr_t re;
  cu_mpfr_init2(re, r->re->prec);
  const int re_ternary = cu_looped_sum(re, terms, CU_MPC_RND_RE(rnd));
  terms.part = 1;
  const int im_ternary = cu_looped_sum(r->im, terms, CU_MPC_RND_IM(rnd));
  cu_mpfr_set(r->re, re, CU_MPFR_RNDN);
  cu_mpfr_clear(re);
  return cu_complex_ternary(re_ternary, im_ternary);
}

CU_INLINE int cu_mpc_sum(cu_mpc_ptr r, const cu_mpc_ptr *a, unsigned long count, cu_mpc_rnd_t rnd) {
  return cu_mpc_dot(r, a, NULL, count, rnd);
}

#endif

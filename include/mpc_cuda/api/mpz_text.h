// Integers from and to text, and from and to words of any size and order.
#ifndef MPC_CUDA_API_MPZ_TEXT_H
#define MPC_CUDA_API_MPZ_TEXT_H

#include "../integer/radix.h"
#include "mpz_number.h"

CU_INLINE int cu_checked_base(int base, int most) {
  if (CU_UNLIKELY(base < 2 || base > most)) {
    cu_fail("mpc_cuda: base %lld is out of range; use 2 to 62\n", base);
  }
  return base;
}

// Strings are the caller's to free, as GMP's are.
CU_INLINE char *cu_allocate_string(size_t bytes) {
  char *const text = (char *)malloc(bytes);
  if (CU_UNLIKELY(!text)) {
    cu_fail_for_memory();
  }
  return text;
}

CU_INLINE size_t cu_mpz_sizeinbase(cu_mpz_srcptr a, int base) {
  return (size_t)cu_digit_count(cu_int_bits(cu_mpz_view(a)), cu_checked_base(base, CU_BASE_MAX));
}

// Writes the values of the digits of |a|; returns their count.
CU_OUTLINE int cu_int_digits(char *digits, cu_int a, int base) {
  cu_mpz_t copy;
  cu_mpz_init(copy);
  cu_int_set(copy, a);
  const int count = cu_natural_to_numeral(digits, cu_mpz_own_limbs(copy), a.size, base);
  cu_mpz_clear(copy);
  return count;
}

// Returns NULL for a base out of range. As in GMP, -1, 0 and 1 mean 10.
CU_OUTLINE char *cu_mpz_get_str(char *text, int base, cu_mpz_srcptr a) {
  if (base < -36 || base > CU_BASE_MAX) {
    return NULL;
  }
  base = base >= -1 && base <= 1 ? 10 : base;
  const int radix = base < 0 ? -base : base;
  text = text ? text : cu_allocate_string(cu_mpz_sizeinbase(a, radix) + 2);
  text[0] = '-';
  char *const digits = text + (a->size < 0);
  cu_spell_digits(digits, cu_int_digits(digits, cu_mpz_view(a), radix), base);
  return text;
}

CU_OUTLINE void cu_mpz_set_digits(cu_mpz_ptr r, cu_digit_reader reader, cu_i64 count,
                                  bool negative) {
  const int room = cu_checked_size((cu_u64)cu_limbs_for_digits(count, reader.base));
  cu_mp_limb_t *const limbs = cu_mpz_limbs_write(r, room);
  const int n = cu_natural_from_digits(limbs, reader, (int)count);
  r->size = negative ? -n : n;
}

// The base that text's prefix names when the base is 0; moves past the prefix.
CU_INLINE int cu_integer_prefix(const char **text) {
  const int mark = **text == '0' ? cu_lower_case((*text)[1]) : -1;
  *text += mark == 'x' || mark == 'b' ? 2 : 0;
  return mark == 'x' ? 16 : mark == 'b' ? 2 : mark < 0 ? 10 : 8;
}

// Returns 0, or -1 with r unchanged if the text is no integer. Blanks between digits are ignored.
CU_OUTLINE int cu_mpz_set_str(cu_mpz_ptr r, const char *text, int base) {
  text = cu_skip_blanks(text);
  const bool negative = *text == '-';
  text += negative;
  if (base < 0 || base == 1 || base > CU_BASE_MAX ||
      cu_digit_value(*text, base == 0 ? 10 : base) < 0) {
    return -1;
  }
  base = base == 0 ? cu_integer_prefix(&text) : base;
  while (*text == '0' || cu_is_blank(*text)) {
    text++;
  }
  cu_i64 count = 0;
  for (const char *c = text; *c; c = cu_skip_blanks(c + 1), count++) {
    if (cu_digit_value(*c, base) < 0) {
      return -1;
    }
  }
  const cu_digit_reader reader = {text, base, false};
  cu_mpz_set_digits(r, reader, count, negative);
  return 0;
}

CU_INLINE int cu_mpz_init_set_str(cu_mpz_ptr r, const char *text, int base) {
  cu_mpz_init(r);
  return cu_mpz_set_str(r, text, base);
}

// `count` words of `size` bytes, whose top `nails` bits are unused. `order` and `endian` are 1 for
// most significant first and -1 for least; an `endian` of 0 is the machine's, which is -1.
typedef struct {
  size_t count, size, nails;
  int order, endian;
} cu_word_layout;

CU_INLINE cu_u64 cu_word_layout_bits(cu_word_layout layout) {
  if (CU_UNLIKELY(layout.nails >= 8 * layout.size)) {
    cu_fail("mpc_cuda: words of %lld bytes have no bits left beside their nails\n",
            (cu_i64)layout.size);
  }
  return 8 * layout.size - layout.nails;
}

// Where a byte lies, with both indices counted from the least significant.
CU_INLINE size_t cu_word_layout_offset(cu_word_layout layout, size_t word, size_t byte) {
  return (layout.order > 0 ? layout.count - 1 - word : word) * layout.size +
         (layout.endian > 0 ? layout.size - 1 - byte : byte);
}

// Which bits of that byte are used.
CU_INLINE cu_u64 cu_word_layout_mask(cu_u64 bits, size_t byte) {
  return (1U << cu_max64(cu_min64((cu_i64)bits - 8 * (cu_i64)byte, 8), 0)) - 1;
}

// Whether the words are aligned halves of limbs, in the order that limbs have them.
CU_INLINE bool cu_word_layout_is_native(cu_word_layout layout, const void *data) {
  return layout.order < 0 && layout.endian <= 0 && (layout.size | (size_t)data) % 4 == 0 &&
         layout.nails == 0;
}

CU_OUTLINE void cu_mpz_import(cu_mpz_ptr r, size_t count, int order, size_t size, int endian,
                              size_t nails, const void *data) {
  const cu_word_layout layout = {count, size, nails, order, endian};
  const cu_u64 bits = cu_word_layout_bits(layout);
  if (CU_UNLIKELY(count > CU_MPZ_BITS_MAX / bits)) {
    cu_fail_for_size();
  }
  const int n = (int)(count * bits / 64) + 2;
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  if (cu_word_layout_is_native(layout, data)) {
    limbs[n - 2] = limbs[n - 1] = 0;
    for (size_t i = 0; i < count * size / 4; i++) {
      ((cu_word *)limbs)[i] = ((const cu_word *)data)[i];
    }
  } else {
    cu_natural_zero(limbs, n);
    for (size_t word = 0; word < count; word++) {
      for (size_t byte = 0; 8 * byte < bits; byte++) {
        const cu_u64 position = word * bits + 8 * byte;
        const cu_u64 value =
            ((const unsigned char *)data)[cu_word_layout_offset(layout, word, byte)] &
            cu_word_layout_mask(bits, byte);
        limbs[position / 64] |= value << position % 64;
        limbs[position / 64 + 1] |= value >> 1 >> (63 - position % 64);
      }
    }
  }
  cu_mpz_commit(r, limbs, n, false);
}

CU_OUTLINE void *cu_mpz_export(void *data, size_t *count, int order, size_t size, int endian,
                               size_t nails, cu_mpz_srcptr a) {
  const cu_int x = cu_mpz_view(a);
  cu_word_layout layout = {0, size, nails, order, endian};
  const cu_u64 bits = cu_word_layout_bits(layout);
  layout.count = (size_t)(((cu_u64)cu_int_bits(x) + bits - 1) / bits);
  if (count) {
    *count = layout.count;
  }
  data = data || x.size == 0 ? data : cu_allocate_string(layout.count * size);
  if (cu_word_layout_is_native(layout, data)) {
    for (size_t i = 0; i < layout.count * size / 4; i++) {
      ((cu_word *)data)[i] = i / 2 < (size_t)x.size ? ((const cu_word *)x.limbs)[i] : 0;
    }
    return data;
  }
  for (size_t word = 0; word < layout.count; word++) {
    for (size_t byte = 0; byte < size; byte++) {
      ((unsigned char *)data)[cu_word_layout_offset(layout, word, byte)] =
          (unsigned char)(cu_natural_bits_at(x.limbs, x.size, word * bits + 8 * byte) &
                          cu_word_layout_mask(bits, byte));
    }
  }
  return data;
}

#endif

// Natural numbers from and to digits in bases 2 to 256.
#ifndef MPC_CUDA_INTEGER_RADIX_H
#define MPC_CUDA_INTEGER_RADIX_H

#include "logarithms.h"
#include "quotient.h"

#define CU_BASE_MAX 62

// The six blanks of the C locale.
CU_INLINE bool cu_is_blank(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

CU_INLINE const char *cu_skip_blanks(const char *text) {
  while (cu_is_blank(*text)) {
    text++;
  }
  return text;
}

CU_INLINE int cu_lower_case(int c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }

// -1 if c is no digit in the base. Up to base 36 case does not matter; above, capitals come first.
CU_INLINE int cu_digit_value(int c, int base) {
  const int value = c >= '0' && c <= '9'   ? c - '0'
                    : c >= 'A' && c <= 'Z' ? c - 'A' + 10
                    : c >= 'a' && c <= 'z' ? c - 'a' + (base <= 36 ? 10 : 36)
                                           : base;
  return value < base ? value : -1;
}

// A negative base, down to -36, asks for capitals.
CU_INLINE char cu_digit_character(int value, int base) {
  const int letter = base > 0 && base <= 36 ? 'a' - 10 : value < 36 ? 'A' - 10 : 'a' - 36;
  return (char)(value + (value < 10 ? '0' : letter));
}

// The bits in a digit of a base that is a power of two; otherwise 0.
CU_INLINE int cu_digit_bits(int base) {
  return (base & (base - 1)) == 0 ? cu_u64_trailing_zeros((cu_u64)base) : 0;
}

// floor(bits log 2 / log base), or, for |bits| well beyond 2^26, perhaps one nearer to zero. Up to
// there the product is more than 2^-58 |bits| from an integer, as the continued fractions of these
// ratios show, and the table errs by less.
CU_INLINE cu_i64 cu_digits_in_bits(cu_i64 bits, int base) {
  const cu_u64 magnitude = cu_magnitude_of(bits);
  const cu_u64 each = (cu_u64)cu_digit_bits(base);
  cu_u64 whole;
  if (each != 0) {
    whole = (magnitude - (bits < 0)) / each;
  } else {
    cu_u64_mul(magnitude, cu_table_digits_per_bit()[base], &whole);
  }
  return bits < 0 ? -1 - (cu_i64)whole : (cu_i64)whole;
}

// The digits of a number of `bits` bits, or one more; exact in a base that is a power of two.
CU_INLINE int cu_digit_count(int bits, int base) {
  return (int)cu_digits_in_bits(cu_max(bits - (cu_digit_bits(base) != 0), 0), base) + 1;
}

// Limbs enough for `count` digits.
CU_INLINE cu_i64 cu_limbs_for_digits(cu_i64 count, int base) {
  const cu_i64 each = cu_digit_bits(base);
  return each != 0 ? CU_MP_LIMBS_FOR(count * each)
                   : (count << 20) / (cu_i64)(cu_table_digits_per_bit()[base] >> 38) + 1;
}

// Reads digits from text, passing over whatever is none, or from bytes that hold their values.
typedef struct {
  const char *next;
  int base;
  bool values;
} cu_digit_reader;

CU_INLINE cu_mp_limb_t cu_read_digit(cu_digit_reader *reader) {
  int value;
  do {
    const int c = (unsigned char)*reader->next++;
    value = reader->values ? c : cu_digit_value(c, reader->base);
  } while (value < 0);
  return (cu_mp_limb_t)value;
}

// The highest power of the base in a limb, and in *digits its exponent.
CU_INLINE cu_mp_limb_t cu_limb_power(int base, int *digits) {
  cu_mp_limb_t power = 1;
  *digits = (int)cu_digits_in_bits(64, base);
  CU_NO_UNROLL
  for (int i = 0; i < *digits; i++) {
    power *= (cu_mp_limb_t)base;
  }
  return power;
}

// r = the number that `count` digits spell, highest first; returns its limbs.
CU_OUTLINE int cu_natural_from_digits(cu_mp_limb_t *r, cu_digit_reader reader, int count) {
  const int each = cu_digit_bits(reader.base);
  int n = CU_MP_LIMBS_FOR(count * each);
  if (each != 0) {
    cu_natural_zero(r, n);
    CU_NO_UNROLL
    for (int position = (count - 1) * each; position >= 0; position -= each) {
      const cu_mp_limb_t digit = cu_read_digit(&reader);
      r[position / 64] |= digit << position % 64;
      if (position % 64 + each > 64) {
        r[position / 64 + 1] |= digit >> (64 - position % 64);
      }
    }
    return cu_natural_size(r, n);
  }
  int group;
  const cu_mp_limb_t power = cu_limb_power(reader.base, &group);
  CU_NO_UNROLL
  for (int length = (count - 1) % group + 1; count > 0; count -= length, length = group) {
    cu_mp_limb_t value = 0;
    CU_NO_UNROLL
    for (int i = 0; i < length; i++) {
      value = value * (cu_mp_limb_t)reader.base + cu_read_digit(&reader);
    }
    const cu_mp_limb_t carry = cu_natural_mul_limb(r, r, n, power, value, CU_PRODUCT_SET);
    if (carry != 0) {
      r[n++] = carry;
    }
  }
  return n;
}

// Writes the values of the lowest `count` digits of a, highest first, and destroys a.
CU_OUTLINE void cu_natural_to_digits(char *digits, int count, cu_mp_limb_t *a, int n, int base) {
  const int each = cu_digit_bits(base);
  if (each != 0) {
    CU_NO_UNROLL
    for (int i = 0; i < count; i++) {
      digits[count - 1 - i] = (char)(cu_natural_bits_at(a, n, (cu_u64)i * each) & (base - 1));
    }
    return;
  }
  int group;
  const cu_mp_limb_t power = cu_limb_power(base, &group);
  CU_NO_UNROLL
  while (count > 0) {
    n = cu_natural_size(a, n);
    cu_mp_limb_t value = cu_natural_divide_limb(a, a, n, power);
    CU_NO_UNROLL
    for (int i = cu_min(group, count); i > 0; i--) {
      // Dividing by a constant is a multiplication.
      const cu_mp_limb_t rest = base == 10 ? value / 10 : value / (cu_mp_limb_t)base;
      digits[--count] = (char)(value - rest * (cu_mp_limb_t)base);
      value = rest;
    }
  }
}

// Writes the values of a's digits with no leading zero, and destroys a; returns their count. There
// is room for cu_digit_count of them.
CU_OUTLINE int cu_natural_to_numeral(char *digits, cu_mp_limb_t *a, int n, int base) {
  const int room = cu_digit_count(cu_natural_bits(a, n), base);
  cu_natural_to_digits(digits, room, a, n, base);
  const int count = room - (room > 1 && digits[0] == 0);
  CU_NO_UNROLL
  for (int i = 0; i < count; i++) {
    digits[i] = digits[i + room - count];
  }
  return count;
}

// Replaces the values of digits by their characters, and ends the string.
CU_INLINE void cu_spell_digits(char *digits, int count, int base) {
  CU_NO_UNROLL
  for (int i = 0; i < count; i++) {
    digits[i] = cu_digit_character(digits[i], base);
  }
  digits[count] = '\0';
}

#endif

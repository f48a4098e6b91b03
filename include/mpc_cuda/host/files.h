// Numbers as text in files. A NULL file is the standard input or output.
#ifndef MPC_CUDA_HOST_FILES_H
#define MPC_CUDA_HOST_FILES_H

#include "../api/mpfr_text.h"

// Writes and frees the text; returns its length, or 0 after an error.
CU_HOST size_t cu_write_text(FILE *file, cu_text *text) {
  const size_t written = fwrite(cu_text_finish(text), 1, text->length, file ? file : stdout);
  free(text->characters);
  return written == text->length ? written : 0;
}

CU_HOST size_t cu_mpz_out_str(FILE *file, int base, cu_mpz_srcptr a) {
  char *const digits = cu_mpz_get_str(NULL, base, a);
  if (!digits) {
    return 0;
  }
  cu_text text = cu_text_in(digits, strlen(digits) + 1);
  text.length = text.room - 1;
  return cu_write_text(file, &text);
}

CU_HOST size_t cu_mpfr_out_str(FILE *file, int base, size_t count, cu_mpfr_srcptr a,
                               cu_mpfr_rnd_t rnd) {
  cu_text text = cu_text_growing();
  cu_text_scientific(&text, a, base, count, rnd, false);
  return cu_write_text(file, &text);
}

CU_HOST size_t cu_mpc_out_str(FILE *file, int base, size_t count, cu_mpc_srcptr z,
                              cu_mpc_rnd_t rnd) {
  cu_text text = cu_text_growing();
  cu_text_complex(&text, z, base, count, rnd, false);
  return cu_write_text(file, &text);
}

// Every bit of a, and a line end.
CU_HOST void cu_mpfr_dump(cu_mpfr_srcptr a) {
  const cu_real x = cu_mpfr_view(a);
  cu_text text = cu_text_growing();
  cu_text_put(&text, x.negative ? '-' : '\0');
  cu_text_append(&text, cu_real_is_nan(x) ? "@NaN@" : cu_real_is_inf(x) ? "@Inf@" : "0");
  if (cu_real_is_regular(x)) {
    cu_digits d;
    cu_digits_significant(&d, x, 2, a->prec, CU_MPFR_RNDN);
    cu_text_put(&text, '.');
    cu_text_digits(&text, &d, 0, a->prec, 2);
    cu_text_exponent(&text, 'E', x.exp, '\0', 1);
    cu_digits_clear(&d);
  }
  cu_text_put(&text, '\n');
  cu_write_text(stdout, &text);
}

// A file that is read one character ahead, with all that was read so far.
typedef struct {
  FILE *file;
  int next;
  cu_text text;
} cu_input;

CU_HOST void cu_input_take(cu_input *in) {
  // A zero byte would end the text early, and hide what follows it.
  cu_text_put(&in->text, (char)(in->next == '\0' ? '?' : in->next));
  in->next = getc(in->file);
}

CU_HOST void cu_input_take_blanks(cu_input *in) {
  while (cu_is_blank(in->next)) {
    cu_input_take(in);
  }
}

CU_HOST cu_input cu_input_begin(FILE *file) {
  file = file ? file : stdin;
  cu_input in = {file, getc(file), cu_text_growing()};
  cu_input_take_blanks(&in);
  return in;
}

// Puts the character back that was read ahead. The text is the caller's to free.
CU_HOST const char *cu_input_end(cu_input *in) {
  (void)ungetc(in->next, in->file);
  return cu_text_finish(&in->text);
}

// All three return the count of characters read, or 0 if they were no number.
CU_HOST size_t cu_mpz_inp_str(cu_mpz_ptr r, FILE *file, int base) {
  cu_input in = cu_input_begin(file);
  if (in.next == '-') {
    cu_input_take(&in);
  }
  int radix = base == 0 ? 10 : base;
  if (base == 0 && in.next == '0') {
    cu_input_take(&in);
    const char start[] = {'0', (char)in.next, '\0'};
    const char *rest = start;
    radix = cu_integer_prefix(&rest);
    if (rest != start) {
      cu_input_take(&in);
    }
  }
  while (cu_digit_value(in.next, radix) >= 0) {
    cu_input_take(&in);
  }
  const bool valid = cu_mpz_set_str(r, cu_input_end(&in), base) == 0;
  free(in.text.characters);
  return valid ? in.text.length : 0;
}

CU_HOST size_t cu_mpfr_inp_str(cu_mpfr_ptr r, FILE *file, int base, cu_mpfr_rnd_t rnd) {
  cu_input in = cu_input_begin(file);
  const size_t blanks = in.text.length;
  while (in.next != EOF && !cu_is_blank(in.next)) {
    cu_input_take(&in);
  }
  const char *const text = cu_input_end(&in);
  const bool valid = in.text.length != blanks && cu_mpfr_set_str(r, text, base, rnd) == 0;
  free(in.text.characters);
  return valid ? in.text.length : 0;
}

// One part of a complex number: up to a blank or a parenthesis, but a NaN with its payload.
CU_HOST void cu_input_take_part(cu_input *in) {
  const size_t start = in->text.length;
  while (in->next != EOF && !cu_is_blank(in->next) && in->next != '(' && in->next != ')') {
    cu_input_take(in);
  }
  if (in->next == '(' &&
      cu_scan_numeral(cu_text_finish(&in->text) + start, 10).kind == CU_KIND_NAN) {
    do {
      cu_input_take(in);
    } while (cu_digit_value(in->next, CU_BASE_MAX) >= 0 || in->next == '_');
    if (in->next == ')') {
      cu_input_take(in);
    }
  }
}

// Returns the ternary value, or -1; the count of characters goes in *count, unless that is NULL.
CU_HOST int cu_mpc_inp_str(cu_mpc_ptr r, FILE *file, size_t *count, int base, cu_mpc_rnd_t rnd) {
  cu_input in = cu_input_begin(file);
  const bool pair = in.next == '(';
  if (pair) {
    cu_input_take(&in);
    cu_input_take_blanks(&in);
  }
  cu_input_take_part(&in);
  if (pair && cu_is_blank(in.next)) {
    cu_input_take_blanks(&in);
    cu_input_take_part(&in);
    cu_input_take_blanks(&in);
    if (in.next == ')') {
      cu_input_take(&in);
    }
  }
  const int ternary = cu_mpc_set_str(r, cu_input_end(&in), base, rnd);
  free(in.text.characters);
  if (count) {
    *count = in.text.length;
  }
  return ternary;
}

#endif

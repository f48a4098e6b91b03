// Steers a line of antennas into 181 directions at once, and finds the one that a wave comes from.
#include <complex.h>
#include <math.h>

#include "mpc_cuda/cu_cgemm.h"
#include "support/status.h"

enum { ANTENNAS = 64, BEAMS = 181, SAMPLES = 256, CHANNELS = 4 };

static float complex weights[BEAMS][ANTENNAS];
static float complex samples[CHANNELS][ANTENNAS][SAMPLES];
static float complex beams[CHANNELS][BEAMS][SAMPLES];

// The antennas are half a wavelength apart.
static float complex wave_at(int antenna, int degrees) {
  const double pi = acos(-1);
  return (float complex)cexp(I * pi * antenna * sin(degrees * pi / 180));
}

// Any device memory would do; arrays give some on either back end.
static cu_array *on_device(const void *numbers, size_t bytes) {
  cu_array *a;
  require(
      cu_array_from_host(&a, cu_dtype_of(CU_TYPE_UINT8), (cu_shape){1, {(cu_i64)bytes}}, numbers));
  return a;
}

static void *data_of(const cu_array *a) { return cu_array_layout_of(a)->data; }

int main() {
  for (int antenna = 0; antenna < ANTENNAS; antenna++) {
    for (int beam = 0; beam < BEAMS; beam++) {
      weights[beam][antenna] = wave_at(antenna, beam - 90);
    }
    for (int i = 0; i < CHANNELS * SAMPLES; i++) {
      samples[i / SAMPLES][antenna][i % SAMPLES] = wave_at(antenna, 23) * cexpf(I * (float)i);
    }
  }
  cu_array *const w = on_device(weights, sizeof weights);
  cu_array *const x = on_device(samples, sizeof samples);
  cu_array *const y = on_device(beams, sizeof beams);

  const cu_cgemm_problem problem = {.input = CU_NARROW_FLOAT32,
                                    .output = CU_NARROW_FLOAT32,
                                    .batch = CHANNELS,
                                    .m = BEAMS,
                                    .n = SAMPLES,
                                    .k = ANTENNAS,
                                    .a = {.conjugated = true, .shared = true}};
  const cu_cgemm_factor alpha = {1.0 / ANTENNAS, 0};
  const cu_cgemm_factor beta = {0, 0};
  cu_cgemm_plan *plan;
  require(cu_cgemm_create(&plan, &problem));
  require(cu_cgemm_prepare(plan, data_of(w), nullptr, nullptr));
  require(cu_cgemm_run(plan, data_of(y), alpha, nullptr, data_of(x), beta, nullptr));
  require(cu_array_to_host(beams, y));

  int best = 0;
  for (int beam = 0; beam < BEAMS; beam++) {
    best = cabsf(beams[0][beam][0]) > cabsf(beams[0][best][0]) ? beam : best;
  }
  printf("a wave of amplitude %.3f comes from %d degrees\n", cabsf(beams[0][best][0]), best - 90);
  cu_cgemm_destroy(plan);
  cu_array_free(w), cu_array_free(x), cu_array_free(y);
}

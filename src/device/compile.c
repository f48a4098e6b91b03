#include "compile.h"

#include <pthread.h>

#include "library.h"
#include "mpc_cuda/text/numeral.h"
#include "source.h"

// kernels/kernel.h with all that it includes, and its SHA-256; see cmake/embed.cmake.
extern const char cu_embedded_text[];
extern const char cu_embedded_hash[];

#define NVRTC_FUNCTIONS(X)                                                                \
  X(nvrtcVersion, (int *, int *))                                                         \
  X(nvrtcCreateProgram,                                                                   \
    (void **, const char *, const char *, int, const char *const *, const char *const *)) \
  X(nvrtcCompileProgram, (void *, int, const char *const *))                              \
  X(nvrtcGetProgramLogSize, (void *, size_t *))                                           \
  X(nvrtcGetProgramLog, (void *, char *))                                                 \
  X(nvrtcGetCUBINSize, (void *, size_t *))                                                \
  X(nvrtcGetCUBIN, (void *, char *))                                                      \
  X(nvrtcDestroyProgram, (void **))

static struct {
  NVRTC_FUNCTIONS(CU_POINTER_TO)
} nvrtc;
static const char *fault;

static void open_compiler() {
  static const char *const names[] = {NVRTC_FUNCTIONS(CU_NAME_OF)};
  void *const library = cu_open_toolkit_library("nvrtc");
  if (!library || cu_find_functions(library, &nvrtc, names, sizeof names / sizeof *names)) {
    fault = "NVRTC 12 or 13 is missing: put libnvrtc.so.13 on LD_LIBRARY_PATH";
  }
}

const char *cu_compiler_fault() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, open_compiler);
  return fault;
}

#define FIXED_OPTIONS "-std=c++20", "-fmad=false", "-w"

// The source, after a comment with all else that decides the code.
static cu_blob source_of(const cu_program *program, int architecture, const char *const *options,
                         int count) {
  cu_blob source = {nullptr, 0};
  int major = 0;
  int minor = 0;
  FILE *const file = open_memstream(&source.bytes, &source.size);
  if (file) {
    nvrtc.nvrtcVersion(&major, &minor);
    (void)fprintf(file, "// NVRTC %d.%d, headers %s", major, minor, cu_embedded_hash);
    for (int i = 0; i < count; i++) {
      (void)fprintf(file, " %s", options[i]);
    }
    (void)fputc('\n', file);
    cu_write_source(file, program, architecture);
    (void)fclose(file);
  }
  return source;
}

static cu_array_status compile(cu_blob *cubin, cu_blob source, const char *const *options,
                               int count) {
  const char *const text = cu_embedded_text;
  const char *const name = "kernel.h";
  void *unit = nullptr;
  const bool compiled =
      nvrtc.nvrtcCreateProgram(&unit, source.bytes, "mpc_cuda.cu", 1, &text, &name) == 0 &&
      nvrtc.nvrtcCompileProgram(unit, count, options) == 0;
  cu_blob output = {nullptr, 0};
  (compiled ? nvrtc.nvrtcGetCUBINSize : nvrtc.nvrtcGetProgramLogSize)(unit, &output.size);
  output.bytes = calloc(output.size + 1, 1);
  if (output.bytes) {
    (compiled ? nvrtc.nvrtcGetCUBIN : nvrtc.nvrtcGetProgramLog)(unit, output.bytes);
  }
  nvrtc.nvrtcDestroyProgram(&unit);
  *cubin = output;
  return !output.bytes ? cu_refuse(CU_ARRAY_NO_MEMORY, "out of host memory for a compiled kernel")
         : !compiled
             ? cu_refuse(CU_ARRAY_DEVICE_ERROR, "NVRTC cannot compile a kernel with %s: %.800s",
                         options[0], output.bytes)
             : CU_ARRAY_OK;
}

static cu_array_status build(void **kernel, const cu_program *program, int architecture,
                             cu_loader load) {
  char target[32];
  (void)snprintf(target, sizeof target, "-arch=sm_%d", architecture);
  const char *const options[] = {target, FIXED_OPTIONS};
  const int count = sizeof options / sizeof *options;
  const cu_blob source = source_of(program, architecture, options, count);
  if (!source.bytes) {
    return cu_refuse(CU_ARRAY_NO_MEMORY, "out of host memory for a kernel's source");
  }
  cu_array_status status = CU_ARRAY_OK;
  cu_blob cubin = cu_cache_read(source);
  if (!cubin.bytes && (status = compile(&cubin, source, options, count)) == CU_ARRAY_OK) {
    cu_cache_write(source, cubin);
  }
  status = status == CU_ARRAY_OK && load ? load(kernel, cubin.bytes) : status;
  free(cubin.bytes);
  free(source.bytes);
  return status;
}

// Entries last as long as the process. Each has a lock of its own, so that only the threads which
// want a kernel wait while it compiles.
typedef struct entry {
  struct entry *next;
  pthread_mutex_t lock;
  void *kernel;
  bool built;
  int architecture;
  size_t size;
  char program[];
} entry;

static constexpr int BUCKETS = 1024;

static entry *entry_for(const cu_program *program, int architecture) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static entry *buckets[BUCKETS];
  const size_t size = cu_program_bytes(program);
  entry **const bucket = &buckets[cu_hash(program, size) % BUCKETS];
  pthread_mutex_lock(&lock);
  entry *found = *bucket;
  while (found && (found->architecture != architecture || found->size != size ||
                   memcmp(found->program, program, size) != 0)) {
    found = found->next;
  }
  if (!found && (found = calloc(1, sizeof *found + size))) {
    pthread_mutex_init(&found->lock, nullptr);
    memcpy(found->program, program, found->size = size);
    found->architecture = architecture;
    found->next = *bucket;
    *bucket = found;
  }
  pthread_mutex_unlock(&lock);
  return found;
}

cu_array_status cu_kernel_for(void **kernel, const cu_program *program, int architecture,
                              cu_loader load) {
  entry *const e = entry_for(program, architecture);
  if (!e) {
    return cu_refuse(CU_ARRAY_NO_MEMORY, "out of host memory for a kernel");
  }
  pthread_mutex_lock(&e->lock);
  const cu_array_status status =
      e->built ? CU_ARRAY_OK : build(&e->kernel, program, architecture, load);
  e->built = status == CU_ARRAY_OK;
  *kernel = e->kernel;
  pthread_mutex_unlock(&e->lock);
  return status;
}

cu_array_status cu_precompiled_architecture(int *architecture) {
  const char *const setting = getenv("MPC_CUDA_PRECOMPILE");
  const char *text = cu_skip_blanks(setting ? setting : "");
  *architecture = 0;
  if (*text == '\0') {
    return CU_ARRAY_OK;
  }
  char *end;
  cu_skip_word(&text, "sm_");
  const long number = strtol(text, &end, 10);
  if (number < 75 || number > 999 || *cu_skip_blanks(end) != '\0') {
    return cu_refuse(CU_ARRAY_BAD_VALUE,
                     "MPC_CUDA_PRECOMPILE is '%.40s'; give one architecture, as sm_90 or 90",
                     setting);
  }
  *architecture = (int)number;
  return cu_compiler_fault() ? cu_refuse(CU_ARRAY_DEVICE_ERROR, "%s", fault) : CU_ARRAY_OK;
}

cu_array_status cu_precompile(const cu_program *program) {
  void *unused;
  int architecture;
  const cu_array_status status = cu_precompiled_architecture(&architecture);
  return status != CU_ARRAY_OK || architecture == 0
             ? status
             : cu_kernel_for(&unused, program, architecture, nullptr);
}

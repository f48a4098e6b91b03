// The GPU back end, on CUDA's driver interface. Handles are void pointers and device addresses
// plain pointers, so no CUDA header is needed.
#include <pthread.h>

#include "compile.h"
#include "device.h"
#include "library.h"
#include "source.h"

typedef struct {
  int allocation_type, handle_types, location_type, location;
  char reserved[112];
} pool_properties;

#define DRIVER_FUNCTIONS(X)                                                                        \
  X(cuInit, (unsigned))                                                                            \
  X(cuGetErrorString, (int, const char **))                                                        \
  X(cuDeviceGetCount, (int *))                                                                     \
  X(cuStreamQuery, (void *))                                                                       \
  X(cuDeviceGetAttribute, (int *, int, int))                                                       \
  X(cuDeviceTotalMem_v2, (size_t *, int))                                                          \
  X(cuDevicePrimaryCtxRetain, (void **, int))                                                      \
  X(cuCtxGetCurrent, (void **))                                                                    \
  X(cuCtxSetCurrent, (void *))                                                                     \
  X(cuCtxPushCurrent_v2, (void *))                                                                 \
  X(cuCtxPopCurrent_v2, (void **))                                                                 \
  X(cuCtxGetDevice, (int *))                                                                       \
  X(cuCtxSynchronize, (void))                                                                      \
  X(cuPointerGetAttribute, (void *, int, const void *))                                            \
  X(cuMemPoolCreate, (void **, const pool_properties *))                                           \
  X(cuMemPoolSetAttribute, (void *, int, void *))                                                  \
  X(cuMemAllocFromPoolAsync, (void **, size_t, void *, void *))                                    \
  X(cuMemFreeAsync, (void *, void *))                                                              \
  X(cuMemHostAlloc, (void **, size_t, unsigned))                                                   \
  X(cuMemsetD8Async, (void *, unsigned char, size_t, void *))                                      \
  X(cuMemcpyAsync, (void *, const void *, size_t, void *))                                         \
  X(cuStreamSynchronize, (void *))                                                                 \
  X(cuLibraryLoadData,                                                                             \
    (void **, const void *, void *, void **, unsigned, void *, void **, unsigned))                 \
  X(cuLibraryGetKernel, (void **, void *, const char *))                                           \
  X(cuKernelSetAttribute, (int, int, void *, int))                                                 \
  X(cuLaunchKernel, (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
                     void *, void **, void **))

enum { OUT_OF_MEMORY = 2, STUB_LIBRARY = 34, NO_DEVICE = 100, NOT_READY = 600 };
enum { MULTIPROCESSORS = 16, CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
enum {
  PINNED = 1,
  ON_DEVICE = 1,
  RELEASE_THRESHOLD = 4,
  PORTABLE_AND_MAPPED = 3,
  DEVICE_POINTER = 3,
  MOST_SHARED_BYTES = 8
};

static struct {
  DRIVER_FUNCTIONS(CU_POINTER_TO)
} driver;
static pthread_once_t opened = PTHREAD_ONCE_INIT;
static bool present;
static char fault[200];

// Where the kernels of one stream note a failure, in host memory.
typedef struct stream_record {
  cu_failure failure;
  struct stream_record *next;
  void *stream;
} stream_record;

// One for each CUDA context, for as long as the process lasts.
typedef struct gpu {
  cu_device device;
  struct gpu *next;
  void *context, *pool, *blas;
  stream_record *records;
  size_t memory;
  int architecture, multiprocessors;
} gpu;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static gpu *gpus;
static thread_local void *stream;

void *cu_exchange_stream(void *new_stream) {
  void *const previous = stream;
  stream = new_stream;
  return previous;
}

void cu_array_set_stream(void *new_stream) { stream = new_stream; }

static const char *explain(int result) {
  const char *text = nullptr;
  driver.cuGetErrorString(result, &text);
  return text ? text : "an unknown error";
}

static cu_array_status check(int result, const char *action) {
  return result == 0
             ? CU_ARRAY_OK
             : cu_refuse(result == OUT_OF_MEMORY ? CU_ARRAY_NO_MEMORY : CU_ARRAY_DEVICE_ERROR,
                         "CUDA cannot %s: %s", action, explain(result));
}

static void open_driver() {
  static const char *const names[] = {DRIVER_FUNCTIONS(CU_NAME_OF)};
  void *const library = dlopen("libcuda.so.1", RTLD_LAZY);
  if (!library) {
    return;
  }
  const char *const missing =
      cu_find_functions(library, &driver, names, sizeof names / sizeof *names);
  const int result = driver.cuInit ? driver.cuInit(0) : NO_DEVICE;
  present = result != NO_DEVICE && result != STUB_LIBRARY;
  if (present) {
    const char *const reason = missing       ? "the driver is older than CUDA 12"
                               : result != 0 ? explain(result)
                                             : cu_compiler_fault();
    (void)snprintf(fault, sizeof fault, "%s", reason ? reason : "");
  }
}

static cu_array_status allocate(cu_device *device, void **memory, size_t bytes) {
  const gpu *const g = (gpu *)device;
  const int result = bytes > g->memory
                         ? OUT_OF_MEMORY
                         : driver.cuMemAllocFromPoolAsync(memory, bytes, g->pool, stream);
  return result == OUT_OF_MEMORY
             ? cu_refuse(CU_ARRAY_NO_MEMORY,
                         "out of GPU memory for %zu bytes; the GPU has %zu in all", bytes,
                         g->memory)
             : check(result, "allocate memory");
}

// A thread that has moved on to another device, or never had one, frees on the default stream.
static void release(cu_device *device, void *memory) {
  void *const own = ((gpu *)device)->context;
  void *current = nullptr;
  driver.cuCtxGetCurrent(&current);
  if (current == own) {
    driver.cuMemFreeAsync(memory, stream);
  } else if (driver.cuCtxPushCurrent_v2(own) == 0) {
    driver.cuMemFreeAsync(memory, nullptr);
    driver.cuCtxPopCurrent_v2(&current);
  }
}

static cu_array_status clear(cu_device *, void *memory, size_t bytes) {
  return check(driver.cuMemsetD8Async(memory, 0, bytes, stream), "clear memory");
}

// The stream's record; unless `make` is set, nullptr if it has none yet.
static cu_array_status find_record(stream_record **record, gpu *g, bool make) {
  int result = 0;
  pthread_mutex_lock(&lock);
  for (*record = g->records; *record && (*record)->stream != stream;) {
    *record = (*record)->next;
  }
  if (!*record && make &&
      (result = driver.cuMemHostAlloc((void **)record, sizeof **record, PORTABLE_AND_MAPPED)) ==
          0) {
    **record = (stream_record){.next = g->records, .stream = stream};
    g->records = *record;
  }
  pthread_mutex_unlock(&lock);
  return check(result, "allocate pinned memory");
}

static cu_array_status copy(cu_device *device, void *to, const void *from, size_t bytes) {
  stream_record *record;
  while (cu_is_interruptible() && driver.cuStreamQuery(stream) == NOT_READY) {
    if (cu_check_interrupt() != CU_ARRAY_OK) {
      return CU_ARRAY_CANCELLED;
    }
  }
  const int result = bytes != 0 ? driver.cuMemcpyAsync(to, from, bytes, stream) : 0;
  const cu_array_status status =
      check(result != 0 ? result : driver.cuStreamSynchronize(stream), "finish the stream's work");
  find_record(&record, (gpu *)device, false);
  if (status != CU_ARRAY_OK || !record || record->failure.raised == 0) {
    return status;
  }
  const cu_failure failure = record->failure;
  record->failure.raised = 0;
  return cu_refuse_for(&failure);
}

static cu_array_status load(void **kernel, const void *cubin) {
  void *library;
  const int result =
      driver.cuLibraryLoadData(&library, cubin, nullptr, nullptr, 0, nullptr, nullptr, 0);
  return check(result != 0 ? result : driver.cuLibraryGetKernel(kernel, library, "cu_kernel"),
               "load a kernel");
}

// One thread for each position. Threads that need slabs are as many as can run at once, or as a
// sixteenth of the memory allows, and take positions in turn.
static cu_i64 threads_for(const gpu *g, cu_i64 positions, size_t slab_bytes) {
  const cu_i64 blocks = slab_bytes == 0
                            ? 0x7FFFFFFF
                            : cu_min64(4LL * g->multiprocessors,
                                       (cu_i64)(g->memory / 16 / slab_bytes / CU_BLOCK_THREADS));
  return cu_min64(positions, cu_max64(blocks, 1) * CU_BLOCK_THREADS);
}

// Whole blocks, in a number that fills the multiprocessors evenly however many fit on one.
static cu_i64 teams_for(const gpu *g, cu_i64 positions, int teams) {
  return cu_min64((positions + teams - 1) / teams, 12LL * g->multiprocessors) * teams;
}

static cu_array_status launch(cu_device *device, const cu_program *program, cu_launch *arguments) {
  gpu *const g = (gpu *)device;
  const cu_gpu_layout layout = cu_gpu_layout_of(program, g->architecture);
  const size_t slab_bytes =
      layout.value_bytes + layout.arena_bytes + (layout.arena_bytes != 0 ? sizeof(size_t) : 0);
  const int shared_bytes = 4 * layout.teams * layout.team_words;
  stream_record *record = nullptr;
  void *kernel;
  if (program->shape.kind == CU_KERNEL_FINISH_SUM && arguments->length >= CU_SHARED_SUM_FROM) {
    arguments->positions *= CU_BLOCK_THREADS;
  }
  arguments->threads = layout.teams != 0 ? teams_for(g, arguments->positions, layout.teams)
                                         : threads_for(g, arguments->positions, slab_bytes);
  arguments->slabs = nullptr;
  cu_array_status status = cu_kernel_for(&kernel, program, g->architecture, load);
  status =
      status == CU_ARRAY_OK && layout.needs.has_functions ? find_record(&record, g, true) : status;
  if (status == CU_ARRAY_OK && shared_bytes != 0) {
    status =
        check(driver.cuKernelSetAttribute(MOST_SHARED_BYTES, shared_bytes, kernel, device->number),
              "reserve shared memory");
  }
  if (status == CU_ARRAY_OK && slab_bytes != 0) {
    status = allocate(device, (void **)&arguments->slabs, slab_bytes * (size_t)arguments->threads);
  }
  if (status != CU_ARRAY_OK) {
    return status;
  }
  arguments->failure = record ? &record->failure : nullptr;
  void *parameters[] = {arguments};
  const int per_block = layout.teams != 0 ? layout.teams : layout.threads;
  const unsigned blocks = (unsigned)((arguments->threads + per_block - 1) / per_block);
  status = check(driver.cuLaunchKernel(kernel, blocks, 1, 1, (unsigned)layout.threads, 1, 1,
                                       (unsigned)shared_bytes, stream, parameters, nullptr),
                 "launch a kernel");
  if (arguments->slabs) {
    release(device, arguments->slabs);
  }
  return status;
}

static cu_array_status multiply(cu_device *device, const cu_tensor_products *products) {
  void *workspace = nullptr;
  cu_array_status status = allocate(device, &workspace, CU_TENSOR_WORKSPACE);
  if (status == CU_ARRAY_OK) {
    status = cu_tensor_multiply(products, &((gpu *)device)->blas, workspace, stream);
    release(device, workspace);
  }
  return status;
}

static cu_array_status architecture(cu_device *device, int *number) {
  *number = ((gpu *)device)->architecture;
  return CU_ARRAY_OK;
}

static bool reaches(cu_device *, const void *memory) {
  void *address = nullptr;
  return driver.cuPointerGetAttribute(&address, DEVICE_POINTER, memory) == 0 && address == memory;
}

static void drain(cu_device *device) {
  void *context = ((gpu *)device)->context;
  if (driver.cuCtxPushCurrent_v2(context) == 0) {
    driver.cuCtxSynchronize();
    driver.cuCtxPopCurrent_v2(&context);
  }
}

// The pool keeps up to a quarter of the memory for later arrays.
static cu_array_status add_gpu(void *context) {
  gpu found = {.device = {CU_BACKEND_GPU, 0, 0, multiply, allocate, release, clear, copy, launch,
                          architecture, reaches, drain},
               .next = gpus,
               .context = context};
  pool_properties properties = {.allocation_type = PINNED, .location_type = ON_DEVICE};
  int major = 0;
  int minor = 0;
  int result = driver.cuCtxGetDevice(&properties.location);
  driver.cuDeviceGetAttribute(&major, CAPABILITY_MAJOR, properties.location);
  driver.cuDeviceGetAttribute(&minor, CAPABILITY_MINOR, properties.location);
  driver.cuDeviceGetAttribute(&found.multiprocessors, MULTIPROCESSORS, properties.location);
  driver.cuDeviceTotalMem_v2(&found.memory, properties.location);
  found.device.number = properties.location;
  found.architecture = 10 * major + minor;
  if (result == 0 && found.architecture < 75) {
    return cu_refuse(
        CU_ARRAY_DEVICE_ERROR,
        "the GPU is sm_%d, older than sm_75; set MPC_CUDA_BACKEND=cpu to do without it",
        found.architecture);
  }
  cu_u64 kept = found.device.workspace = found.memory / 4;
  result = result != 0 ? result : driver.cuMemPoolCreate(&found.pool, &properties);
  result =
      result != 0 ? result : driver.cuMemPoolSetAttribute(found.pool, RELEASE_THRESHOLD, &kept);
  gpu *const g = result == 0 ? malloc(sizeof *g) : nullptr;
  if (g) {
    *g = found;
    gpus = g;
  }
  return check(result == 0 && !g ? OUT_OF_MEMORY : result, "make a memory pool");
}

int cu_gpu_count() {
  int count = 0;
  pthread_once(&opened, open_driver);
  return present && *fault == '\0' && driver.cuDeviceGetCount(&count) == 0 ? count : 0;
}

cu_array_status cu_use_gpu(int number) {
  void *context = nullptr;
  const int result = driver.cuDevicePrimaryCtxRetain(&context, number);
  return check(result != 0 ? result : driver.cuCtxSetCurrent(context), "use the GPU");
}

cu_array_status cu_gpu_device(cu_device **device) {
  pthread_once(&opened, open_driver);
  *device = nullptr;
  if (!present || *fault != '\0') {
    return present ? cu_refuse(CU_ARRAY_DEVICE_ERROR,
                               "there is a GPU, but it cannot be used: %s. Set "
                               "MPC_CUDA_BACKEND=cpu to do without it",
                               fault)
                   : CU_ARRAY_OK;
  }
  // As with CUDA's runtime, a thread that has chosen no device gets the first.
  void *context = nullptr;
  cu_array_status status = check(driver.cuCtxGetCurrent(&context), "use the GPU");
  if (status == CU_ARRAY_OK && !context && (status = cu_use_gpu(0)) == CU_ARRAY_OK) {
    driver.cuCtxGetCurrent(&context);
  }
  pthread_mutex_lock(&lock);
  gpu *g = gpus;
  while (g && g->context != context) {
    g = g->next;
  }
  if (!g && status == CU_ARRAY_OK && (status = add_gpu(context)) == CU_ARRAY_OK) {
    g = gpus;
  }
  pthread_mutex_unlock(&lock);
  *device = g ? &g->device : nullptr;
  return status;
}

// The CPU back end: interprets a program, on all cores.
#include <fenv.h>
#include <setjmp.h>

#include "compile.h"
#include "device.h"
#include "needs.h"

typedef struct {
  const cu_program *program;
  const cu_launch *launch;
  cu_needs needs;
  cu_routine routines[CU_INSTRUCTIONS_MAX];
} cpu_job;

static void run(const cpu_job *job, const cu_value *values, int first, int end,
                const cu_place *place, cu_i64 k, cu_work work);

#define CU_PARAMETERS , const cpu_job *job, const cu_value *values, cu_work work
#define CU_DECLARE const cu_kernel_shape shape = job->program->shape
#define CU_VALUE(i) values[i]
#define CU_MODE(i) job->program->instructions[i].rnd
#define CU_RUN(first, end) run(job, values, first, end, &place, k, work)
#define CU_COUNT job->program->count
#include "../kernels/kernel.h"

static void run(const cpu_job *job, const cu_value *values, int first, int end,
                const cu_place *place, cu_i64 k, cu_work work) {
  for (int i = first; i < end; i++) {
    const cu_instruction *const step = &job->program->instructions[i];
    const int *const at = step->operands;
    if (job->routines[i]) {
      job->routines[i](values[i], values[at[0]], values[at[1]], values[at[2]], values[at[3]],
                       step->rnd, work);
    } else {
      cu_fetch(values[i], step->operation, at[0], values[at[1]], job->launch, job->program->shape,
               place, k, CU_LOOPED);
    }
  }
}

static void run_positions(void *context, cu_i64 first, cu_i64 end, void *scratch) {
  const cpu_job *const job = context;
  cu_value values[CU_INSTRUCTIONS_MAX];
  cu_word *words = memset(scratch, 0, job->needs.values * sizeof *words);
  for (int i = 0; i < job->program->count; i++) {
    values[i] = cu_value_at(words, job->program->instructions[i].type);
    words += cu_words_for_value(values[i].type);
  }
  for (cu_i64 position = first; position < end; position++) {
    cu_kernel_at(job->launch, position, job, values, cu_work_looped((cu_limb *)words));
  }
}

typedef struct {
  jmp_buf landing;
  cu_failure *failure;
} rescue;

static thread_local rescue *current_rescue;

[[noreturn]] void cu_give_up(const char *format, cu_i64 value) {
  cu_failure *const failure = current_rescue->failure;
  if (__atomic_exchange_n(&failure->raised, 1, __ATOMIC_RELAXED) == 0) {
    failure->value = value;
    (void)snprintf(failure->format, sizeof failure->format, "%s", format);
  }
  longjmp(current_rescue->landing, 1);
}

// The caller's floating-point modes, such as flushing to zero, must not reach the results.
static void run_range(cu_failure *failure, cu_task task, void *context, cu_i64 first, cu_i64 end,
                      size_t scratch_bytes) {
  rescue own;
  fenv_t modes;
  void *const scratch = malloc(scratch_bytes + 1);
  own.failure = failure;
  current_rescue = &own;
  fegetenv(&modes);
  fesetenv(FE_DFL_ENV);
  if (setjmp(own.landing) == 0) {
    scratch ? task(context, first, end, scratch) : cu_fail_for_memory();
  }
  fesetenv(&modes);
  current_rescue = nullptr;
  free(scratch);
}

cu_array_status cu_cpu_each(cu_i64 count, size_t scratch_bytes, cu_task task, void *context) {
  // Scratch stands for the cost of an element.
  const cu_i64 range = cu_max64(count / 16384, 1 + (1 << 18) / (cu_i64)(scratch_bytes + 256));
  cu_failure failure;
  failure.raised = 0;
  cu_array_status interruption = CU_ARRAY_OK;
  if (count <= range) {
    run_range(&failure, task, context, 0, count, scratch_bytes);
  } else {
#pragma omp parallel for schedule(dynamic)
    for (cu_i64 first = 0; first < count; first += range) {
      if (__atomic_load_n(&failure.raised, __ATOMIC_RELAXED) == 0) {
        run_range(&failure, task, context, first, cu_min64(first + range, count), scratch_bytes);
        if (cu_check_interrupt() != CU_ARRAY_OK) {
          interruption = CU_ARRAY_CANCELLED;
          __atomic_store_n(&failure.raised, 1, __ATOMIC_RELAXED);
        }
      }
    }
  }
  return failure.raised != 0 && interruption == CU_ARRAY_OK ? cu_refuse_for(&failure)
                                                            : interruption;
}

static cu_array_status launch(cu_device *, const cu_program *program, cu_launch *arguments) {
  cpu_job job;
  job.program = program;
  job.launch = arguments;
  job.needs = cu_needs_of(program);
  for (int i = 0; i < program->count; i++) {
    job.routines[i] =
        cu_routine_for(program->instructions[i].operation, program->instructions[i].domain);
  }
  const cu_array_status status = cu_precompile(program);
  return status != CU_ARRAY_OK
             ? status
             : cu_cpu_each(arguments->positions,
                           (job.needs.values + (size_t)job.needs.scratch) * sizeof(cu_word),
                           run_positions, &job);
}

static cu_array_status allocate(cu_device *, void **memory, size_t bytes) {
  *memory = malloc(bytes);
  return *memory ? CU_ARRAY_OK
                 : cu_refuse(CU_ARRAY_NO_MEMORY, "out of host memory for %zu bytes", bytes);
}

static void release(cu_device *, void *memory) { free(memory); }

static cu_array_status clear(cu_device *, void *memory, size_t bytes) {
  memset(memory, 0, bytes);
  return CU_ARRAY_OK;
}

static cu_array_status copy(cu_device *, void *to, const void *from, size_t bytes) {
  if (bytes != 0) {
    memcpy(to, from, bytes);
  }
  return CU_ARRAY_OK;
}

static cu_array_status architecture(cu_device *, int *precompiled) {
  return cu_precompiled_architecture(precompiled);
}

static bool reaches(cu_device *, const void *) { return true; }
static void drain(cu_device *) {}

cu_device *cu_cpu_device() {
  static cu_device cpu = {CU_BACKEND_CPU, -1,   1 << 30, cu_multiply_on_cpu, allocate, release,
                          clear,          copy, launch,  architecture,       reaches,  drain};
  return &cpu;
}

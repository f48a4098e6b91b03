// The two back ends behind one interface. The GPU's calls are on the calling thread's stream.
#ifndef MPC_CUDA_DEVICE_DEVICE_H
#define MPC_CUDA_DEVICE_DEVICE_H

#include "../status.h"

typedef struct cu_device cu_device;

// A batch of matrices. Both distances count numbers.
typedef struct {
  void *data;
  cu_i64 pitch, stride;  // from one row, and one matrix, to the next
} cu_tensor_matrix;

// c = alpha a b^T + beta c, where a and b have `sides` rows of `depth` numbers. Rows start and end
// at multiples of 16 bytes. Bytes take no factors, and a depth below 2^17.
typedef struct {
  int input, output;  // see kernels/narrow.h
  cu_i64 count, sides[2], depth;
  cu_tensor_matrix matrices[3];
  float alpha, beta;
} cu_tensor_products;

struct cu_device {
  cu_backend backend;
  int number;        // of the GPU; -1 for the CPU
  size_t workspace;  // what a matrix product may take by default
  cu_array_status (*multiply)(cu_device *device, const cu_tensor_products *products);
  cu_array_status (*allocate)(cu_device *device, void **memory, size_t bytes);
  void (*release)(cu_device *device, void *memory);
  cu_array_status (*clear)(cu_device *device, void *memory, size_t bytes);
  // To or from the host, after all earlier work; with no bytes it only waits.
  cu_array_status (*copy)(cu_device *device, void *to, const void *from, size_t bytes);
  cu_array_status (*launch)(cu_device *device, const cu_program *program, cu_launch *launch);
  // Of the GPU that kernels are compiled for, as 90; 0 if there is none.
  cu_array_status (*architecture)(cu_device *device, int *architecture);
  bool (*reaches)(cu_device *device, const void *memory);
  // Waits for all streams.
  void (*drain)(cu_device *device);
};

// Sets the calling thread's stream, and returns the one before.
void *cu_exchange_stream(void *new_stream);

// The calling thread's.
cu_array_status cu_device_current(cu_device **device);

cu_device *cu_cpu_device();

// *device is nullptr, with no failure, if the machine has no GPU.
cu_array_status cu_gpu_device(cu_device **device);

int cu_gpu_count();
cu_array_status cu_use_gpu(int number);

// By cuBLASLt, whose fastest kernels want this many bytes.
static constexpr size_t CU_TENSOR_WORKSPACE = 32 << 20;
cu_array_status cu_tensor_multiply(const cu_tensor_products *products, void **handle,
                                   void *workspace, void *stream);

cu_array_status cu_multiply_on_cpu(cu_device *device, const cu_tensor_products *products);

// Calls task(context, first, end, scratch) for ranges that cover [0, count), on all cores.
typedef void (*cu_task)(void *context, cu_i64 first, cu_i64 end, void *scratch);
cu_array_status cu_cpu_each(cu_i64 count, size_t scratch_bytes, cu_task task, void *context);

// nullptr if the operation has no routine in that domain.
typedef void (*cu_routine)(cu_value, cu_value, cu_value, cu_value, cu_value, cu_mpfr_rnd_t,
                           cu_work);
cu_routine cu_routine_for(int operation, cu_domain domain);

#endif

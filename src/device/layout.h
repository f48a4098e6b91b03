// Where a GPU keeps the values of a program, and how its threads divide the work.
#ifndef MPC_CUDA_DEVICE_LAYOUT_H
#define MPC_CUDA_DEVICE_LAYOUT_H

#include "needs.h"

typedef struct {
  cu_needs needs;
  int threads;  // of a block
  // If not 0, the positions that a block takes at a time, and the shared words of each; see
  // kernels/teams.h.
  int teams, team_words;
  bool streams;                     // whether teams first try real/streamed_sum.h
  size_t value_bytes, arena_bytes;  // of a thread's slab, or a team's; either may be 0
} cu_gpu_layout;

cu_gpu_layout cu_gpu_layout_of(const cu_program *program, int architecture);

// A team's product needs more than its value.
int cu_words_for_step(const cu_instruction *step, bool teamed);

#endif

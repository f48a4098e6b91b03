// What differs between compilers and between host and device: qualifiers, hints and the limb.
#ifndef MPC_CUDA_LIMB_PLATFORM_H
#define MPC_CUDA_LIMB_PLATFORM_H

#ifndef __CUDACC_RTC__
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#endif

#ifdef __CUDACC__
#define CU_HOST_DEVICE __host__ __device__
#else
#define CU_HOST_DEVICE
#endif

#if defined(__CUDA_ARCH__) && !defined(__CUDACC_DEBUG__) && \
    (defined(__OPTIMIZE__) || !defined(__CUDA__))
// Optimised device code. Under -G, or Clang's -O0, nothing unrolls, so the carry flag would have to
// survive loops.
#define CU_USE_PTX 1
#else
#define CU_USE_PTX 0
#endif

#if defined(__GNUC__) || defined(__clang__) || defined(__CUDACC_RTC__)
#define CU_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CU_NEVER_INLINE __attribute__((noinline, unused))
#define CU_MAY_ALIAS __attribute__((may_alias, aligned(4)))
#define CU_ALIGNED_16 __attribute__((aligned(16)))
#else
#define CU_UNLIKELY(condition) (condition)
#define CU_NEVER_INLINE __declspec(noinline)
#define CU_MAY_ALIAS
#define CU_ALIGNED_16 __declspec(align(16))
#endif

// Unoptimised builds inline nothing: they would give every inlined local its own stack slot.
#if CU_USE_PTX
#define CU_ALWAYS_INLINE __forceinline__
#define CU_OUTLINE_QUALIFIERS inline __noinline__
#elif defined(__OPTIMIZE__) && !defined(__CUDA_ARCH__)
#define CU_ALWAYS_INLINE inline __attribute__((always_inline))
#define CU_OUTLINE_QUALIFIERS CU_NEVER_INLINE
#else
#define CU_ALWAYS_INLINE inline
#define CU_OUTLINE_QUALIFIERS inline
#endif

// CU_INLINE code takes the shape of its caller: constant counts unroll it into registers.
// CU_OUTLINE code exists once in a program and loops.
#define CU_INLINE static CU_HOST_DEVICE CU_ALWAYS_INLINE
#define CU_OUTLINE static CU_HOST_DEVICE CU_OUTLINE_QUALIFIERS

// Looped routines with many callers. The GPU's compiler takes far more than linear time in the size
// of a kernel, so there they exist once; a host gains by inlining them.
#ifdef __CUDA_ARCH__
#define CU_SHARED CU_OUTLINE
#else
#define CU_SHARED CU_INLINE
#endif

// Clang would put a constant table in the GPU's constant memory, which holds only 64 KB.
#if defined(__clang__) && defined(__CUDA__) && defined(__CUDA_ARCH__)
#define CU_TABLE CU_ALIGNED_16 static
#else
#define CU_TABLE CU_ALIGNED_16 static const
#endif

// For what only a host can do, such as reading files.
#define CU_HOST static inline

// For C++ members and templates.
#define CU_METHOD CU_HOST_DEVICE CU_ALWAYS_INLINE

#if defined(__CUDA_ARCH__)
#define CU_UNROLL _Pragma("unroll")
#define CU_NO_UNROLL _Pragma("unroll 1")
#elif defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#define CU_UNROLL _Pragma("GCC unroll 2")
#define CU_NO_UNROLL
#else
#define CU_UNROLL
#define CU_NO_UNROLL
#endif

typedef unsigned int cu_u32;
typedef unsigned long long cu_u64;
typedef long long cu_i64;

// A limb is the widest word that the processor multiplies in one instruction. Significands are
// little-endian, so host and device read the same bytes. MPC_CUDA_NARROW_LIMBS makes a host run
// the device's 32-bit routines, which is how they are tested without a GPU.
#if defined(__SIZEOF_INT128__) && !defined(__CUDA_ARCH__) && !defined(MPC_CUDA_NARROW_LIMBS)
#define CU_LIMB_BITS 64
#define CU_UNROLL_LIMBS 4
typedef cu_u64 CU_MAY_ALIAS cu_limb;
typedef cu_i64 cu_signed_limb;
__extension__ typedef unsigned __int128 cu_limb_pair;
#else
#define CU_LIMB_BITS 32
#define CU_UNROLL_LIMBS 64
typedef cu_u32 CU_MAY_ALIAS cu_limb;
typedef int cu_signed_limb;
typedef cu_u64 cu_limb_pair;
#endif

typedef cu_u32 CU_MAY_ALIAS cu_word;

#if CU_LIMB_BITS == 64 && defined(__x86_64__)
#define CU_USE_X86 1
#else
#define CU_USE_X86 0
#endif

// Integers, and the significands of run-time numbers, are stored in GMP's 64-bit limbs, each of
// which is CU_SPLIT limbs here.
typedef cu_u64 cu_mp_limb_t;
#define CU_SPLIT (64 / CU_LIMB_BITS)
#define CU_MP_LIMBS_FOR(bits) (((bits) + 63) / 64)

// Whether threads have flags and an exponent range of their own; see api/state.h.
#if !defined(__CUDA_ARCH__) || defined(MPC_CUDA_THREAD_STATE)
#define CU_HAS_STATE 1
#else
#define CU_HAS_STATE 0
#endif

#define CU_LIMB_ONES (~(cu_limb)0)
#define CU_LIMB_HALF ((cu_limb)1 << (CU_LIMB_BITS - 1))
#define CU_LIMBS_FOR(bits) (((bits) + CU_LIMB_BITS - 1) / CU_LIMB_BITS)

// How a routine treats its limbs. CU_UNROLLED promises that every count is a compile-time constant
// of at most about CU_UNROLL_LIMBS; the routine then uses no run-time index, which would push the
// limbs out of registers.
typedef enum { CU_LOOPED, CU_UNROLLED } cu_form;

// A for loop that unrolls in the one form and stays small in the other.
#define CU_FOR(form, header, ...) \
  if ((form) == CU_UNROLLED) {    \
    CU_UNROLL                     \
    for                           \
      header __VA_ARGS__          \
  } else {                        \
    CU_NO_UNROLL                  \
    for                           \
      header __VA_ARGS__          \
  }

// For constant expressions.
#define CU_SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define CU_LARGER(a, b) ((a) > (b) ? (a) : (b))

CU_INLINE int cu_min(int a, int b) { return a < b ? a : b; }
CU_INLINE int cu_max(int a, int b) { return a > b ? a : b; }
CU_INLINE cu_i64 cu_min64(cu_i64 a, cu_i64 b) { return a < b ? a : b; }
CU_INLINE cu_i64 cu_max64(cu_i64 a, cu_i64 b) { return a > b ? a : b; }
CU_INLINE cu_i64 cu_multiple_above(cu_i64 size, cu_i64 unit) {
  return (size + unit - 1) / unit * unit;
}

// Put before a call that does much work or is seldom made. ptxas gives a function registers on top
// of its callers', which starves the kernel of threads, unless the function's address is taken:
// then it saves them on the stack. The call stays direct, so the stack's size stays known.
#if CU_USE_PTX
#define CU_SAVE_REGISTERS_FOR(function) asm volatile("" ::"l"(function))
#else
#define CU_SAVE_REGISTERS_FOR(function) (void)0
#endif

// The largest value among the threads of a warp that happen to run with this one. It is only a
// hint: an old GPU, or a host, gives the thread's own.
CU_INLINE int cu_largest_nearby(int value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  unsigned threads;
  asm volatile("activemask.b32 %0;" : "=r"(threads));
  asm volatile("redux.sync.max.s32 %0, %0, %1;" : "+r"(value) : "r"(threads));
#endif
  return value;
}

// Hides a constant count from the optimiser, which would otherwise unroll a looped routine.
CU_INLINE int cu_opaque(int count) {
#if CU_USE_PTX
  asm("" : "+r"(count));
#endif
  return count;
}

#endif

# The host's test files again, compiled as CUDA. Without a GPU a sample is compiled, and skips.
option(MPC_CUDA_ALL_GPU_TESTS "Compile every GPU test" ${HAVE_GPU})

set_source_files_properties(../runtime_arithmetic.cpp ../fixed_arithmetic.cpp ../interface.cpp
                            ../failures.cpp ../runtime_real_functions.cpp ../hard_functions.cpp ../hard_special.cpp ../runtime_special_functions.cpp
                            ../runtime_complex_functions.cpp ../fixed_functions.cpp ../runtime_rounding.cpp ../beyond_reference.cpp ../cmath.cpp ../generic.cpp
                            ../transcripts/integers.cpp ../transcripts/text.cpp ../transcripts/reals.cpp
                            PROPERTIES LANGUAGE CUDA)

# The host half of these programs only drives the GPU.
set(CMAKE_CUDA_FLAGS_RELEASE -O0)

function(add_transcript name topic)
  add_variant(${name} SOURCES ../transcripts/${topic}.cpp $<TARGET_OBJECTS:expected_${topic}>
              DEFINE MPC_CUDA_THREAD_STATE ${ARGN})
endfunction()

if(MPC_CUDA_ALL_GPU_TESTS)
  foreach(bits 2 53 128 160 256 512 1000 1024 2048 4096 65536)
    add_variant(gpu_fixed_arithmetic_${bits} SOURCES ../fixed_arithmetic.cpp DEFINE PRECISION=${bits})
  endforeach()
  add_variant(gpu_runtime_arithmetic_debug SOURCES ../runtime_arithmetic.cpp OPTIONS -G SCALE 0.25)
  add_variant(gpu_fixed_arithmetic_debug SOURCES ../fixed_arithmetic.cpp DEFINE PRECISION=256
              OPTIONS -G)
  add_variant(gpu_fixed_arithmetic_fast_compile SOURCES ../fixed_arithmetic.cpp DEFINE PRECISION=256
              OPTIONS -Ofc=mid)
  add_variant(gpu_runtime_arithmetic_fast_compile SOURCES ../runtime_arithmetic.cpp OPTIONS -Ofc=mid SCALE 0.25)
  add_variant(gpu_interface_debug SOURCES ../interface.cpp OPTIONS -G)
  add_variant(gpu_interface SOURCES ../interface.cpp)
  add_variant(gpu_runtime_real_functions SOURCES ../runtime_real_functions.cpp)
  add_variant(gpu_runtime_complex_functions SOURCES ../runtime_complex_functions.cpp)
  add_variant(gpu_runtime_special_functions SOURCES ../runtime_special_functions.cpp)
  add_variant(gpu_hard_special SOURCES ../hard_special.cpp)
  add_variant(gpu_runtime_rounding SOURCES ../runtime_rounding.cpp DEFINE MPC_CUDA_THREAD_STATE)
  add_variant(gpu_runtime_arithmetic_with_state SOURCES ../runtime_arithmetic.cpp
              DEFINE MPC_CUDA_THREAD_STATE)
  add_transcript(gpu_integers_debug integers OPTIONS -G SCALE 0.1)
  add_variant(gpu_beyond_reference SOURCES ../beyond_reference.cpp)
  set_tests_properties(gpu_beyond_reference PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}$")
  foreach(part 0 1 2 3)
    add_variant(gpu_quad_${part} SOURCES ../cmath.cpp DEFINE PRECISION=113 PART=${part})
  endforeach()
  add_variant(gpu_quad_fast_math SOURCES ../cmath.cpp DEFINE PRECISION=113 PART=0 OPTIONS --use_fast_math)
  add_variant(gpu_cmath SOURCES ../cmath.cpp DEFINE PRECISION=200 PART=0 OPTIONS -fmad=false)
  add_variant(gpu_generic SOURCES ../generic.cpp)
  add_variant(gpu_thrust SOURCES thrust.cu)
  add_variant(crowding SOURCES crowding.cu)
  target_link_libraries(crowding mpc_cuda_shared Threads::Threads)
  set_tests_properties(crowding PROPERTIES RUN_SERIAL ON)
  add_variant(gpu_failures SOURCES ../failures.cpp)
  add_failure_tests(gpu_failures)
  add_failure_test(gpu_failures memory "out of device memory.*mpc_cuda_arena_install")
  add_transcript(gpu_integers integers)
  add_transcript(gpu_text text)
  add_transcript(gpu_reals reals)
  add_variant(gpu_hard_functions SOURCES ../hard_functions.cpp)
  foreach(bits 53 256 512 1024 2048)
    add_variant(gpu_fixed_functions_${bits} SOURCES ../fixed_functions.cpp
                DEFINE PRECISION=${bits} PART=0)
  endforeach()
  foreach(part 1 2 3 4 5)
    add_variant(gpu_fixed_functions_part_${part} SOURCES ../fixed_functions.cpp
                DEFINE PRECISION=120 PART=${part})
  endforeach()
endif()

add_variant(gpu_runtime_arithmetic SOURCES ../runtime_arithmetic.cpp)
add_variant(gpu_arena SOURCES arena.cu arena_other_file.cu)
add_variant(gpu_arena_relocatable SOURCES arena.cu arena_other_file.cu)
set_target_properties(gpu_arena_relocatable PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

add_variant(gpu_state SOURCES state.cu DEFINE MPC_CUDA_THREAD_STATE)
add_failure_test(gpu_state forgotten "must first call mpc_cuda_thread_state_init")
add_test(NAME state_must_be_asked_for
         COMMAND ${CMAKE_CUDA_COMPILER} -cubin -I${PROJECT_SOURCE_DIR}/include
                 ${CMAKE_CURRENT_SOURCE_DIR}/state.cu -o state.cubin)
set_tests_properties(state_must_be_asked_for PROPERTIES PASS_REGULAR_EXPRESSION
                     "define_MPC_CUDA_THREAD_STATE_before_the_include")

add_test(NAME fastest_compile_is_refused
         COMMAND ${CMAKE_CUDA_COMPILER} -Ofc=max -cubin -I${PROJECT_SOURCE_DIR}/include
                 ${PROJECT_SOURCE_DIR}/examples/first_kernel.cu -o fastest.cubin)
set_tests_properties(fastest_compile_is_refused PROPERTIES PASS_REGULAR_EXPRESSION
                     "does_not_support_Ofast_compile_max")

foreach(arch 75 121)
  add_test(NAME compiles_for_sm_${arch}
           COMMAND ${CMAKE_CUDA_COMPILER} -arch=sm_${arch} -cubin -I${PROJECT_SOURCE_DIR}/include
                   ${CMAKE_CURRENT_SOURCE_DIR}/arena_other_file.cu -o sm_${arch}.cubin)
endforeach()

# No test of results would notice limbs that have slipped from registers into local memory.
add_test(NAME stays_in_registers
         COMMAND sh -c "\"$0\" -arch=sm_90 -ptx -I\"$1\" \"$2\" -o hot.ptx && ! grep local_depot hot.ptx"
                 ${CMAKE_CUDA_COMPILER} ${PROJECT_SOURCE_DIR}/include
                 ${CMAKE_CURRENT_SOURCE_DIR}/hot_paths.cu)

if(HAVE_GPU)
  add_test(NAME first_kernel COMMAND first_kernel)
  add_test(NAME with_mpfr COMMAND with_mpfr)
  add_test(NAME cupy_kernel COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/examples/cupy_kernel.py)
  set_tests_properties(cupy_kernel PROPERTIES PASS_REGULAR_EXPRESSION "\n3.141592653589793[0-9]+\n$"
                       SKIP_REGULAR_EXPRESSION "No module named 'cupy'")
endif()

# Each program reserves its stack for every resident thread, so only three run at a time.
get_property(tests DIRECTORY PROPERTY TESTS)
list(FILTER tests INCLUDE REGEX ^gpu_)
set(lane 0)
foreach(test ${tests})
  math(EXPR lane "(${lane} + 1) % 3")
  set_tests_properties(${test} PROPERTIES RESOURCE_LOCK gpu_${lane})
endforeach()

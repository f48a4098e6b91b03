add_library(harness STATIC harness/faults.cpp harness/generate.cpp harness/oracle.cpp
            harness/vectors.cpp)
target_link_libraries(harness PUBLIC mpc_cuda reference)

# add_variant(name SOURCES ... [DEFINE ...] [OPTIONS ...] [SCALE share of the cases]) is one test
# program, built one way.
function(add_variant name)
  cmake_parse_arguments(ARG "" "SCALE" "SOURCES;DEFINE;OPTIONS" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} harness)
  target_compile_definitions(${name} PRIVATE ${ARG_DEFINE})
  target_compile_options(${name} PRIVATE ${ARG_OPTIONS})
  if(ARG_OPTIONS MATCHES "-fsanitize")
    target_link_options(${name} PRIVATE ${ARG_OPTIONS})
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  if(ARG_SCALE)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT MPC_CUDA_TEST_SCALE=${ARG_SCALE})
  endif()
endfunction()

# The program must stop, and say this, when it is given that argument.
function(add_failure_test program argument message)
  add_test(NAME ${program}_${argument}
           COMMAND sh -c "! \"$0\" $1 2>&1 && echo stopped" $<TARGET_FILE:${program}> ${argument})
  set_tests_properties(${program}_${argument} PROPERTIES PASS_REGULAR_EXPRESSION "${message}.*stopped"
                       SKIP_REGULAR_EXPRESSION "skipped: no GPU")
endfunction()

function(add_failure_tests program)
  add_failure_test(${program} small "precision 0 is out of range. use 1 to 1048576")
  add_failure_test(${program} large "precision 1048577 is out of range")
  add_failure_test(${program} rounding "7 is no rounding mode")
  add_failure_test(${program} angle "an angle is beyond the limit of 2.262144 radians")
endfunction()

set(sanitized -O0 -fsanitize=address,undefined -fno-sanitize-recover=all)

# Narrow limbs run the GPU's routines, PTX apart, on the host.
add_variant(runtime_arithmetic SOURCES runtime_arithmetic.cpp)
add_variant(runtime_arithmetic_sanitized SOURCES runtime_arithmetic.cpp OPTIONS ${sanitized})
add_variant(runtime_arithmetic_narrow SOURCES runtime_arithmetic.cpp DEFINE MPC_CUDA_NARROW_LIMBS
            OPTIONS ${sanitized})
foreach(bits 2 70 256 1000 65536)
  add_variant(fixed_arithmetic_${bits} SOURCES fixed_arithmetic.cpp DEFINE PRECISION=${bits})
endforeach()
foreach(bits 53 160 2048)
  add_variant(fixed_arithmetic_narrow_${bits} SOURCES fixed_arithmetic.cpp
              DEFINE PRECISION=${bits} MPC_CUDA_NARROW_LIMBS OPTIONS ${sanitized})
endforeach()

foreach(kind real complex)
  set(source runtime_${kind}_functions.cpp)
  add_variant(runtime_${kind}_functions SOURCES ${source} OPTIONS -O1)
  add_variant(runtime_${kind}_functions_retrying SOURCES ${source} DEFINE MPC_CUDA_GUARD_BITS=4
              OPTIONS -O1)
  add_variant(runtime_${kind}_functions_narrow SOURCES ${source} DEFINE MPC_CUDA_NARROW_LIMBS
              OPTIONS ${sanitized} SCALE 0.15)
endforeach()
foreach(part 0 1 2 3 4)
  add_variant(fixed_functions_narrow_${part} SOURCES fixed_functions.cpp
              DEFINE PRECISION=120 PART=${part} MPC_CUDA_NARROW_LIMBS OPTIONS -O0)
endforeach()
add_variant(fixed_functions_narrow_long SOURCES fixed_functions.cpp
            DEFINE PRECISION=1024 PART=0 MPC_CUDA_NARROW_LIMBS OPTIONS ${sanitized} SCALE 0.3)
add_variant(fixed_functions SOURCES fixed_functions.cpp DEFINE PRECISION=1500 PART=0)
add_variant(error_bounds SOURCES error_bounds.cpp OPTIONS -O0)
add_variant(error_bounds_narrow SOURCES error_bounds.cpp DEFINE MPC_CUDA_NARROW_LIMBS OPTIONS -O0)
add_variant(hard_functions SOURCES hard_functions.cpp DEFINE MPC_CUDA_NARROW_LIMBS OPTIONS -O0)

find_package(Python3 3.9)
if(Python3_FOUND)
  add_test(NAME tables_are_current COMMAND sh -c "\"$0\" tools/generate_tables.py | cmp - $1"
           ${Python3_EXECUTABLE} include/mpc_cuda/function/tables.h
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

add_variant(interface SOURCES interface.cpp OPTIONS ${sanitized})
add_variant(interop SOURCES interop.cpp OPTIONS ${sanitized})
add_variant(plain_c SOURCES plain_c.c OPTIONS -std=c11 -pedantic)
add_variant(failures SOURCES failures.cpp)
add_failure_tests(failures)

# The harness must notice a copy of the headers that rounds ties away from zero.
set(faulty ${CMAKE_CURRENT_BINARY_DIR}/faulty_include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*)
foreach(header ${headers})
  add_custom_command(OUTPUT ${faulty}/${header} DEPENDS ${PROJECT_SOURCE_DIR}/include/${header}
    COMMAND sh -c "sed 's/tail | (cu_limb)odd/tail | (cu_limb)odd | 1/' \"$0\" > \"$1\""
            ${PROJECT_SOURCE_DIR}/include/${header} ${faulty}/${header} VERBATIM COMMENT "")
  get_filename_component(folder ${faulty}/${header} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
endforeach()
list(TRANSFORM headers PREPEND ${faulty}/)
add_variant(planted_fault SOURCES runtime_arithmetic.cpp ${headers} OPTIONS -O0)
target_include_directories(planted_fault BEFORE PRIVATE ${faulty})
set_tests_properties(planted_fault PROPERTIES ENVIRONMENT MPC_CUDA_TEST_ONLY=mpfr_mul
                     PASS_REGULAR_EXPRESSION "mpfr_mul: [0-9]+ cases differ")

add_test(NAME install COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/install/run.sh ${PROJECT_BINARY_DIR}
         "$<$<BOOL:${CMAKE_CUDA_COMPILER}>:${CMAKE_CUDA_COMPILER}>")

add_custom_target(tested_examples ALL DEPENDS demo)
add_test(NAME demo COMMAND demo)

if(CMAKE_CUDA_COMPILER)
  add_dependencies(tested_examples first_kernel with_mpfr)
  add_subdirectory(gpu)
endif()

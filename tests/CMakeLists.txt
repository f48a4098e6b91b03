add_library(harness STATIC harness/faults.cpp harness/generate.cpp harness/oracle.cpp
            harness/vectors.cpp harness/compare_transcripts.cpp)
target_link_libraries(harness PUBLIC mpc_cuda reference)

# add_variant(name SOURCES ... [DEFINE ...] [OPTIONS ...] [SCALE share of the cases]) is one test
# program, built one way.
function(add_variant name)
  cmake_parse_arguments(PARSE_ARGN ARG "" "SCALE" "SOURCES;DEFINE;OPTIONS")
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
  add_failure_test(${program} division "integer division by zero")
  add_failure_test(${program} length "an integer would pass the limit of 67108864 bits")
  add_failure_test(${program} text "no number at character 2 of .1,5.")
  add_failure_test(${program} angle "an angle is beyond the limit of 2.262144 radians")
endfunction()

set(sanitized -O0 -fsanitize=address,undefined -fno-sanitize-recover=all)

# Narrow limbs run the GPU's routines, PTX apart, on the host.
add_variant(runtime_arithmetic SOURCES runtime_arithmetic.cpp)
add_variant(runtime_arithmetic_sanitized SOURCES runtime_arithmetic.cpp OPTIONS ${sanitized} SCALE 0.4)
add_variant(runtime_arithmetic_narrow SOURCES runtime_arithmetic.cpp DEFINE MPC_CUDA_NARROW_LIMBS
            OPTIONS ${sanitized} SCALE 0.6)
foreach(bits 2 70 256 1000 65536)
  add_variant(fixed_arithmetic_${bits} SOURCES fixed_arithmetic.cpp DEFINE PRECISION=${bits})
endforeach()
foreach(bits 53 160 2048)
  add_variant(fixed_arithmetic_narrow_${bits} SOURCES fixed_arithmetic.cpp
              DEFINE PRECISION=${bits} MPC_CUDA_NARROW_LIMBS OPTIONS ${sanitized})
endforeach()

add_variant(teams SOURCES teams.cpp DEFINE MPC_CUDA_NARROW_LIMBS OPTIONS ${sanitized} -fopenmp)
set_tests_properties(teams PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)

add_variant(runtime_rounding SOURCES runtime_rounding.cpp OPTIONS -O1)
add_variant(runtime_rounding_narrow SOURCES runtime_rounding.cpp DEFINE MPC_CUDA_NARROW_LIMBS
            OPTIONS ${sanitized} SCALE 0.3)

# See harness/transcript.h.
foreach(topic integers text reals host)
  add_library(expected_${topic} OBJECT transcripts/${topic}.cpp)
  target_compile_definitions(expected_${topic} PRIVATE REFERENCE)
  target_compile_options(expected_${topic} PRIVATE -O0 -Wno-deprecated-declarations)
  target_link_libraries(expected_${topic} reference)
  set(sources transcripts/${topic}.cpp $<TARGET_OBJECTS:expected_${topic}>)
  # These take long to optimise, and other tests optimise their arithmetic.
  string(REGEX MATCH "reals|host" plain ${topic})
  add_variant(${topic} SOURCES ${sources} OPTIONS $<$<BOOL:${plain}>:-O0>)
  add_variant(${topic}_narrow SOURCES ${sources} DEFINE MPC_CUDA_NARROW_LIMBS OPTIONS ${sanitized}
              SCALE 0.3)
endforeach()

foreach(kind real complex special)
  set(source runtime_${kind}_functions.cpp)
  add_variant(runtime_${kind}_functions SOURCES ${source} OPTIONS -O1)
  add_variant(runtime_${kind}_functions_retrying SOURCES ${source} DEFINE MPC_CUDA_GUARD_BITS=4
              OPTIONS -O0 SCALE 0.5)
  add_variant(runtime_${kind}_functions_narrow SOURCES ${source} DEFINE MPC_CUDA_NARROW_LIMBS
              OPTIONS ${sanitized} SCALE 0.15)
endforeach()
foreach(part 0 1 2 3 4 5)
  add_variant(fixed_functions_narrow_${part} SOURCES fixed_functions.cpp
              DEFINE PRECISION=120 PART=${part} MPC_CUDA_NARROW_LIMBS OPTIONS -O0)
endforeach()
add_variant(fixed_functions_narrow_long SOURCES fixed_functions.cpp
            DEFINE PRECISION=2048 PART=0 MPC_CUDA_NARROW_LIMBS OPTIONS ${sanitized} SCALE 0.3)
add_variant(fixed_functions SOURCES fixed_functions.cpp DEFINE PRECISION=2500 PART=0)
# PART 0 is the exact operations, 1 and 2 the real functions, 3 the complex ones.
foreach(part 0 1 2 3)
  add_variant(quad_narrow_${part} SOURCES cmath.cpp DEFINE PRECISION=113 PART=${part} MPC_CUDA_NARROW_LIMBS
              OPTIONS -O0)
endforeach()
add_variant(quad SOURCES cmath.cpp DEFINE PRECISION=113 PART=-1 OPTIONS -O0)
add_variant(quad_optimised SOURCES cmath.cpp DEFINE PRECISION=113 PART=0)
add_variant(cmath SOURCES cmath.cpp DEFINE PRECISION=200 PART=-1 OPTIONS -O0)
add_variant(cmath_narrow SOURCES cmath.cpp DEFINE PRECISION=70 PART=0 MPC_CUDA_NARROW_LIMBS
            OPTIONS ${sanitized} SCALE 0.3)
add_variant(generic SOURCES generic.cpp OPTIONS -O0)
add_variant(quad_in_c SOURCES quad_in_c.c OPTIONS -O1)
target_link_libraries(quad_in_c m)
add_variant(error_bounds SOURCES error_bounds.cpp OPTIONS -O0)
add_variant(error_bounds_narrow SOURCES error_bounds.cpp DEFINE MPC_CUDA_NARROW_LIMBS OPTIONS -O0)
add_variant(hard_special SOURCES hard_special.cpp OPTIONS -O0)
add_variant(hard_functions SOURCES hard_functions.cpp DEFINE MPC_CUDA_NARROW_LIMBS OPTIONS -O0)

if(Python3_FOUND)
  foreach(header function/tables.h special/tables.h integer/logarithms.h)
    add_test(NAME ${header}_is_current
             COMMAND sh -c "\"$0\" tools/generate_tables.py $1 | cmp - include/mpc_cuda/$1"
                     ${Python3_EXECUTABLE} ${header} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
  add_test(NAME every_function_has_a_twin
           COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/tools/generate_compat.py --missing
                   ${mpfr_include}/mpfr.h ${mpc_include}/mpc.h)
endif()

# Whole programs print the same with the system's libraries and with cu_compat.h.
foreach(program pi_digits rsa newton_fractal)
  foreach(side system own)
    add_executable(${program}_${side} programs/${program}.c)
  endforeach()
  target_link_libraries(${program}_system reference)
  target_link_libraries(${program}_own mpc_cuda)
  add_test(NAME ${program} COMMAND sh -c "\"$0\" > $2 && \"$1\" | cmp - $2 && test -s $2"
           $<TARGET_FILE:${program}_system> $<TARGET_FILE:${program}_own> ${program}.txt)
endforeach()

add_variant(text_vectors SOURCES text_vectors.cpp OPTIONS -O0)
add_variant(beyond_reference SOURCES beyond_reference.cpp OPTIONS -O0)
set(printed "x = .0.25,1000000000000000019884624838656.\nz = -12\nre = 0.099976\nw = .0.099976 -2.\n")
set_tests_properties(beyond_reference PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}$")
add_variant(threads SOURCES threads.cpp threads_other_file.c OPTIONS -O1)
find_package(Threads REQUIRED)
target_link_libraries(threads Threads::Threads)
add_variant(interface SOURCES interface.cpp OPTIONS ${sanitized})
add_variant(interop SOURCES interop.cpp OPTIONS ${sanitized})
add_variant(plain_c SOURCES plain_c.c OPTIONS -std=c11 -pedantic)
add_variant(failures SOURCES failures.cpp OPTIONS -O0)
add_failure_tests(failures)

# The harness must notice a copy of the headers that rounds ties away from zero.
set(faulty ${CMAKE_CURRENT_BINARY_DIR}/faulty_include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*)
foreach(header ${headers})
  add_custom_command(OUTPUT ${faulty}/${header} DEPENDS ${PROJECT_SOURCE_DIR}/include/${header}
    COMMAND sh -c "sed 's/tail | (cu_limb)odd/tail | (cu_limb)odd | 1/' \"$0\" > \"$1\""
            ${PROJECT_SOURCE_DIR}/include/${header} ${faulty}/${header} VERBATIM COMMENT "")
  cmake_path(GET header PARENT_PATH folder)
  file(MAKE_DIRECTORY ${faulty}/${folder})
endforeach()
list(TRANSFORM headers PREPEND ${faulty}/)
add_variant(planted_fault SOURCES runtime_arithmetic.cpp ${headers} OPTIONS -O0)
target_include_directories(planted_fault BEFORE PRIVATE ${faulty})
set_tests_properties(planted_fault PROPERTIES ENVIRONMENT MPC_CUDA_TEST_ONLY=mpfr_mul
                     PASS_REGULAR_EXPRESSION "mpfr_mul: [0-9]+ cases differ")

add_test(NAME install COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/install/run.sh ${PROJECT_BINARY_DIR}
         "$<$<BOOL:${CMAKE_CUDA_COMPILER}>:${CMAKE_CUDA_COMPILER}>")

add_custom_target(tested_examples ALL DEPENDS demo primes beamform)
add_test(NAME beamform COMMAND beamform)
set_tests_properties(beamform PROPERTIES PASS_REGULAR_EXPRESSION "amplitude 1.000 comes from 23 degrees")
add_test(NAME demo COMMAND demo)
add_test(NAME primes COMMAND primes 20000)
set_tests_properties(primes PROPERTIES PASS_REGULAR_EXPRESSION "^227 of 20000 ")

option(MPC_CUDA_ALL_COMPILERS "Require every compiler and library that the tests can use" OFF)
if(MPC_CUDA_ALL_COMPILERS)
  set(required REQUIRED)
endif()
add_subdirectory(arrays)
add_subdirectory(compilers)
add_subdirectory(python)
if(Python3_FOUND)
  add_subdirectory(manual)
endif()

if(CMAKE_CUDA_COMPILER)
  add_dependencies(tested_examples first_kernel with_mpfr arrays)
  add_test(NAME arrays COMMAND arrays)
  set_tests_properties(arrays PROPERTIES PASS_REGULAR_EXPRESSION
                       "3.141592653589793238462643383279502884197169399375105820974944592307816\n")
  add_subdirectory(gpu)
endif()

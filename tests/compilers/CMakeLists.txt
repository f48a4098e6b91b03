# The headers under each compiler that is installed. MPC_CUDA_ALL_COMPILERS makes a missing one an error.
# Each is given the oldest dialect that the headers take; the other tests have the newest.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(strict -O0 -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR}/include)

foreach(compiler gcc g++ clang-22 clang++-22 x86_64-w64-mingw32-gcc x86_64-w64-mingw32-g++)
  find_program(${compiler}_path ${compiler} ${required})
  set(language -xc -std=c11)
  if(compiler MATCHES "[+]")
    set(language -xc++ -std=c++17)
  endif()
  if(NOT ${compiler}_path)
    continue()
  elseif(compiler MATCHES mingw)
    # Two files, to link the thread's state; the program is not run.
    add_test(NAME built_by_${compiler} COMMAND ${${compiler}_path} ${language} ${strict} ${here}/host.c
             ${here}/../threads_other_file.c -o ${compiler}.exe)
  else()
    add_test(NAME built_by_${compiler} COMMAND sh -c "\"$@\" -o $0 && $0" ./${compiler}.out
             ${${compiler}_path} ${language} ${strict} ${here}/host.c)
  endif()
endforeach()

if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

find_package(CUDAToolkit REQUIRED)
add_executable(run_kernel run_kernel.cpp)
target_link_libraries(run_kernel CUDA::cudart_static CUDA::nvrtc)
set(arch sm_${CMAKE_CUDA_ARCHITECTURES})
add_test(NAME built_by_nvrtc COMMAND run_kernel ${here}/kernel.cu -arch=${arch} --use_fast_math -I${here}
         -I${PROJECT_SOURCE_DIR}/include)

find_program(CUDA_CLANG clang++-22 ${required} DOC "A clang that knows this CUDA toolkit")
if(CUDA_CLANG)
  add_test(NAME built_by_clang_cuda COMMAND sh -c "\"$@\" -o clang.cubin && \"$0\" clang.cubin"
           $<TARGET_FILE:run_kernel> ${CUDA_CLANG} ${strict} -O3 -std=c++17 --cuda-path=${CUDAToolkit_LIBRARY_ROOT}
           --cuda-gpu-arch=${arch} --cuda-device-only -Wno-unknown-cuda-version -c ${here}/kernel.cu)
endif()

# These are among the longest tests, so they start first.
get_property(tests DIRECTORY PROPERTY TESTS)
list(FILTER tests INCLUDE REGEX "nvrtc|cuda")
set_tests_properties(${tests} PROPERTIES COST 100)

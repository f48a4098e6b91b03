cmake_minimum_required(VERSION 3.24)

file(STRINGS include/mpc_cuda.h version_lines REGEX "^#define MPC_CUDA_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(mpc_cuda VERSION ${version} LANGUAGES C
        DESCRIPTION "Correctly rounded multiple-precision arithmetic in CUDA kernels")

option(MPC_CUDA_PROGRAMS "Define the tests, examples and benchmark" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_C_FLAGS_RELEASE -O2)
endif()

include(GNUInstallDirs)

add_library(mpc_cuda INTERFACE)
add_library(mpc_cuda::mpc_cuda ALIAS mpc_cuda)
target_include_directories(mpc_cuda INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(mpc_cuda INTERFACE c_std_11 cxx_std_17 cuda_std_17)

foreach(kind static shared)
  string(TOUPPER ${kind} KIND)
  add_library(mpc_cuda_${kind} ${KIND} src/version.c)
  add_library(mpc_cuda::${kind} ALIAS mpc_cuda_${kind})
  target_link_libraries(mpc_cuda_${kind} PUBLIC mpc_cuda)
  target_compile_definitions(mpc_cuda_${kind} PRIVATE MPC_CUDA_LIBRARY_VERSION="${PROJECT_VERSION}")
  set_target_properties(mpc_cuda_${kind} PROPERTIES OUTPUT_NAME mpc_cuda EXPORT_NAME ${kind}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} POSITION_INDEPENDENT_CODE ON)
endforeach()

include(cmake/install.cmake)

if(MPC_CUDA_PROGRAMS)
  enable_language(CXX)
  include(cmake/programs.cmake)
  include(cmake/reference.cmake)
  add_subdirectory(examples EXCLUDE_FROM_ALL)
  if(TARGET reference)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
  endif()
endif()

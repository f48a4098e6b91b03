cmake_minimum_required(VERSION 4.4)

file(STRINGS include/mpc_cuda.h version_lines REGEX "^#define MPC_CUDA_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(mpc_cuda VERSION ${version} LANGUAGES C SPDX_LICENSE LGPL-3.0-or-later
        DESCRIPTION "Correctly rounded multiple-precision arithmetic in CUDA kernels")

option(MPC_CUDA_PROGRAMS "Define the tests, examples and benchmark" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)

function(require_current_compiler language)
  set(version ${CMAKE_${language}_COMPILER_VERSION})
  if(CMAKE_${language}_COMPILER_ID STREQUAL GNU AND version VERSION_LESS 16)
    message(FATAL_ERROR "mpc_cuda needs GCC 16, and ${CMAKE_${language}_COMPILER} is ${version}")
  endif()
endfunction()
require_current_compiler(C)
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)

add_library(mpc_cuda INTERFACE)
add_library(mpc_cuda::mpc_cuda ALIAS mpc_cuda)
target_include_directories(mpc_cuda INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# The headers ask for less than the library: they compile in nvcc's default dialect.
target_compile_features(mpc_cuda INTERFACE c_std_11 cxx_std_17 cuda_std_17)

if(MPC_CUDA_PROGRAMS)
  enable_language(CXX)
  require_current_compiler(CXX)
  include(cmake/programs.cmake)
endif()

add_subdirectory(src)
include(cmake/install.cmake)

if(SKBUILD OR MPC_CUDA_PROGRAMS)
  if(EXISTS ${PROJECT_BINARY_DIR}/venv/bin/python)
    set(Python3_EXECUTABLE ${PROJECT_BINARY_DIR}/venv/bin/python)
  endif()
  find_package(Python3 3.11 COMPONENTS Interpreter OPTIONAL_COMPONENTS Development.Module)
  if(SKBUILD OR Python3_Development.Module_FOUND)
    add_subdirectory(python)
  endif()
endif()

if(MPC_CUDA_PROGRAMS)
  include(cmake/reference.cmake)
  add_subdirectory(examples EXCLUDE_FROM_ALL)
  if(TARGET reference)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
  endif()
endif()

# How the project's own programs are compiled: by nvcc if there is one, else as plain C++.
include(CheckLanguage)

set(CUDA_ARCH "" CACHE STRING "GPU architecture, as sm_90 or 90; detected if empty")
option(MPC_CUDA_WERROR "Make warnings errors" OFF)

execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                OUTPUT_VARIABLE capabilities RESULT_VARIABLE status ERROR_QUIET)
string(REGEX MATCH "^[0-9]+\\.[0-9]" detected "${capabilities}")
set(HAVE_GPU NO)
if(status EQUAL 0 AND detected)
  set(HAVE_GPU YES)
endif()

# With no GPU to ask, the oldest architecture: its PTX runs on every later one.
set(arch 75)
if(CUDA_ARCH)
  set(arch "${CUDA_ARCH}")
elseif(HAVE_GPU)
  set(arch ${detected})
endif()
string(TOLOWER "${arch}" arch)
string(REGEX REPLACE "sm_|compute_|[. \t\r\n]" "" CMAKE_CUDA_ARCHITECTURES "${arch}")
if(NOT CMAKE_CUDA_ARCHITECTURES MATCHES "^[0-9][0-9]+[af]?$")
  message(FATAL_ERROR "CUDA_ARCH is '${CUDA_ARCH}'; give one architecture, as sm_90 or 90")
endif()

check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
endif()

set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_CUDA_FLAGS_RELEASE -O2)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CUDA_STANDARD 20)  # the newest in nvcc 13.0
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${MPC_CUDA_WERROR})
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>"
                    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")

find_package(OpenMP COMPONENTS CXX)
add_library(all_cores INTERFACE)
if(OpenMP_CXX_FOUND)
  target_compile_options(all_cores INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${OpenMP_CXX_FLAGS}>"
                         "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${OpenMP_CXX_FLAGS}>")
  target_link_libraries(all_cores INTERFACE ${OpenMP_CXX_LIBRARIES})
endif()

# For .cu files that also work without a GPU.
function(cuda_or_cxx)
  if(NOT CMAKE_CUDA_COMPILER)
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
  endif()
endfunction()

cuda_or_cxx(main.cu arithmetic.cu)
add_executable(mpc_cuda-bench main.cu)
target_link_libraries(mpc_cuda-bench mpc_cuda reference all_cores)

function(add_rows group)
  foreach(bits ${ARGN})
    add_library(bench_${group}_${bits} OBJECT ${group}.cu)
    target_compile_definitions(bench_${group}_${bits} PRIVATE PRECISION=${bits})
    target_link_libraries(bench_${group}_${bits} PRIVATE mpc_cuda reference all_cores)
    target_link_libraries(mpc_cuda-bench bench_${group}_${bits})
  endforeach()
endfunction()

add_rows(arithmetic 128 256 512 1024 2048)

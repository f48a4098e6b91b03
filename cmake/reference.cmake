# The target `reference`: GMP, MPFR and MPC, which only tests, examples and the benchmark use.
# What tools/fetch-reference put in the build folder comes before the system's.
set(fetched ${PROJECT_BINARY_DIR}/reference)
set(includes "")
set(libraries "")
foreach(name mpc mpfr gmp)
  find_path(${name}_include ${name}.h HINTS ${fetched}/include NO_CACHE
            PATH_SUFFIXES ${CMAKE_LIBRARY_ARCHITECTURE})
  find_library(${name}_library ${name} HINTS ${fetched}/lib NO_CACHE
               PATH_SUFFIXES ${CMAKE_LIBRARY_ARCHITECTURE})
  if(NOT ${name}_include OR NOT ${name}_library)
    message(STATUS "No ${name}.h and library: no tests, no benchmark, no comparison in the demo")
    return()
  endif()
  list(APPEND includes ${${name}_include})
  list(APPEND libraries ${${name}_library})
endforeach()

add_library(reference INTERFACE)
target_include_directories(reference SYSTEM INTERFACE ${includes})
target_link_libraries(reference INTERFACE ${libraries})
target_compile_definitions(reference INTERFACE HAVE_MPFR)

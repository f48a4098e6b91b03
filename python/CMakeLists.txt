# The package, ready to import from this folder of the build, and its part of a wheel.
set(package ${CMAKE_CURRENT_BINARY_DIR}/mpc_cuda)
file(GLOB sources CONFIGURE_DEPENDS extension/*.c)
add_library(python_core MODULE ${sources})
target_link_libraries(python_core PRIVATE mpc_cuda_static)
target_include_directories(python_core SYSTEM PRIVATE ${Python3_INCLUDE_DIRS})

# The search path finds NVIDIA's wheels. In its older form it also serves the libraries that they open.
set_target_properties(python_core PROPERTIES OUTPUT_NAME _core PREFIX "" SUFFIX .abi3.so
  C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH "$ORIGIN/../nvidia/cu13/lib;$ORIGIN/../nvidia/cuda_nvrtc/lib;$ORIGIN/../nvidia/cublas/lib")
target_link_options(python_core PRIVATE LINKER:--disable-new-dtags,--exclude-libs=ALL)

if(SKBUILD)
  install(TARGETS python_core DESTINATION mpc_cuda COMPONENT python)
  install(DIRECTORY ../include DESTINATION mpc_cuda COMPONENT python)
else()
  file(MAKE_DIRECTORY ${package})
  file(GLOB modules CONFIGURE_DEPENDS mpc_cuda/*.py)
  foreach(path ${modules} ${PROJECT_SOURCE_DIR}/include)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
  endforeach()
endif()

# A user's project.
cmake_minimum_required(VERSION 3.24)
project(user C)
find_package(mpc_cuda 0.1 REQUIRED)
add_executable(user ../plain_c.c)
target_link_libraries(user mpc_cuda::mpc_cuda)

#!/bin/sh
# Installs the build in $1, moves the tree, and builds against it in each documented way.
# $2 is nvcc, if there is one.
set -eux
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
cd "$scratch"
mv first prefix

cmake -S "$here" -B user -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
cmake --build user
user/user

if command -v pkg-config; then
  PKG_CONFIG_PATH=$(dirname "$(find prefix -name mpc_cuda.pc)")
  export PKG_CONFIG_PATH
  printf '#include <mpc_cuda.h>\nint main(void) { return puts(mpc_cuda_library_version()) < 0; }\n' >v.c
  # shellcheck disable=SC2046
  cc v.c $(pkg-config --cflags --libs mpc_cuda) -o version
  [ "$(LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./version)" = "$(pkg-config --modversion mpc_cuda)" ]
fi

if [ -n "${2:-}" ]; then
  NVCC=$2 CUDA_ARCH=' 8.0' prefix/bin/mpc_cuda-link "$here/../../examples/first_kernel.cu" program \
    -rdc=true -fmad=false
  [ -x program ]
fi

#!/bin/sh
# Installs the package, from a git URL if this is a clone, and uses it far from the checkout. $1 is
# Python. The build is not optimised, to be quick.
set -eux
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$1" -m venv venv
export SKBUILD_CMAKE_BUILD_TYPE=Debug

[ -e "$root/.git" ] && source=git+file://$root || source=$root
venv/bin/pip wheel -q --no-deps "$source"
venv/bin/pip install -q mpc_cuda-*.whl
venv/bin/python "$root/examples/hilbert.py" 12 | grep 'correct digits'
[ -f "$(venv/bin/python -c 'import mpc_cuda; print(mpc_cuda.get_include())')/mpc_cuda.cuh" ]

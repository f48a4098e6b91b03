"""The GPU's kernels compile without a GPU, and their cache survives damage."""

import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("nvcc"), reason="NVRTC comes with nvcc")

ADD = "a = mc.array([1.0, 2.0]); assert (a + a).tolist() == [2, 4]"
EVERY_KIND = """
a = mc.array([[3, 1, 2]], mc.real(70))
assert a.mean().item() == 2 and mc.sort(a)[0, 0].item() == 1
assert mc.exp(0, dtype=mc.real(3000)).item() == 1
long = mc.array([3], mc.real(3000))
assert mc.fuse(lambda x: x * x - 1)(long).item() == 8
"""
DIE_AFTER_THE_HEADER = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))
"""
BITS = """
words, out = np.full(1, -1, "i4"), np.zeros(2, "i4")
mc.cgemm.Plan("bit", "int32", 1, 1, 16).run(words, words, out)
assert out.tolist() == [0, 32]
"""


def run(script, cache, **settings):
    environment = {
        "MPC_CUDA_BACKEND": " CPU",
        "MPC_CUDA_PRECOMPILE": "SM_90",
        "MPC_CUDA_CACHE": str(cache),
    }
    return subprocess.run(
        [sys.executable, "-B", "-c", "import mpc_cuda as mc, numpy as np\n" + script],
        env=os.environ | environment | settings,
        capture_output=True,
        text=True,
        check=False,
    )


def succeeds(script, cache, **settings):
    done = run(script, cache, **settings)
    assert done.returncode == 0, done.stderr


def test_damage(tmp_path):
    folder = tmp_path / "not" / "yet"
    succeeds(ADD, folder)
    (kernel,) = folder.iterdir()
    whole, identity = kernel.read_bytes(), kernel.stat().st_ino
    succeeds(ADD, folder)
    assert kernel.stat().st_ino == identity
    for damaged in (whole[:-100], whole[:-9] + b"\x55" + whole[-8:]):
        kernel.write_bytes(damaged)
        succeeds(ADD, folder)
        assert kernel.read_bytes() == whole
    succeeds(ADD, kernel / "no folder can be here")
    succeeds(ADD, folder, MPC_CUDA_PRECOMPILE="75")
    assert len(list(folder.iterdir())) == 2


def test_killed_while_writing_and_contended(tmp_path):
    # With a driver, NVRTC would first write to a cache of its own.
    killed = run(DIE_AFTER_THE_HEADER + ADD, tmp_path, CUDA_CACHE_DISABLE="1")
    assert killed.returncode == -signal.SIGXFSZ
    assert [path.stat().st_size for path in tmp_path.iterdir()] == [16]
    with ThreadPoolExecutor() as pool:
        list(pool.map(succeeds, [ADD] * 4, [tmp_path] * 4))
    (kernel,) = tmp_path.glob("*.kernel")
    identity = kernel.stat().st_ino
    succeeds(ADD, tmp_path)
    assert kernel.stat().st_ino == identity


def test_kernels_compile(tmp_path):
    succeeds(EVERY_KIND + BITS, tmp_path)


def test_refusals(tmp_path):
    assert "set it to cpu or gpu" in run(ADD, tmp_path, MPC_CUDA_BACKEND="tpu").stderr
    assert "give one architecture" in run(ADD, tmp_path, MPC_CUDA_PRECOMPILE="hopper").stderr
    assert "is sm_75, and lacks bit" in run(BITS, tmp_path, MPC_CUDA_PRECOMPILE="75").stderr

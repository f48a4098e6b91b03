"""The GPU's kernels compile without a GPU, and their cache survives damage."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ADD = "a = from_numpy([1.0, 2.0]); assert apply('add', a, a).numpy().tolist() == [2, 4]"
EVERY_KIND = """
a = from_numpy([[3.0, 1.0, 2.0]], Type(REAL, 70))
assert a.reduce('mean').numpy() == 2 and Array('sort', a, 1)[0, 0].numpy() == 1
a[0, np.array([0, 0])] = apply('exp', scalar('0', Type(REAL, 3000)))
assert apply('mul', a, scalar('2i', Type(COMPLEX, 70)))[0, 0].numpy() == 2j
"""


def run(script, cache, **settings):
    environment = {
        "MPC_CUDA_BACKEND": " CPU",
        "MPC_CUDA_PRECOMPILE": "SM_90",
        "MPC_CUDA_CACHE": str(cache),
    }
    return subprocess.run(
        [sys.executable, "-B", "-c", "from binding import *\n" + script],
        env=os.environ | environment | settings,
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        check=False,
    )


def succeeds(script, cache, **settings):
    done = run(script, cache, **settings)
    assert done.returncode == 0, done.stderr


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch, "not", "yet")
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
    succeeds(EVERY_KIND, folder)
    assert "set it to cpu or gpu" in run(ADD, folder, MPC_CUDA_BACKEND="tpu").stderr
    assert "give one architecture" in run(ADD, folder, MPC_CUDA_PRECOMPILE="hopper").stderr

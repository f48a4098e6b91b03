"""Tensors of other libraries, and the low-precision product on them."""

import gc
import weakref

import mpc_cuda as mc
import numpy as np
import pytest

on_gpu = mc.backend() == "gpu"
same = np.testing.assert_array_equal


@pytest.fixture
def xp():
    return pytest.importorskip("cupy") if on_gpu else np


def host(x):
    return x.get() if on_gpu else x


@pytest.mark.parametrize("dtype", ["i1", "u8", "f4", "c16"])
def test_memory_is_shared_both_ways(xp, dtype):
    x = xp.arange(12).astype(dtype).reshape(3, 4)
    a = mc.from_dlpack(x[::-1, 1::2])
    a += 1
    back = xp.from_dlpack(a[1:].T)
    back *= 2
    del a
    gc.collect()
    same(host(x), [[0, 4, 2, 8], [4, 12, 6, 16], [8, 10, 10, 12]])
    same(np.from_dlpack(mc.asarray(x), device="cpu"), host(x), strict=True)


def test_bools_are_copied(xp):
    x = xp.arange(70) % 3 == 0
    same(host(xp.from_dlpack(~mc.from_dlpack(x))), ~host(x), strict=True)


@pytest.mark.skipif(on_gpu, reason="the GPU gets a copy")
def test_a_tensor_lives_as_long_as_its_views():
    x = np.arange(5.0)
    alive, view = weakref.ref(x), mc.from_dlpack(x)[1:]
    del x
    view.__dlpack__()
    assert alive() is not None
    del view
    assert alive() is None


def whole_numbers(xp, seed, *shape):
    parts = np.random.default_rng(seed).choice([-1, 1], (2, *shape))
    return xp.asarray((parts[0] + 1j * parts[1]).astype("c8"))


def test_product_reads_layouts_from_strides(xp):
    a, b = whole_numbers(xp, 1, 5, 40), whole_numbers(xp, 2, 3, 9, 44)[:, 1:, :40].swapaxes(1, 2)
    expected = host(a).conj() @ host(b)
    out = whole_numbers(xp, 3, 3, 5, 8)
    old = host(out).copy()
    mc.cgemm.matmul(a, b, out, 1j, 2, conjugate_a=True, tensor_float=True)
    same(host(out), 1j * expected + 2 * old)
    planar = [xp.moveaxis(xp.stack([x.real, x.imag]).astype("f2"), 0, -1) for x in (a, b, out)]
    mc.cgemm.matmul(*planar, conjugate_a=True)
    same(host(planar[2]) @ np.array([1, 1j]), expected)
    pytest.raises(ValueError, mc.cgemm.matmul, a, b, out[:, 1:]).match("do not give")
    pytest.raises(ValueError, mc.cgemm.matmul, a[:, ::-1], b, out).match("contiguous")
    pytest.raises(TypeError, mc.cgemm.matmul, a, planar[1], out).match("but b is float16")


def test_plan_of_bits(xp):
    a, b = whole_numbers(xp, 1, 5, 40), whole_numbers(xp, 2, 2, 40, 7)
    words, out = [xp.zeros(-(-x.size // 16), "u4") for x in (a, b)], xp.zeros((2, 5, 7, 2), "i4")
    mc.cgemm.pack_bits(a, words[0])
    mc.cgemm.pack_bits(b, words[1])
    plan = mc.cgemm.Plan("bit", "int32", 5, 7, 40, 2, a=mc.cgemm.Layout(shared=True))
    plan.prepare(a=words[0])
    plan.run(None, words[1], out)
    same(host(out) @ np.array([1, 1j]), host(a) @ host(b))
    signs = xp.zeros_like(b)
    mc.cgemm.unpack_bits(words[1], signs)
    same(host(signs), host(b))
    pytest.raises(ValueError, plan.run, None, words[0], out).match("b has 13 .* needs 35")


@pytest.mark.skipif(not on_gpu, reason="no GPU")
@pytest.mark.parametrize("name", ["bfloat16", "float8_e4m3fn", "float8_e5m2"])
def test_pytorch_on_a_stream(name):
    torch = pytest.importorskip("torch")
    with torch.cuda.stream(torch.cuda.Stream()):
        a = torch.randint(-2, 3, (4, 64, 64, 2), device="cuda").float()
        out = torch.empty_like(a)
        narrow = a.to(getattr(torch, name))
        mc.cgemm.matmul(narrow, narrow, out, stream=torch.cuda.current_stream().cuda_stream)
        z = torch.view_as_complex(a.double())
        assert torch.equal(torch.view_as_complex(out.double()), z @ z)
        assert torch.equal(torch.from_dlpack(mc.asarray(out) + 1), out + 1)


@pytest.mark.skipif(not on_gpu, reason="no GPU")
def test_a_kernel_of_the_user(xp):
    source = """#include "mpc_cuda.cuh"
    extern "C" __global__ void halve(cu_u32 *words) {
      const cu_fp::cu_array_view<cu_fp::cu_freal<200>> x = {words, 3};
      x.store(threadIdx.x, x.load(threadIdx.x) / 2);
    }"""
    a = mc.array([1, 2, 3], mc.real(200))
    xp.RawKernel(source, "halve", ("-std=c++17", "-I" + mc.get_include()))((1,), (3,), (a.address,))
    assert a.tolist() == [0.5, 1, 1.5]

"""Numbers come in, are computed with and go out as gmpy2 and exact fractions say."""

import io
import math
import operator
import pickle
from decimal import Decimal
from fractions import Fraction

import gmpy2
import mpc_cuda as mc
import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

precisions = st.sampled_from([200] if mc.backend() == "gpu" else [2, 53, 64, 200, 1500])
fractions = st.builds(Fraction, st.integers(-(2**300), 2**300), st.integers(1, 2**300))
decimals = st.builds("{}e{}".format, st.integers(-(10**90), 10**90), st.integers(-500, 500))
MODES = {
    "nearest": gmpy2.RoundToNearest,
    "zero": gmpy2.RoundToZero,
    "up": gmpy2.RoundUp,
    "down": gmpy2.RoundDown,
    "away": gmpy2.RoundAwayZero,
}
SPECIALS = [0.0, -0.0, math.inf, -math.inf, math.nan]


def exactly(x):
    return Fraction(*map(int, x.as_integer_ratio()))


def rounded(x, precision):
    return exactly(gmpy2.mpfr(gmpy2.mpq(Fraction(x)), precision))


@given(
    precisions,
    fractions | decimals | decimals.map(Decimal) | st.integers() | st.floats(-1e300, 1e300),
)
def test_in_and_out(precision, value):
    a = mc.array([value], mc.real(precision))
    expected = rounded(value, precision)
    assert exactly(a.item()) == a.item(Fraction) == a.item(Decimal) == a.item() == expected
    assert hash(a.item()) == hash(expected) and int(a.item()) == int(expected)
    for cls in (None, str, Decimal, mpmath.mpf, gmpy2.mpfr):
        assert mc.array(a.tolist(cls), a.dtype).item() == expected
    for cls in (None, mpmath.mpf, gmpy2.mpfr):
        assert mc.array(a.tolist(cls)).item() == expected
    assert (
        a.item(float) == float(a.astype(float).item()) == float(gmpy2.mpfr(a.item(gmpy2.mpfr), 53))
    )


@pytest.mark.parametrize("cls", [None, str, complex, mpmath.mpc, gmpy2.mpc])
def test_complex_in_and_out(cls):
    dtype = mc.complex(53 if cls is complex else 300)
    a = mc.random.default_rng(1).standard_normal((3, 2), dtype)
    assert mc.array_equal(mc.array(a.tolist(cls), dtype), a)
    assert mc.array_equal(mc.array(a.real.tolist(cls), dtype), a.real)


@pytest.mark.parametrize("cls", [None, str, float, Decimal, gmpy2.mpfr, mpmath.mpf])
def test_special_values(cls):
    back = mc.array(mc.array(SPECIALS, mc.float128).tolist(cls), mc.real(70)).tolist(float)
    # mpmath has one zero.
    assert str(back) == str(SPECIALS).replace("-0.0", "0.0" if cls is mpmath.mpf else "-0.0")


def test_nothing_passes_through_double():
    long = 2**200 + 1
    assert mc.array([long, 0.5]).tolist() == [long, 0.5]
    assert mc.array([2**60 + 1, 0.5], mc.real(64)).tolist() == [2**60 + 1, 0.5]
    assert mc.array([2**63, -1]).tolist() == [2**63, -1]
    assert mc.array([gmpy2.mpz(long), gmpy2.mpq(1, 4)], mc.real(201)).tolist() == [long, 0.25]
    third = np.longdouble(1) / 3
    assert mc.array(np.array([third])).item() == exactly(third)
    assert mc.array([third]).item() == exactly(third)
    table = np.loadtxt(io.StringIO("0.1 2\r\n3 1E-400\r\n"), dtype=str)
    a = mc.array(table, mc.real(256))
    assert a[1, 1].item() == rounded("1e-400", 256) and (a * Fraction(10))[0, 0] == 1
    assert mc.array_equal(mc.array(np.asarray(a, str), a.dtype), a)
    assert mc.array_equal(mc.array(np.asarray(a)), a) and mc.array_equal(mc.array(list(a)), a)
    with mpmath.workprec(256):
        assert mpmath.mpf(a[0, 0].item()) == mpmath.mpf("0.1")


@given(precisions, fractions, fractions.filter(bool), st.sampled_from(list(MODES)))
def test_functions(precision, first, second, rounding):
    a, b = (mc.array(x, mc.real(precision)) for x in (first, second))
    x, y = a.item(gmpy2.mpfr), b.item(gmpy2.mpfr)
    with gmpy2.context(precision=precision, round=MODES[rounding]):
        assert mc.divide(a, b, rounding=rounding).item(gmpy2.mpfr) == x / y
        assert mc.arctan2(a, b, rounding=rounding).item(gmpy2.mpfr) == gmpy2.atan2(x, y)
        assert mc.pi(a.dtype, rounding).item(gmpy2.mpfr) == gmpy2.const_pi()
    with gmpy2.context(precision=precision, round=gmpy2.RoundDown):
        assert (a // b).item(gmpy2.mpfr) == gmpy2.mpfr(exactly(x) // exactly(y))
    for name in ("add", "sub", "mul", "truediv", "mod"):
        function = getattr(operator, name)
        assert function(a, b).item() == rounded(function(exactly(x), exactly(y)), precision)


@pytest.mark.parametrize("precision", [4096, 9000])
def test_long_numbers_in_any_layout(precision):
    x = mc.random.default_rng(precision).standard_normal((37, 37), mc.real(precision))
    # x times this is within a rounding error of one.
    y = (1 / x).T.copy()
    with gmpy2.context(precision=precision):
        a, b = (np.array(v.tolist(gmpy2.mpfr)) for v in (x, y))
        fused = mc.fuse(lambda u, v, w: (u * v - 1) + 0.5 * w * w)
        expected = (a * b.T - 1) + 0.5 * a[3] * a[3]
        assert fused(x, y.T, x[3]).tolist(gmpy2.mpfr) == expected.tolist()
        x[::2] *= y[::2]
        a[::2] *= b[::2]
        assert x.tolist(gmpy2.mpfr) == a.tolist()


def test_special_functions():
    real = mc.real(200)
    a = mc.array(["-2.7", "0.1", "30"], real)
    with gmpy2.context(precision=200):
        x = a.tolist(gmpy2.mpfr)
        assert mc.gammaln(a).tolist(gmpy2.mpfr) == [gmpy2.lgamma(v)[0] for v in x]
        assert mc.jn(-3, a).tolist(gmpy2.mpfr) == [gmpy2.jn(-3, v) for v in x]
        assert mc.yn([2], a[2]).tolist(gmpy2.mpfr) == [gmpy2.yn(2, x[2])]
        assert mc.euler(real).item(gmpy2.mpfr) == gmpy2.const_euler()
    assert mc.factorial([0, 30], dtype=real).tolist() == [1, math.factorial(30)]
    assert mc.isnan(mc.factorial(-1))
    with pytest.raises(ValueError, match="order and argument together"):
        mc.jn(10**7, mc.array(10**7, real)).item()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_every_ufunc_that_numpy_has_too():
    x = np.array([-2.5, -1, -0.3, 0.3, 0.5, 2, 7, math.inf, -math.inf, math.nan])
    names = [name for name in dir(mc) if isinstance(getattr(mc, name), mc.Ufunc)]
    ufuncs = {getattr(np, name) for name in names if isinstance(getattr(np, name, 0), np.ufunc)}
    assert len(ufuncs) > 55
    for ufunc in sorted(ufuncs, key=str)[:: 6 if mc.backend() == "gpu" else 1]:
        whole = np.arange(10) - (3 if ufunc is np.ldexp else 0)
        operands = [x[:, None], whole if ufunc is np.ldexp else x][: ufunc.nin]
        if "bitwise" in ufunc.__name__ or ufunc is np.invert:
            operands = [whole[:, None], whole][: ufunc.nin]
        result = ufunc(*map(mc.array, operands))
        assert isinstance(result, mc.Array)
        np.testing.assert_allclose(np.asarray(result), ufunc(*operands), 1e-15, err_msg=str(ufunc))


@given(
    st.sampled_from([mc.real(3), mc.real(256), mc.complex(100), mc.float128]), st.integers(0, 999)
)
def test_printing_reads_back(dtype, seed):
    a = mc.random.default_rng(seed).standard_normal((2, 3), dtype)
    assert mc.array_equal(eval(repr(a), dict(vars(mc))), a)
    assert eval(repr(a[0, 0].item()), dict(vars(mc))) == a[0, 0].item()
    assert mc.array_equal(mc.array(str(a[0])[1:-1].split(), dtype), a[0])


def test_printing_is_short():
    a = mc.array(["0.1", "-2e-400", "nan"], mc.real(256))
    assert repr(a) == "array(['0.1', '-2e-400', 'nan'], dtype=real(256))"
    assert f"{a[0]:.3e} {(a[0] * 1j).item():.1f}" == "1.000e-01 0.0+0.1j"
    assert str(mc.arange(10**4, dtype=mc.real(99))) == "[0 1 2 ... 9997 9998 9999]"
    assert pickle.loads(pickle.dumps(a[1].item())) == a[1].item()


def test_python_numbers_take_the_type_beside_them():
    for dtype in (mc.real(20), mc.float32, mc.float128, mc.complex(20), mc.complex64):
        a = mc.ones(2, dtype)
        assert {(a * x).dtype for x in (3, 2**90, 0.1, "0.1", Fraction(1, 3), True)} == {dtype}
        assert (a * 1j).dtype == dtype.complex
    assert (mc.ones(2, "i1") + 3).dtype == "int8" and (mc.ones(2, "i1") < 300).all()
    assert (mc.arange(4) ** 39).tolist() == [0, 1, 2**39, 3**39]


def test_fusion():
    def formula(x, y, scale=2):
        t = mc.where(x > y, x * y + scale, np.sqrt(abs(x)) - "0.1")
        for i in range(70):
            t = t * x[::-1] + i
        return t / t.sum(), {"narrow": t.astype(mc.real(30)).real}

    x, y = mc.random.default_rng(1).standard_normal((2, 50), mc.real(100))
    (first, named), (second, others) = mc.fuse(formula)(x, y, scale=y), formula(x, y, scale=y)
    assert type(first) is mc.Array and mc.array_equal(first, second)
    assert named["narrow"].dtype == mc.real(30) and mc.array_equal(
        named["narrow"], others["narrow"]
    )


def test_fusion_makes_one_call(monkeypatch):
    evaluate, sizes = mc._core.evaluate, []
    monkeypatch.setattr(
        mc._core, "evaluate", lambda *a: sizes.append(a[0][-1].size) or evaluate(*a)
    )
    x = mc.ones(5, mc.real(100))
    assert mc.fuse(lambda x: 2 * x * x - mc.fuse(abs)(x))(x).tolist() == [1] * 5
    assert sum(sizes) == 5


@given(precisions, fractions, st.integers(-5, 40))
def test_python_rounds_to_integers_exactly(precision, value, places):
    a = mc.array(value, mc.real(precision))
    expected = a.item(Fraction)
    for x in (a, a.item()):
        for function in (math.floor, math.ceil, math.trunc, round):
            assert function(x) == function(expected) and type(function(x)) is int
        assert round(x, places) == rounded(round(expected, places), precision)


@given(
    st.floats() | st.floats(-1e9, 1e9) | st.sampled_from([9.9999999e9, 0.125, 99999.95, 1e-5]),
    st.sampled_from(["", "+", "25", "*^24", "025", " 18,", "e<20", "z"]),
    st.sampled_from([".0", ".2", ".5", ".30"]),
)
def test_format_is_that_of_a_float(value, layout, places):
    x = mc.array(value, mc.real(200))
    for kind in "eEfFgG":
        assert format(x, layout + places + kind) == format(value, layout + places + kind)


def test_format_past_the_range_of_a_float():
    x = mc.array("1.23456e300000000", mc.real(200))
    assert f"{x:.2e} {x:.9g} {-1 / x:.2f}" == "1.23e+300000000 1.23456e+300000000 -0.00"
    third = mc.array(1, x.dtype) / 3
    assert f"{third:>70}".strip() == str(third) and f"{third:.30%}" == "33." + "3" * 30 + "%"
    assert all(mc.array(format(third, kind), x.dtype) == third for kind in "efg")


def test_rounding_to_places_keeps_what_is_not_regular():
    for value in (*SPECIALS, -0.001):
        assert repr(float(round(mc.array(value, mc.real(200)), 1))) == repr(round(value, 1))
    pytest.raises(TypeError, round, mc.array(1j, mc.complex(200)), 1)


def test_compositions_round_once():
    dtype = mc.real(200)
    u, v = mc.random.default_rng(3).standard_normal((2, 3), dtype)
    v = u + v * 2.0**-150
    p, q = u.tolist(Fraction), v.tolist(Fraction)
    expected = [p[i - 2] * q[i - 1] - p[i - 1] * q[i - 2] for i in range(3)]
    assert mc.cross(u, v).tolist() == [rounded(x, 200) for x in expected]
    assert mc.vander(u, 30)[1, 0].item() == rounded(p[1] ** 29, 200)
    factorials = mc.arange(1, 301, dtype=dtype).cumprod().tolist()
    assert factorials == [rounded(math.factorial(n), 200) for n in range(1, 301)]


@pytest.mark.parametrize("exponent", [2, 0.5, -1])
@pytest.mark.parametrize("dtype", [mc.real(200), mc.complex(200)])
def test_simple_powers_are_the_same_numbers(dtype, exponent):
    x = mc.random.default_rng(4).standard_normal(50, dtype)
    expected = mc.power(x, exponent)
    fused = mc.fuse(lambda v: v**exponent)(x)
    y = x.copy()
    view = y[:]
    view **= exponent
    assert all(mc.array_equal(v, expected, equal_nan=True) for v in (x**exponent, fused, y))

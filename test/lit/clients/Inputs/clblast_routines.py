"""Calls CLBlast's C interface, and compares its results with NumPy's. Small whole numbers keep them exact."""

import ctypes
from ctypes import c_float, c_int, c_size_t, c_void_p

import numpy
import pyopencl  # type: ignore
from numpy.testing import assert_array_equal
from pyopencl import array

ROW_MAJOR, AS_IS, TRANSPOSED = c_int(101), c_int(111), c_int(112)
ROWS, COLUMNS, DEPTH = 70, 45, 129

clblast = ctypes.CDLL("libclblast.so.1")
context = pyopencl.Context(dev_type=pyopencl.device_type.CPU)
assert context.devices[0].platform.name == "Weft"
queue = pyopencl.CommandQueue(context)
random = numpy.random.default_rng(1)


def make(*shape: int) -> array.Array:
    return array.to_device(queue, random.integers(-9, 10, shape).astype(numpy.float32))


def call(routine: str, *arguments: object) -> None:
    """An int is a size. An array is its buffer, an offset of 0 and, unless it is one number, its first stride."""
    words: list[object] = []
    for argument in arguments:
        if isinstance(argument, array.Array):
            words += [c_void_p(argument.data.int_ptr), c_size_t(0)]
            words += [c_size_t(stride // argument.dtype.itemsize) for stride in argument.strides[:1]]
        else:
            words.append(c_size_t(argument) if isinstance(argument, int) else argument)
    status = clblast[f"CLBlast{routine}"](*words, ctypes.byref(c_void_p(queue.int_ptr)), None)
    assert status == 0, f"{routine} returned {status}"


a, b, c = make(ROWS, DEPTH), make(COLUMNS, DEPTH), make(ROWS, COLUMNS)
expected = 2 * a.get() @ b.get().T + 3 * c.get()
call("Sgemm", ROW_MAJOR, AS_IS, TRANSPOSED, ROWS, COLUMNS, DEPTH, c_float(2), a, b, c_float(3), c)
assert_array_equal(c.get(), expected)

x, y = make(DEPTH), make(ROWS)
call("Sgemv", ROW_MAJOR, AS_IS, ROWS, DEPTH, c_float(1), a, x, c_float(0), y)
assert_array_equal(y.get(), a.get() @ x.get())

x, y, product = make(100_003), make(100_003), array.zeros(queue, (), numpy.float32)
call("Sdot", x.size, product, x, y)
assert product.get() == x.get() @ y.get()

expected = 2 * x.get() + y.get()
call("Saxpy", x.size, c_float(2), x, y)
assert_array_equal(y.get(), expected)

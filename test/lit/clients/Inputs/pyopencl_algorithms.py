"""Runs kernels that PyOpenCL generates, and compares their results with NumPy's."""

import numpy
import pyopencl  # type: ignore
from numpy.testing import assert_allclose, assert_array_equal
from pyopencl import algorithm, array, clmath

context = pyopencl.Context(dev_type=pyopencl.device_type.CPU)
assert context.devices[0].platform.name == "Weft"
queue = pyopencl.CommandQueue(context)

keys = numpy.random.default_rng(1).integers(0, 1000, 100_003, numpy.int32)
on_device = array.to_device(queue, keys)

assert array.sum(on_device).get() == keys.sum()
assert_array_equal(array.cumsum(on_device).get(), keys.cumsum())
assert_allclose(clmath.sin(on_device.astype(numpy.float64) / 7).get(), numpy.sin(keys / 7), atol=1e-15)

sort = algorithm.RadixSort(context, "int *keys", key_expr="keys[i]", sort_arg_names=["keys"])
(in_order,), _ = sort(on_device, key_bits=10)
assert_array_equal(in_order.get(), numpy.sort(keys))

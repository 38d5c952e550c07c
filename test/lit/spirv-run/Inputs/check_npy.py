"""Passes arrays, saved in each of NumPy's ways, through spirv-run. kernels.spv is in the current folder."""

import subprocess
import unittest
from pathlib import Path
from typing import Any

import numpy as np

Array = Any
write_array: Any = np.lib.format.write_array
CUBE = np.arange(24).reshape(2, 3, 4)


def spirv_run(*words: str) -> subprocess.CompletedProcess[str]:
    command = ["spirv-run", "kernels.spv", "--global=1", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def save(array: Array, version: int = 1) -> None:
    with open("in.npy", "wb") as file:
        write_array(file, array, (version, 0))


class Npy(unittest.TestCase):
    def assert_read_as(self, expected: Array) -> None:
        result = spirv_run("-k", "keep", "@in.npy", "--output", "data=@out.npy")
        self.assertEqual(result.returncode, 0, result.stderr)
        np.save("expected.npy", expected.astype(expected.dtype.newbyteorder("<"), order="C"))
        self.assertEqual(Path("out.npy").read_bytes(), Path("expected.npy").read_bytes())

    def assert_refused(self, message: str, *words: str) -> None:
        result = spirv_run("-k", "copy", *(words or ["@in.npy", "1xf32"]))
        self.assertEqual(result.returncode, 2)
        self.assertIn(message, result.stderr)

    def test_every_type_in_both_byte_orders(self) -> None:
        for dtype in (order + code for order in "<>" for code in "i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split()):
            with self.subTest(dtype):
                save(CUBE.astype(dtype))
                self.assert_read_as(CUBE.astype(dtype))

    def test_versions_and_orders_of_axes(self) -> None:
        for version in (1, 2, 3):
            for array in (CUBE, CUBE.T, np.asfortranarray(CUBE.astype(">f4")), CUBE[:, ::2], CUBE[:0], np.array(5)):
                with self.subTest(version=version, shape=array.shape):
                    save(array, version)
                    self.assert_read_as(array)

    def test_booleans_are_bytes_and_complex_numbers_are_pairs(self) -> None:
        save(CUBE > 5)
        self.assert_read_as((CUBE > 5).astype(np.uint8))
        save(np.asfortranarray((CUBE - 1j).astype(">c8")))
        self.assert_read_as(np.stack([CUBE, np.full_like(CUBE, -1)], axis=-1).astype(np.float32))

    def test_the_wrong_type_is_named_beside_the_right_one(self) -> None:
        save(np.zeros(4))
        self.assert_refused("argument 'in': its elements are f64, but the kernel takes f32")
        self.assert_refused("the file holds 4xf64, but 4xf32 is wanted", "4xf32", "4xf32", "--expect", "out=@in.npy")

    def test_what_no_kernel_can_take(self) -> None:
        save(np.array(["text"]))
        self.assert_refused("dtype is '<U4'")
        save(np.array([None]))
        self.assert_refused("dtype is '|O'")
        save(np.zeros(2, "f4,i4"))
        self.assert_refused("records")
        np.savez("in.npz", CUBE)
        self.assert_refused(".npz archive", "@in.npz", "1xf32")

    def test_a_file_that_is_cut_short_anywhere(self) -> None:
        save(CUBE.astype(np.float32))
        whole = Path("in.npy").read_bytes()
        for size in (0, 5, 7, 9, 40, 127, 128, len(whole) - 1):
            with self.subTest(size):
                Path("in.npy").write_bytes(whole[:size])
                self.assert_refused("'in.npy': ")


if __name__ == "__main__":
    unittest.main()

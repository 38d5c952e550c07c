"""Writes the inputs and the results of packed.cl: packed.py PREFIX"""

import sys

import numpy
import numpy.typing


def save(name: str, array: numpy.typing.ArrayLike, dtype: str = "float32") -> None:
    numpy.save(f"{sys.argv[1]}.{name}.npy", numpy.asarray(array, dtype))


def main() -> None:
    random = numpy.random.default_rng(1)
    floats, octets = random.integers(-9, 9, 32768), random.integers(0, 256, 16400)
    save("floats", floats)
    save("bytes", octets, "uint8")

    ids = numpy.arange(1024)
    records = floats.reshape(-1, 4)
    save("ragged", sum(records[(ids * 7 + k * k) % 4096] * k * (k < ids[:, None] % 11) for k in range(11)))
    save("dilate", numpy.max([octets[k:k + 16384] for k in range(5)], axis=0), "uint8")
    save("fold", floats[:1024 * 24].reshape(1024, 24) @ floats[:24])
    for back in (0, 3):
        result = floats.copy()
        rows = result[:512 * 37].reshape(512, 37)
        for k in range(back, 37):
            rows[:, k] += rows[:, k - back] + 1
        save(f"rows{back}", result)


if __name__ == "__main__":
    main()

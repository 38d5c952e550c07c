#!/usr/bin/env python3
"""Prints a table of Weft's times beside other drivers', from the JSON files that opencl-benchmark writes.

Each ratio is against the fastest of the others. A driver may have several files, such as one from SPIR-V and one from
source, and keeps its best time.
"""

import argparse
import json
from pathlib import Path
from statistics import geometric_mean, median

import chart

MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}

Times = dict[str, float]


def read_times(paths: list[Path]) -> dict[str, Times]:
    """The best time of each benchmark, in milliseconds, by platform."""
    platforms: dict[str, Times] = {}
    for path in paths:
        report = json.loads(path.read_text(encoding="utf-8"))
        times = platforms.setdefault(report["context"]["platform"], {})
        for row in report["benchmarks"]:
            if row["run_type"] == "iteration" and not row.get("error_occurred"):
                name = "/".join(row["name"].split("/")[:2])
                time = row["real_time"] * MILLISECONDS[row["time_unit"]]
                times[name] = min(time, times.get(name, time))
    return platforms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also draw the ratios of the first group")
    options = parser.parse_args()
    peers = read_times(options.files)
    weft = peers.pop("Weft", None)
    if not weft or not peers:
        parser.error("the files must hold Weft's times and another driver's")

    print("| ms | Weft |", " | ".join(peers), "| Ratio |")
    print("|---" * (len(peers) + 3) + "|")
    ratios: dict[str, dict[str, float]] = {}
    for name, time in weft.items():
        others = [times.get(name) for times in peers.values()]
        if any(others):
            ratio = min(other for other in others if other) / time
            group, _, member = name.partition("/")
            ratios.setdefault(group, {})[member] = ratio
            cells = " | ".join(f"{cell:.3g}" if cell else "" for cell in [time, *others])
            print(f"| {name} | {cells} | {ratio:.2f}x |")
    print()
    for group, members in ratios.items():
        values = members.values()
        print(f"{group}: geometric mean {geometric_mean(values):.2f}x, median {median(values):.2f}x, "
              f"worst {min(values):.2f}x")
    if options.chart:
        title = "Weft's speed over the better of " + " and ".join(peers)
        options.chart.write_text(chart.draw(title, next(iter(ratios.values()))), encoding="utf-8")


if __name__ == "__main__":
    main()

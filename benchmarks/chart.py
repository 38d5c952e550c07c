"""Draws ratios as bars on a logarithmic scale."""

from html import escape
from math import ceil, floor, log2

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 140, 60, 56, 20


def draw(title: str, ratios: dict[str, float]) -> str:
    """An SVG image in which each bar starts at 1."""
    lowest, highest = floor(log2(min(1, *ratios.values()))), ceil(log2(max(2, *ratios.values())))
    height = TOP + ROW * len(ratios) + 12

    def place(ratio: float) -> float:
        return round(LEFT + (log2(ratio) - lowest) / (highest - lowest) * (WIDTH - LEFT - RIGHT), 1)

    def text(x: float, y: float, anchor: str, words: str) -> str:
        return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" '
             'font-size="12">', '<rect width="100%" height="100%" fill="white"/>', text(LEFT, 20, "start", title)]
    for mark in (2.0 ** power for power in range(lowest, highest + 1)):
        parts += [f'<path d="M{place(mark):g} {TOP - 6}V{height - 12}" stroke="#ddd"/>',
                  text(place(mark), TOP - 12, "middle", f"{mark:g}x")]
    for row, name in enumerate(sorted(ratios, key=lambda name: -ratios[name])):
        start, end = sorted((place(1), place(ratios[name])))
        y = TOP + ROW * row
        parts += [f'<rect x="{start:g}" y="{y}" width="{end - start:.1f}" height="{ROW - 6}" fill="#2b6cb0"/>',
                  text(LEFT - 8, y + 11, "end", name), text(end + 5, y + 11, "start", f"{ratios[name]:.1f}x")]
    return "\n".join([*parts, "</svg>\n"])

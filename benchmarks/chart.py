"""Draws ratios as bars on a logarithmic scale, in SVG."""
import math
from collections.abc import Iterator
from html import escape

ROW = 15
LABELS = 200
DOUBLING = 60


def elements(ratios: dict[str, float], doublings: range) -> Iterator[str]:
    def x(ratio: float) -> int:
        return round(LABELS + DOUBLING * (math.log2(ratio) - doublings[0]))

    for tick in (2.0 ** power for power in doublings):
        yield (f'<path d="M{x(tick)} {ROW + 3}v{ROW * len(ratios)}" '
               f'stroke="{"#000" if tick == 1 else "#ddd"}"/>')
        yield (f'<text x="{x(tick)}" y="{ROW - 2}" text-anchor="middle">'
               f'{tick:g}x</text>')
    for line, (name, ratio) in enumerate(ratios.items(), start=2):
        y = ROW * line
        yield (f'<text x="{LABELS - 6}" y="{y}" text-anchor="end">'
               f'{escape(name)}</text>')
        yield (f'<path d="M{x(1)} {y - 4}H{x(ratio)}" stroke-width="10" '
               f'stroke="{"#1a7f64" if ratio >= 1 else "#c2410c"}"/>')
        yield f'<text x="{x(max(ratio, 1)) + 4}" y="{y}">{ratio:.3g}</text>'


def draw(ratios: dict[str, float]) -> str:
    powers = [0, *map(math.log2, ratios.values())]
    doublings = range(math.floor(min(powers)), math.ceil(max(powers)) + 1)
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{LABELS + DOUBLING * len(doublings)}" '
        f'height="{ROW * (len(ratios) + 2)}" font-family="sans-serif" '
        'font-size="11">',
        '<title>How many times quicker or smaller than DPC++</title>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        *elements(ratios, doublings),
        '</svg>\n'])

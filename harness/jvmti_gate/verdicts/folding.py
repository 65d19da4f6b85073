"""Writing many check ids in few lines, so that a long baseline can still be reviewed.

That is *folding*, and it has two forms. If every check below a prefix has the same entry, "Case/virtual/"
stands for them all. And ids that differ in one segment are merged, from the last segment to the first:
"Case/platform/state" and "Case/virtual/state" become "Case/{platform,virtual}/state". Reading a baseline
expands both again, to exactly the same ids.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from jvmti_gate.suite import ids

_PATTERN_WIDTH = 150
_PLAIN_SEGMENT = re.compile(r"[^{},$]+")

# For each segment of an id, the values that it takes.
Product = tuple[tuple[str, ...], ...]


def into_prefixes(chosen: Collection[str], among: Iterable[str]) -> dict[str, list[str]]:
    """The chosen ids under their keys: "prefix/" where all ids below that prefix are chosen, else the id."""
    mixed: set[str] = {""}
    for other in among:
        if other not in chosen:
            for prefix in ids.prefixes(other):
                if prefix in mixed:
                    break
                mixed.add(prefix)
    folded = defaultdict(list)
    for check_id in sorted(chosen):
        whole = [prefix for prefix in ids.prefixes(check_id) if prefix not in mixed]
        folded[f"{whole[-1]}/" if len(whole) > 1 else check_id].append(check_id)
    return folded


def into_braces(names: Iterable[str]) -> list[str]:
    """Patterns that expand to exactly these names, each once. The case stays outside the braces."""
    products: list[Product] = [tuple((segment,) for segment in name.split("/")) for name in sorted(names)]
    for position in reversed(range(1, max(map(len, products), default=0))):
        products = list(_merged_at(position, products))
    return sorted(map(_pattern, products))


def _merged_at(position: int, products: Iterable[Product]) -> Iterator[Product]:
    alike: dict[tuple[Product, Product], list[str]] = defaultdict(list)
    for product in products:
        if position < len(product) and _PLAIN_SEGMENT.fullmatch(product[position][0]):
            alike[product[:position], product[position + 1 :]] += product[position]
        else:
            yield product
    for (before, after), values in alike.items():
        # Even a long pattern has room for some values, or a wide product would not fold at all.
        room = max(_PATTERN_WIDTH - len(_pattern(before + after)), _PATTERN_WIDTH // 2)
        for chunk in _chunks(values, room):
            yield (*before, chunk, *after)


def _chunks(values: Iterable[str], room: int) -> Iterator[tuple[str, ...]]:
    chunk: list[str] = []
    for value in sorted(values):
        if chunk and len(",".join([*chunk, value])) > room:
            yield tuple(chunk)
            chunk = []
        chunk.append(value)
    yield tuple(chunk)


def _pattern(product: Product) -> str:
    return "/".join(values[0] if len(values) == 1 else f"{{{','.join(values)}}}" for values in product)

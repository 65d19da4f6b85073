"""The part of the executor's helpers that an exported scenario uses, as the start of its C file."""

import re
import textwrap
from collections.abc import Sequence

from jvmti_gate import source_items
from jvmti_gate.hunting import helpers
from jvmti_gate.reproducing.compacting import WIDTH, compacted
from jvmti_gate.source_items import Index, Item

_STRUCTS = ("Round", "Event", "Lap")


def helpers_for(own: str, violated: str) -> str:
    """The definitions that the code `own` needs. `violated` defines the function that an oracle calls."""
    own_names = {name for item in source_items.split(own) for name in item.names}
    items = [Item(violated), *(item for item in helpers.index().items if not item.names & own_names)]
    words = Item(own).words
    code = own + "".join(it.code for it in Index(items).needed_by(words) if not _is_struct(it))
    fields = set(re.findall(r"(?:->|\.)(\w+)", code))
    index = Index(_with_fields(item, fields) if _is_struct(item) else item for item in items)
    return compacted("".join(map(_as_static, _in_order_of_use(index.needed_by(words)))), has_members=False)


def _is_struct(item: Item) -> bool:
    return item.code.startswith("typedef struct") and not item.names.isdisjoint(_STRUCTS)


def _with_fields(struct: Item, used: set[str]) -> Item:
    first, *fields, last = source_items.without_comments(struct.text).splitlines()
    # A no-break space keeps each field on one line.
    parts = [first, *(it.strip() for it in fields if Item(it).names & used), last]
    text = textwrap.fill(" ".join(it.replace(" ", "\xa0") for it in parts), WIDTH, subsequent_indent="    ")
    return Item(text.replace("\xa0", " ") + "\n")


def _in_order_of_use(items: Sequence[Item]) -> list[Item]:
    """Macros, types and variables first. Each item follows those that it uses, so none needs a prototype."""
    ordered: list[Item] = []
    begun: set[Item] = set()

    def visit(item: Item) -> None:
        if item not in begun:
            begun.add(item)
            for other in items:
                if other.names & item.words and not item.code.startswith("#"):
                    visit(other)
            ordered.append(item)

    for item in sorted(items, key=lambda it: (not it.code.startswith("#"), it.code.endswith("}"))):
        visit(item)
    return ordered


def _as_static(item: Item) -> str:
    text = source_items.without_comments(item.text)
    return text if re.match(r"#|typedef|enum|static|JNIEXPORT", text) else f"static {text}"

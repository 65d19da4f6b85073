"""The kinds of mistake, as the validator's own table has them."""

import re
from functools import cache

from jvmti_gate import layout
from jvmti_gate.files import read_text


@cache
def duties() -> dict[str, str]:
    """For each kind, the duty that it breaks."""
    table = read_text(layout.VALIDATOR_KINDS)
    return dict(re.findall(r'^KIND\(\w+, "([\w-]+)", "(.*)"\)$', table, re.MULTILINE))

"""A measured ratio beside its target, as a line of a table."""

import math
from dataclasses import dataclass

_LINE = "{:<52} {:>10} {:>10} {:>7}  {:<13} {}"
HEADING = _LINE.format("", "measured", "beside", "ratio", "target", "").rstrip()


@dataclass(frozen=True)
class Figure:
    """The ratio is `measured / beside`, or the inverse where the target is `times_less`."""

    title: str
    unit: str
    measured: float
    beside: float
    at_most: float | None = None
    times_less: float | None = None

    def __str__(self) -> str:
        ratio, target, holds = self.measured / self.beside, "", None
        if self.times_less is not None:
            ratio = 1 / ratio
            target, holds = f"at least {self.times_less:g}", ratio >= self.times_less
        elif self.at_most is not None:
            target, holds = f"at most {self.at_most:g}", ratio <= self.at_most
        verdict = {None: "", True: "met", False: "MISSED"}[holds]
        amounts = (self._amount(self.measured), self._amount(self.beside))
        return _LINE.format(self.title, *amounts, _three_digits(ratio), target, verdict).rstrip()

    def _amount(self, value: float) -> str:
        if self.unit == "s" and value < 1:
            return f"{_three_digits(value * 1000)} ms"
        return f"{_three_digits(value)} {self.unit}"


def _three_digits(value: float) -> str:
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"

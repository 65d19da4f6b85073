"""The templates of the HTML pages."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


@cache
def template(path: Path) -> "jinja2.Template":
    """It can include the files beside it, and the report's style."""
    import jinja2

    loader = jinja2.FileSystemLoader([path.parent, Path(__file__).with_name("page")])
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template(path.name)

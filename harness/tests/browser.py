"""Opens a page in a real browser, with a script that uses it."""

import html
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from toy import write

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def visit(page, visitor, scratch):
    """What the script of that name leaves in the element `seen`. The page is away from its folder."""
    if not BROWSER:
        pytest.skip("needs chromium")
    script = Path(__file__).with_name(visitor).read_text()
    alone = write(scratch / "alone/page.html", f"{page.read_text()}<script>{script}</script>")
    options = ["--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update"]
    options += [
        "--no-first-run",
        f"--user-data-dir={scratch / 'profile'}",
        "--window-size=1400,900",
        "--dump-dom",
    ]
    done = subprocess.run(
        [BROWSER, *options, alone.as_uri()], capture_output=True, text=True, timeout=120, check=True
    )
    return json.loads(html.unescape(re.search(r'<pre id="seen">(.*)</pre>', done.stdout)[1]))

// Uses report.html as a reader would, and leaves what it saw in the page for test_reports.py.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const cells = (selector) => all(selector).map((line) => [...line.cells].map((cell) => cell.textContent.trim()));
  const set = (id, value) => {
    document.getElementById(id).value = value;
    document.getElementById(id).dispatchEvent(new Event("input", { bubbles: true }));
  };
  const shownWith = (id, value) => {
    set(id, value);
    const shown = document.getElementById("shown").textContent;
    set(id, "");
    return shown;
  };
  const openTab = (name) => {
    document.querySelector(`nav a[href="#${name}"]`).click();
    dispatchEvent(new Event("hashchange"));
  };

  const seen = {};
  try {
    seen.matrix = cells("tr.summary");
    for (const button of all("tr.summary .opener").slice(0, 2)) button.click();
    seen.links = all("main a").map((link) => link.href);
    all("tr.summary .opener")[1].click();
    seen.rowsOnEachPage = [all("tr.check").length];
    all(".more")[0].click();
    seen.rowsOnEachPage.push(all("tr.check").length);
    seen.firstCheck = cells("tr.check")[0];
    all("tr.check .opener")[0].click();
    seen.details = all("tr.details")[0].textContent;
    seen.images = all("img").length;
    seen.title = document.title;
    seen.filtered = {
      search: shownWith("search", "getlocallong S149/"),
      fails: shownWith("verdict", "fails"),
      differs: shownWith("verdict", "differs"),
      grade: shownWith("grade", "recommended"),
      case: shownWith("case", "States"),
    };
    openTab("choices");
    seen.choices = cells("tr.summary");
    openTab("coverage");
    set("search", "GetLocalInt/OPAQUE");
    seen.coverage = cells("tr.summary");
    seen.gaps = cells("tr.inner");
  } catch (error) {
    seen.error = error.stack;
  }
  document.body.append(Object.assign(document.createElement("pre"), { id: "seen", textContent: JSON.stringify(seen) }));
}

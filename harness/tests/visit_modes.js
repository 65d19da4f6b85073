// Uses the report of a run with several modes, and leaves what it saw in the page for test_modes.py.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const cells = (selector) =>
    all(selector).map((line) => [...line.cells].map((cell) => cell.textContent.replace(/\s+/g, " ").trim()));

  const seen = { findings: cells("thead tr, tr.summary") };
  all("tr.summary .opener")[0].click();
  seen.check = cells("tr.check")[0];
  all("tr.check .opener")[0].click();
  seen.details = all("tr.details")[0].textContent;
  document.getElementById("verdict").value = "some-modes";
  document.querySelector('nav a[href="#rules"]').click();
  dispatchEvent(new Event("hashchange"));
  seen.rules = cells("tr.summary");
  document.body.append(Object.assign(document.createElement("pre"), { id: "seen", textContent: JSON.stringify(seen) }));
}

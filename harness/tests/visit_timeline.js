// Uses timeline.html as a reader would, and leaves what it saw in the page for test_timeline.py.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ownText = (element) => element.firstChild.textContent;
  const pickedRow = () => [...document.querySelector('tr[aria-selected="true"]').cells].map((cell) => cell.textContent);
  const inView = () => Number(document.getElementById("shown").textContent.split(" ")[0].replace(",", ""));
  const press = (id, key) => document.getElementById(id).dispatchEvent(new KeyboardEvent("keydown", { key }));
  const find = (words) => {
    document.getElementById("search").value = words;
    press("search", "Enter");
  };
  const laneOf = (name) => all(".lane").find((lane) => lane.querySelector(".name title").textContent.includes(name));
  const bars = (name) => [...laneOf(name).querySelectorAll("rect:not(.call) title")].map((title) => title.textContent);
  const sleepShare = () => {
    const sleep = [...laneOf("<img").querySelectorAll("rect.waiting")].at(-1);
    return sleep.getBBox().width / document.getElementById("chart").clientWidth;
  };

  const seen = {};
  try {
    seen.opening = pickedRow().slice(2);
    seen.stuck = [bars('"main"').at(-1), bars('"other"').at(-1)];
    seen.counts = [inView()];
    document.getElementById("zoom-in").click();
    seen.counts.push(inView());
    document.getElementById("whole").click();
    seen.counts.push(inView());
    seen.lanes = all(".lane .name title").map(ownText);
    seen.suspensions = laneOf('"suspended"').querySelectorAll("rect.suspended").length;
    seen.shares = [sleepShare()];
    document.getElementById("scale").value = "time";
    document.getElementById("scale").dispatchEvent(new Event("change"));
    seen.shares.push(sleepShare());
    find("IMG sleeping");
    seen.found = pickedRow().slice(2);
    seen.stack = document.getElementById("stack").textContent;
    press("chart", "ArrowRight");
    seen.next = pickedRow()[3];
    all("#moments button")[1].click();
    seen.moment = pickedRow()[3];
    seen.images = all("img").length;
  } catch (error) {
    seen.error = error.stack;
  }
  document.body.append(Object.assign(document.createElement("pre"), { id: "seen", textContent: JSON.stringify(seen) }));
}

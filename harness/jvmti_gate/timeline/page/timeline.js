// Draws the lanes for the part of the run that is in view. Whatever came from the VM is set as text.
"use strict";
const { lanes, steps, moments, texts, opening } = JSON.parse(document.getElementById("data").textContent);
// The columns of a step, and of a bar.
const [TIME, LANE, TEXT, MARK, SOURCE, STACK] = [0, 1, 2, 3, 4, 5];
const [FIRST, LAST, STYLE, LABEL] = [0, 1, 2, 3];

const [GUTTER, MARGIN, AXIS, LANE_HEIGHT, CHARACTER] = [250, 12, 22, 38, 6.7];
// The top and the height of each row within its lane, in the order of drawing.
const ROWS = { state: [7, 16], call: [24, 11], turn: [3, 3], suspension: [1.5, 35] };
const [MAX_LANES, MAX_MARKS, TABLE_ROWS, CLOSE_UP] = [100, 1500, 15, 50];

const byId = (id) => document.getElementById(id);
const chart = byId("chart");
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const count = (number) => number.toLocaleString("en-US");
const time = (nanos) => `${(nanos / 1e6).toFixed(4)} ms`;

// The view is in the units of the scale: events, or nanoseconds.
let [from, to, picked] = [0, steps.length, 0];
let byTime = false;

const timeOf = (step) => steps[Math.min(step, steps.length - 1)]?.[TIME] ?? 0;
const place = (step) => (byTime ? timeOf(step) : step);
const plotWidth = () => Math.max(chart.clientWidth - GUTTER - 2 * MARGIN, 100);
const xOf = (at) => GUTTER + MARGIN + ((at - from) / (to - from)) * plotWidth();
const placeAt = (x) => from + ((x - GUTTER - MARGIN) / plotWidth()) * (to - from);

// The first index below `length` for which `isPast` holds, or `length`.
function search(length, isPast) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
const stepFrom = (at) => search(steps.length, (step) => place(step) >= at);
const stepAfter = (at) => search(steps.length, (step) => place(step) > at);

function shape(parent, tag, attributes, text) {
  const made = document.createElementNS(chart.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (text !== undefined) made.textContent = text;
  return parent.appendChild(made);
}
const explain = (made, text) => shape(made, "title", {}, text);

function html(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function fitted(text, width) {
  const room = Math.floor(width / CHARACTER);
  return text.length <= room ? text : room > 3 ? `${text.slice(0, room - 1)}…` : "";
}

function drawBars(parent, row, bars, top, x) {
  const [offset, height] = ROWS[row];
  let drawnTo = -Infinity;
  for (let i = search(bars.length, (at) => place(bars[at][LAST]) >= from); i < bars.length; i++) {
    const bar = bars[i];
    if (place(bar[FIRST]) > to) break;
    const [left, right] = [x(Math.max(place(bar[FIRST]), from)), x(Math.min(place(bar[LAST]), to))];
    // Of the bars that share a pixel, the first stands for all.
    if (right < drawnTo) continue;
    const width = Math.max(right - left - (row === "state" || row === "call" ? 1 : 0), 1);
    drawnTo = left + width + 1;
    const [style, label] = [texts[bar[STYLE]], texts[bar[LABEL]]];
    const rect = shape(parent, "rect", { class: style, x: left, y: top + offset, width, height });
    if (row === "suspension") rect.setAttribute("pointer-events", "none");
    if (label && width > 3) explain(rect, label);
    // A mark may stand where a state begins.
    const inset = row === "state" ? 8 : 2;
    const shown = fitted(label, width - inset);
    const spot = { class: style, x: left + inset, y: top + offset + height / 2 + 3.5, "pointer-events": "none" };
    if (shown) shape(parent, "text", spot, shown);
  }
}

function drawMark(step, x, tops) {
  const mark = texts[step[MARK]];
  const y = tops.get(step[LANE]) + ROWS.state[0] + ROWS.state[1] / 2;
  let path = `M${x},${y - 4} l4,4 l-4,4 l-4,-4 z`;
  if (mark === "note") path = `M${x - 2},${y - 2} h4 v4 h-4 z`;
  if (mark === "alert") path = `M${x},${y - 8} l7,14 h-14 z`;
  if (tops.has(step[SOURCE])) {
    const start = tops.get(step[SOURCE]) + LANE_HEIGHT / 2;
    const way = Math.sign(y - start);
    path = `M${x},${start} V${y - 6 * way} l-3,${-6 * way} h6 l-3,${6 * way} z`;
  }
  explain(shape(chart, "path", { class: `mark ${mark}`, d: path }), sentence(step));
}

const sentence = (step) => `${lanes[step[LANE]].title}: ${texts[step[TEXT]]}`;

// The lanes of the threads that live or act in view. If they are too many, those that act go first.
function lanesInView(first, end) {
  const acting = new Set([steps[picked]?.[LANE]]);
  for (let i = first; i < end; i++) acting.add(steps[i][LANE]).add(steps[i][SOURCE]);
  const lives = ({ rows: { state } }) => state && state[0][FIRST] < end && state.at(-1)[LAST] >= first;
  const all = [...lanes.keys()].filter((index) => acting.has(index) || lives(lanes[index]));
  const kept = [...all].sort((a, b) => acting.has(b) - acting.has(a)).slice(0, MAX_LANES);
  return [kept.sort((a, b) => a - b), all.length - kept.length];
}

function drawAxis(height, x) {
  const ticks = Math.max(Math.floor(plotWidth() / 150), 1);
  for (let tick = 0; tick < ticks; tick++) {
    const exact = from + ((to - from) * tick) / ticks;
    const at = byTime ? exact : Math.ceil(exact);
    shape(chart, "line", { class: "rule", x1: x(at), x2: x(at), y1: 4, y2: height });
    shape(chart, "text", { class: "faint", x: x(at) + 4, y: 14 }, time(byTime ? at : timeOf(at)));
  }
}

function drawChart() {
  const [first, end] = [stepFrom(from), stepAfter(to)];
  const [shown, leftOut] = lanesInView(first, end);
  const tops = new Map(shown.map((lane, index) => [lane, AXIS + index * LANE_HEIGHT]));
  const height = AXIS + shown.length * LANE_HEIGHT;
  // Measured once: asking the browser after each new shape would lay the page out each time.
  const [left, right] = [xOf(from), xOf(to)];
  const x = (at) => left + ((at - from) / (to - from)) * (right - left);
  chart.replaceChildren();
  chart.setAttribute("height", height);
  drawAxis(height, x);
  for (const [index, top] of tops) {
    const { title, kind, rows } = lanes[index];
    const group = shape(chart, "g", { class: "lane" });
    shape(group, "line", { class: "rule", x1: 0, x2: "100%", y1: top, y2: top });
    explain(shape(group, "text", { class: "name", x: 8, y: top + 17 }, fitted(title, GUTTER - 8)), title);
    if (kind !== "vm") shape(group, "text", { class: "faint", x: 8, y: top + 30 }, kind);
    for (const row of Object.keys(ROWS)) drawBars(group, row, rows[row] ?? [], top, x);
  }
  const isCrowded = end - first > MAX_MARKS;
  let lastAlert = -Infinity;
  for (let i = first; i < end; i++) {
    const step = steps[i];
    if (!step[MARK] || !tops.has(step[LANE])) continue;
    if (isCrowded && (texts[step[MARK]] !== "alert" || x(place(i)) < lastAlert + 2)) continue;
    lastAlert = x(place(i));
    drawMark(step, lastAlert, tops);
  }
  if (place(picked) >= from && place(picked) <= to) {
    shape(chart, "line", { class: "picked", x1: x(place(picked)), x2: x(place(picked)), y1: AXIS, y2: height });
  }
  const notes = [`${count(end - first)} of ${count(steps.length)} events in view`];
  if (isCrowded) notes.push("zoom in for arrows");
  if (leftOut) notes.push(`${count(leftOut)} more threads are not drawn`);
  byId("shown").textContent = notes.join("; ");
}

function drawTable() {
  const first = clamp(picked - Math.floor(TABLE_ROWS / 2), 0, Math.max(steps.length - TABLE_ROWS, 0));
  byId("events").replaceChildren();
  steps.slice(first, first + TABLE_ROWS).forEach((step, offset) => {
    const index = first + offset;
    const className = texts[step[MARK]] === "alert" ? "alert" : "";
    const line = html(byId("events"), "tr", { className, ariaSelected: index === picked, onclick: () => pick(index) });
    for (const textContent of [count(index + 1), time(step[TIME]), lanes[step[LANE]].title, texts[step[TEXT]]]) {
      html(line, "td", { textContent });
    }
  });
  byId("stack").textContent = texts[steps[picked]?.[STACK] ?? 0];
}

function show(start, width) {
  const [least, most] = [place(0), Math.max(place(steps.length), place(0) + 1)];
  const span = Math.min(Math.max(width, byTime ? 200 : 5), most - least);
  from = clamp(start, least, most - span);
  to = from + span;
  drawChart();
}

const showSteps = (first, end) => show(place(Math.max(first, 0)), place(end) - place(Math.max(first, 0)));
const zoom = (factor, at) => show(at - (at - from) * factor, (to - from) * factor);

function pick(step) {
  picked = clamp(step, 0, steps.length - 1);
  const isInView = place(picked) >= from && place(picked) <= to;
  show(isInView ? from : place(picked) - (to - from) / 2, to - from);
  drawTable();
}

// What led to a step matters more than what follows it.
function closeUp(step) {
  picked = step;
  const end = Math.min(step + Math.floor(CLOSE_UP * 0.3), steps.length);
  showSteps(end - CLOSE_UP, Math.max(end, CLOSE_UP));
  drawTable();
}

// Goes to the next of these steps, or the one before, and round at the ends.
function visit(found, way) {
  const next = way > 0 ? found.find((step) => step > picked) : found.findLast((step) => step < picked);
  if (found.length) closeUp(next ?? found.at(way > 0 ? 0 : -1));
}

for (const [kind, found] of moments) {
  const group = html(byId("moments"), "span", {});
  html(group, "button", { textContent: "‹", ariaLabel: `Previous ${kind}`, onclick: () => visit(found, -1) });
  html(group, "button", { textContent: "›", ariaLabel: `Next ${kind}`, onclick: () => visit(found, 1) });
  group.append(`${kind} (${count(found.length)})`);
}

const centre = () => (place(picked) >= from && place(picked) <= to ? place(picked) : (from + to) / 2);
byId("whole").onclick = () => showSteps(0, steps.length);
byId("zoom-in").onclick = () => zoom(0.5, centre());
byId("zoom-out").onclick = () => zoom(2, centre());
byId("scale").onchange = ({ target }) => {
  const [first, end] = [stepFrom(from), stepAfter(to)];
  byTime = target.value === "time";
  showSteps(first, end);
};
byId("search").onkeydown = ({ key, shiftKey, target }) => {
  if (key !== "Enter") return;
  const words = target.value.toLowerCase().split(/\s+/);
  const matches = (text) => words.every((word) => text.includes(word));
  const found = [...steps.keys()].filter((step) => matches(sentence(steps[step]).toLowerCase()));
  visit(found, shiftKey ? -1 : 1);
  byId("shown").textContent += `; ${count(found.length)} found`;
};

const pointerPlace = (event) => placeAt(event.clientX - chart.getBoundingClientRect().left);
let drag = null;
chart.onpointerdown = (event) => {
  drag = { x: event.clientX, from, hasMoved: false };
  chart.setPointerCapture(event.pointerId);
};
chart.onpointermove = (event) => {
  if (!drag || (!drag.hasMoved && Math.abs(event.clientX - drag.x) < 4)) return;
  drag.hasMoved = true;
  show(drag.from - ((event.clientX - drag.x) / plotWidth()) * (to - from), to - from);
};
chart.onpointerup = (event) => {
  const at = pointerPlace(event);
  const after = stepFrom(at);
  if (drag && !drag.hasMoved) pick(after > 0 && at - place(after - 1) < place(after) - at ? after - 1 : after);
  drag = null;
};
chart.onpointercancel = () => (drag = null);
chart.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom(Math.exp(clamp(event.deltaY, -100, 100) / 250), pointerPlace(event));
}, { passive: false });
chart.onkeydown = (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way) pick(picked + way);
};
addEventListener("resize", drawChart);

// The browser may have kept the choice over a reload.
byId("scale").value = "order";
if (opening === null) pick(0);
else closeUp(opening);

"use strict";
// Text from the data reaches the page only through text nodes, never as markup.

const PAGE_ROWS = 100;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const rules = new Map(Object.entries(data.rules));
const number = new Intl.NumberFormat("en").format;
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

for (const answer of data.answers) {
  answer.text = [answer.rule, answer.function, answer.observed, answer.baseline?.finding, answer.known_as].join(" ").toLowerCase();
}
const wasRun = (answer) => answer && answer.verdict !== "unsupported";
const deviates = (answer) => wasRun(answer) && answer.verdict !== "pass";
const inMode = (id, mode) => (mode === "plain" ? id : `${id}@${mode}`);

/** Where a deviation shows, if some modes are `spared` it. */
function spread(modes, spared) {
  if (!spared.length) return "";
  return modes.length > 1 && modes.includes("plain") ? `not in ${spared.join(", ")}` : `only in ${modes.join(", ")}`;
}

/** The different answers of one check on one VM, the worst first, each with its `modes` and its `spread`. */
function acrossModes(byMode, vm) {
  const given = vm.modes.map((mode, index) => ({ mode, answer: byMode[index] })).filter((it) => it.answer);
  const alike = grouped(given, ({ answer }) => [JSON.stringify([answer.verdict, answer.observed, answer.site, answer.baseline?.status])]);
  const spared = given.filter(({ answer }) => answer.verdict === "pass").map((it) => it.mode);
  const answers = [...alike.values()].map((same) => ({
    ...same[0].answer,
    modes: same.map((it) => it.mode),
    spread: deviates(same[0].answer) ? spread(same.map((it) => it.mode), spared) : "",
  }));
  return answers.sort((a, b) => severity(b) - severity(a) || wasRun(b) - wasRun(a));
}

const patterns = data.vms.map(() => new Map());

function pattern(index, vm) {
  if (!patterns[vm].has(index)) {
    const byMode = (data.patterns[index] ?? []).map((answer) => data.answers[answer]);
    patterns[vm].set(index, { byMode, distinct: acrossModes(byMode, data.vms[vm]) });
  }
  return patterns[vm].get(index);
}

// A check's `answers` has the worst for each VM, undefined where that VM's run did not have the check.
const checks = data.checks.map(([id, indexes]) => {
  const vms = indexes.map(pattern);
  return { id, text: id.toLowerCase(), case: id.split("/")[0], vms, answers: vms.map((it) => it.distinct[0]) };
});
const everyAnswer = (check) => check.vms.flatMap((it) => it.distinct);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flat().filter(Boolean));
  return node;
}

const chip = (kind, text) => element("span", `chip ${kind}`, text);
const code = (text) => element("code", "", text);
const note = (text) => element("div", "note", text);
const row = (className, cells) => element("tr", className, cells.map((cell) => element("td", "", cell)));

function link(address) {
  if (!/^https?:\/\//.test(address)) return address;
  return Object.assign(element("a", "", address), { href: address, rel: "noreferrer" });
}

// Of the tables of the current view.
let columnCount;

function wideRow(className, ...content) {
  const wide = row(className, [content.flat()]);
  wide.firstChild.colSpan = columnCount;
  return wide;
}

const table = (corner, ...bodies) => tableOf([corner, ...data.vms.map((vm) => vm.title)], bodies);

function tableOf(titles, bodies) {
  const headings = titles.map((text) => element("th", "", text));
  return element("table", "", element("thead", "", element("tr", "", headings)), ...bodies);
}

/** The nodes for the first page of `items`, and a button that puts the next page in its own place. */
function paged(items, draw, wrap, start = 0) {
  const end = start + PAGE_ROWS;
  const nodes = items.slice(start, end).flatMap(draw);
  if (end >= items.length) return nodes;
  const button = element("button", "more", `Show more (${number(items.length - end)} left)`);
  const holder = wrap(button);
  button.onclick = () => holder.replaceWith(...paged(items, draw, wrap, end));
  return [...nodes, holder];
}

/** A button that shows and hides something, through `open` and `close`. */
function opener(label, open, close) {
  const button = element("button", "opener mono", label);
  button.ariaExpanded = "false";
  button.onclick = () => {
    const isOpen = button.ariaExpanded === "true";
    button.ariaExpanded = String(!isOpen);
    (isOpen ? close : open)();
  };
  return button;
}

function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

// Filters

const searchWords = () => byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
const differs = (answers) => new Set(answers.filter(wasRun).map((answer) => answer.observed)).size > 1;

// A check that has changed may no longer show what its finding describes.
const knownNature = (answer) => answer.verdict !== "pass" && answer.baseline?.status.startsWith("known") && answer.nature;

function hasVerdict(check, wanted) {
  if (wanted === "differs") return differs(check.answers);
  const test = {
    fails: (answer) => answer.fails,
    deviates,
    "some-modes": (answer) => answer.spread,
  }[wanted] ?? ((answer) => answer.verdict === wanted || knownNature(answer) === wanted);
  return everyAnswer(check).some(test);
}

function filteredChecks(verdict) {
  const [words, grade, stem] = [searchWords(), byId("grade").value, byId("case").value];
  return checks.filter((check) =>
    (!stem || check.case === stem) &&
    (!verdict || hasVerdict(check, verdict)) &&
    (!grade || check.answers.some((answer) => answer?.grade === grade)) &&
    words.every((word) => check.text.includes(word) || everyAnswer(check).some((it) => it.text.includes(word))));
}

// Rules by VMs

function severity(answer) {
  if (!wasRun(answer)) return answer?.fails ? 3 : 0;
  return answer.fails ? 3 : ({ pass: 0, advisory: 1 })[answer.verdict] ?? 2;
}

function worstFirst(items, answersOf) {
  const worst = (item) => answersOf(item).reduce((most, answer) => Math.max(most, severity(answer)), 0);
  return items.map((item) => [worst(item), item]).sort((a, b) => b[0] - a[0]).map(([, item]) => item);
}

function verdictLabel(answer) {
  const nature = wasRun(answer) && knownNature(answer);
  const known = answer.baseline ? ` (${answer.baseline.status}${nature ? `, ${nature}` : ""})` : "";
  return `${answer.verdict}${known}${answer.spread ? ` ${answer.spread}` : ""}`;
}

const verdictChip = (answer, prefix = "") =>
  chip(`${answer.verdict} ${answer.fails ? "objection" : (wasRun(answer) && knownNature(answer)) || ""}`, prefix + verdictLabel(answer));

function countChips(answers) {
  return [...grouped(answers, (answer) => [verdictLabel(answer)]).values()]
    .sort((a, b) => data.verdicts.indexOf(a[0].verdict) - data.verdicts.indexOf(b[0].verdict))
    .map((alike) => verdictChip(alike[0], `${number(alike.length)} `));
}

function ruleText(id) {
  const rule = rules.get(id);
  const versions = rule.versions && `Versions ${rule.versions}. `;
  return [element("p", "", rule.statement), element("p", "note", versions, link(rule.link))];
}

function checkDetails(check, answer, vm) {
  const finding = vm.findings[answer.baseline?.finding];
  const fields = [
    ["modes", vm.modes.length > 1 && answer.modes.join(", ")],
    ["rule", `${answer.rule} (${answer.grade})`],
    ["function", answer.function],
    ["observed", answer.observed && code(answer.observed)],
    ...answer.permitted.map((value, index) => [index ? "or" : "permitted", code(value)]),
    ["detail", answer.detail],
    ["crash at", answer.site && code(answer.site)],
    ["core", answer.core && code(answer.core)],
    ["relaunch", answer.also?.join(" | ")],
    ["known as", answer.known_as],
    ["baseline", answer.baseline?.was],
    ["run again", answer.baseline?.again?.join(" | ")],
    ["finding", finding && [`${answer.baseline.finding}: ${finding.reason ?? ""} `, link(finding.link)]],
    ["nature", data.natures[answer.nature]],
    ["log", answer.log && code(answer.log)],
    ["rerun", answer.rerunBeforeId ? code(answer.rerunBeforeId + inMode(check.id, answer.modes[0])) : answer.rerun && code(answer.rerun)],
  ].filter(([, value]) => value);
  const list = fields.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  return [element("b", "", vm.title), element("dl", "", list)];
}

function checkRow(check, answers = check.answers) {
  const details = () => check.vms.flatMap((it, vm) => it.distinct.flatMap((answer) => checkDetails(check, answer, data.vms[vm])));
  const button = opener(check.id, () => line.after(wideRow("inner details", details())), () => line.nextSibling.remove());
  const cells = answers.map((it) => (it ? [verdictChip(it), code(it.observed)] : note("not run")));
  const line = row("inner check", [button, ...cells]);
  return line;
}

/** A table body whose first row opens onto `members`. */
function openingBody(label, beside, cells, members, preface = () => [], draw = (check) => checkRow(check)) {
  const open = () => {
    const sorted = worstFirst(members, (check) => check.answers);
    body.append(...preface(), ...paged(sorted, draw, (button) => wideRow("inner", button)));
  };
  const button = opener(label, open, () => body.replaceChildren(body.firstChild));
  const body = element("tbody", "", row("summary", [[button, " ", element("span", "note", beside)], ...cells]));
  return body;
}

const moreBody = (button) => element("tbody", "", wideRow("", button));

function rulesView() {
  const shown = filteredChecks(byId("verdict").value);
  const groups = grouped(shown, (check) => check.answers.filter(Boolean).map((answer) => answer.rule));
  const lines = [...groups.keys()].sort().map((id) => ({
    id,
    columns: data.vms.map((_, vm) => groups.get(id).map((it) => it.answers[vm]).filter((it) => it?.rule === id)),
  }));
  const draw = ({ id, columns }) =>
    openingBody(id, rules.get(id).grade, columns.map(countChips), groups.get(id), () => [wideRow("inner", ruleText(id))]);
  const sorted = worstFirst(lines, (line) => line.columns.flat());
  return {
    summary: `${plural(shown.length, "check")} under ${plural(groups.size, "rule")}`,
    content: [table("Rule", ...paged(sorted, draw, moreBody))],
  };
}

// Findings by modes, for each VM

const findingName = (answer) => answer.baseline?.finding ?? answer.known_as ?? answer.rule;
const isFinding = (answer) => answer && (answer.fails || deviates(answer));

function findingLines(vm, shown) {
  const groups = grouped(shown, (check) => check.vms[vm].byMode.filter(isFinding).map(findingName));
  const lines = [...groups].map(([name, members]) => {
    const tried = data.vms[vm].modes.map((_, mode) => members.map((check) => check.vms[vm].byMode[mode]));
    const columns = tried.map((answers) => answers.filter((it) => isFinding(it) && findingName(it) === name));
    const passes = tried.map((answers, mode) => !columns[mode].length && answers.some((it) => it?.verdict === "pass"));
    const modes = data.vms[vm].modes.filter((_, mode) => columns[mode].length);
    return { name, members, columns, passes, modes, where: spread(modes, data.vms[vm].modes.filter((_, mode) => passes[mode])) };
  });
  const rarity = (line) => (line.where ? line.modes.length : Infinity);
  lines.sort((a, b) => rarity(a) - rarity(b) || (a.name < b.name ? -1 : 1));
  return lines.sort((a, b) => b.columns.flat().some((it) => it.fails) - a.columns.flat().some((it) => it.fails));
}

function findingBody({ name, members, columns, passes, where }, vm) {
  const finding = data.vms[vm].findings[name];
  const beside = [finding?.nature ?? "", where && [" ", chip(where.startsWith("only") ? "some-modes" : "missed", where)]].flat();
  const cells = columns.map((answers, mode) => (passes[mode] ? chip("pass", "pass") : countChips(answers)));
  const about = finding?.reason ? [element("p", "", finding.reason, " ", link(finding.link))] : ruleText(columns.flat()[0].rule);
  return openingBody(name, beside, cells, members, () => [wideRow("inner", about)], (check) => checkRow(check, check.vms[vm].byMode));
}

function findingsView() {
  const shown = filteredChecks(byId("verdict").value);
  const lines = data.vms.map((_, vm) => findingLines(vm, shown));
  const section = (vm, index) => [
    data.vms.length > 1 && element("h2", "", vm.title),
    lines[index].length
      ? tableOf(["Finding", ...vm.modes], paged(lines[index], (line) => findingBody(line, index), moreBody))
      : note("No deviation."),
  ];
  return { summary: plural(lines.flat().length, "finding"), content: data.vms.flatMap(section).filter(Boolean) };
}

// Where several results are permitted, which VM takes which

const choicesIn = (check) =>
  check.answers.filter((it) => wasRun(it) && it.permitted.length > 1).map((it) => JSON.stringify([it.rule, it.permitted]));

function choiceBodies([key, members]) {
  const [id, permitted] = JSON.parse(key);
  const isThisChoice = (answer) => wasRun(answer) && JSON.stringify([answer.rule, answer.permitted]) === key;
  const option = (label, test) => {
    const takes = (answer) => isThisChoice(answer) && test(answer);
    const taken = members.filter((check) => check.answers.some(takes));
    const cells = data.vms.map((_, vm) => countChips(taken.map((check) => check.answers[vm]).filter(takes)));
    return { taken, body: openingBody(label, taken.length ? "" : "taken by no VM", cells, taken) };
  };
  const others = option("none of these", (answer) => !permitted.includes(answer.observed));
  const functions = new Set(members.map((check) => check.answers.find(Boolean).function));
  const heading = [element("b", "", code(id)), ` ${[...functions].join(", ")}`, note(rules.get(id).statement)];
  return [
    element("tbody", "", wideRow("group", heading)),
    ...permitted.map((value) => option(value, (answer) => answer.observed === value).body),
    ...(others.taken.length ? [others.body] : []),
  ];
}

function choicesView() {
  const groups = [...grouped(filteredChecks(byId("differing").checked ? "differs" : ""), choicesIn)];
  groups.sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    summary: `${plural(groups.length, "choice")} that the specification leaves open`,
    content: [table("Permitted result", ...paged(groups, choiceBodies, moreBody))],
  };
}

// Coverage

const COVERAGE_WORDS = { exercised: "exercised", excused: "not shown by this VM", missed: "no check", lacking: "no longer covered" };

function coverageSection([kind, title]) {
  const states = data.vms.map((vm) => {
    const counted = Object.keys(COVERAGE_WORDS).filter((state) => state !== "lacking" || vm.isWholeSuite);
    return new Map(counted.flatMap((state) => vm.coverage[kind][state].map((name) => [name, state])));
  });
  const totals = states.map((of, vm) => {
    const exercised = data.vms[vm].coverage[kind].exercised.length;
    const share = of.size ? ` (${Math.floor((100 * exercised) / of.size)}%)` : "";
    return element("b", "", `${number(exercised)} of ${number(of.size)}${share}`);
  });
  const words = searchWords();
  const names = [...new Set(states.flatMap((of) => [...of.keys()]))].sort().filter((name) =>
    words.every((word) => name.toLowerCase().includes(word)) &&
    (!byId("gaps").checked || states.some((of) => of.get(name) !== "exercised")));
  const draw = (name) => {
    const reason = kind === "errors" && data.unprovoked[name];
    const cells = states.map((of) => of.has(name) && chip(of.get(name), COVERAGE_WORDS[of.get(name)]));
    return row("inner", [[code(name), reason && note(reason)], ...cells]);
  };
  const open = () => body.append(...paged(names, draw, (button) => wideRow("inner", button)));
  const button = opener(title, open, () => body.replaceChildren(body.firstChild));
  const body = element("tbody", "", row("summary", [[button, " ", element("span", "note", `${number(names.length)} listed`)], ...totals]));
  if (names.length && (words.length || names.length <= PAGE_ROWS / 4)) button.click();
  return body;
}

function coverageView() {
  return { summary: "", content: [table("Exercised", ...Object.entries(data.coverageTitles).map(coverageSection))] };
}

// The page

const views = new Map([["findings", findingsView], ["rules", rulesView], ["choices", choicesView], ["coverage", coverageView]]);

const mostModes = Math.max(...data.vms.map((vm) => vm.modes.length));
const firstView = mostModes > 1 ? "findings" : "rules";

function draw() {
  const name = views.has(location.hash.slice(1)) ? location.hash.slice(1) : firstView;
  columnCount = 1 + (name === "findings" ? mostModes : data.vms.length);
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = String(tab.hash === `#${name}`);
  for (const filter of document.querySelectorAll("[data-views]")) filter.hidden = !filter.dataset.views.includes(name);
  const { summary, content } = views.get(name)();
  byId("shown").textContent = summary;
  byId("view").replaceChildren(...content);
}

byId("case").append(...[...new Set(checks.map((check) => check.case))].map((stem) => new Option(stem)));
byId("filters").addEventListener("input", draw);
addEventListener("hashchange", draw);
draw();

// The sections below the map. The page has only those for which there is something to show.

const PRINTED_STEPS = 50;

function showPlan(section) {
  const byKind = Map.groupBy(plan, (row) => row.kind);
  const option = (value, text, rows) => element("option", { value }, `${text} (${rows.length.toLocaleString("en")})`);
  const options = [
    option("", "Everything", plan),
    [...byKind].map(([kind, rows]) => option(kind, kinds[kind][0], rows)),
  ];
  const list = element("div");
  const show = (kind) =>
    filled(list, listOfFindings(byKind.get(kind) ?? plan, `plan ${kind}`.trim(), "step", PRINTED_STEPS));
  const chooser = element("select", { "aria-label": "Kind of step", onchange: choose }, options);

  function choose() {
    remember("kind of step", chooser.value);
    show(chooser.value);
  }

  show((chooser.value = places["kind of step"] ?? ""));
  section.append(...(byKind.size > 1 ? [chooser] : []), list);
}

function showTopics(section) {
  const draw = (shown) =>
    element(
      "div",
      { class: "cards" },
      shown.map((topic) => element("article", { class: "card" }, topicCard(topic))),
    );
  const columns = {
    number: (topic) => topic.path,
    label: (topic) => topic.label,
    size: (topic) => topic.size,
    keywords: (topic) => topic.keywords.join(", "),
    start: (topic) => pages.urls[topic.start],
  };
  const all = element(
    "button",
    { onclick: () => download("topics and subtopics", topics, columns) },
    "CSV with subtopics",
  );
  const list = pagedList({ name: "topic", saveAs: "topics", rows: root.children, draw, columns, length: 30 });
  if (topics.length > root.children.length) list.querySelector(".tools").append(all);
  section.append(list);
}

function showTime(section) {
  const line = (topic) => element("div", { class: "over-time" }, topicLink(topic), timeline(topic) ?? element("span"));
  const axis = () => element("div", { class: "over-time" }, element("span"), timeAxis(6));
  const draw = (shown) => element("div", { class: "timelines" }, shown.map(line), axis());
  const counts = new Map(root.children.map((topic) => [topic, pagesByPeriod(topic)]));
  const byPeriod = periods.map((period, place) => [`in ${period}`, (topic) => counts.get(topic)[place]]);
  const columns = { topic: (topic) => topic.label, ...Object.fromEntries(byPeriod) };
  if (periods.length < 2) section.append(element("p", {}, `All are from ${periods[0]}.`));
  else
    section.append(
      pagedList({ name: "topic", saveAs: "topics over time", rows: root.children, draw, columns, length: 30 }),
    );
}

function showSeminal(section) {
  const topicOf = ({ page }) => isMember(page) && topicLink(lineage(leafOf(page))[0]);
  const shownColumns = [
    ["Work", (work) => pageLink(work.page)],
    report.seminal.some(topicOf) && ["Topic, if it is here", topicOf, "wide-only"],
    ["Cited by", (work) => work.cited, "number"],
  ].filter(Boolean);
  const columns = {
    title: (work) => titleOf(work.page),
    url: (work) => pages.urls[work.page],
    cited: (work) => work.cited,
  };
  const draw = (shown) => table(shownColumns, shown);
  section.append(pagedList({ name: "work", saveAs: "seminal works", rows: report.seminal, draw, columns, length: 25 }));
}

function showTies(section) {
  const end = (number, size) => [topicLink(topicAt.get(String(number))), " ", element("small", {}, count(size))];
  const shownColumns = [
    ["From", (tie) => end(tie.fromNumber, tie.fromPages)],
    ["To", (tie) => end(tie.toNumber, tie.toPages)],
    [isOfPapers ? "Citations" : "Links", (tie) => tie.links.toLocaleString("en"), "number"],
  ];
  const columns = {
    from: (tie) => topicAt.get(String(tie.fromNumber)).label,
    to: (tie) => topicAt.get(String(tie.toNumber)).label,
    "from pages": (tie) => tie.fromPages,
    "to pages": (tie) => tie.toPages,
    links: (tie) => tie.links,
  };
  const draw = (shown) => table(shownColumns, shown);
  section.append(
    pagedList({
      name: "pair",
      saveAs: "links between topics",
      rows: report.ties,
      draw,
      columns,
      length: 10,
      printed: 20,
    }),
  );
}

function showChanges(section) {
  const changed = report.changes.topics.filter((change) => change.kind !== "same size");
  const label = (change) => topicAt.get(String(change.after))?.label ?? change.before_label;
  const name = (change) => (change.after ? topicLink(topicAt.get(String(change.after))) : label(change));
  const kind = (change) =>
    change.kind + (["split", "merged"].includes(change.kind) ? ` from ${change.before_label}` : "");
  const sizes = { before: (change) => change.before_size, now: (change) => change.after_size };
  const draw = (shown) =>
    table(
      [
        ["Topic", name],
        ["Change", kind],
        ["Before", sizes.before, "number"],
        ["Now", sizes.now, "number"],
      ],
      shown,
    );
  const columns = { topic: label, change: kind, ...sizes };
  section.append(
    changed.length
      ? pagedList({ name: "topic", saveAs: "changed topics", rows: changed, draw, columns })
      : element("p", {}, "Every topic has its size of before."),
  );
  const headings = { new: "New", gone: "Gone", changed: "Edited", moved: "Now in another topic" };
  for (const [kind, changes] of Map.groupBy(report.changes.pages, ([kind]) => kind)) {
    const content = () =>
      listOfPages(
        changes.map(([, page]) => page),
        `${kind} ${noun}s`,
      );
    section.append(folded(tally(headings[kind], changes), content, { class: "panel" }));
  }
}

function showFindings(section) {
  for (const [kind, rows] of Map.groupBy(report.findings, (row) => row.kind)) {
    const [heading, matters] = kinds[kind];
    const content = () => [
      element("p", { class: "hint" }, matters),
      listOfFindings(rows, `findings ${kind}`, "finding"),
    ];
    const planned = isOfPapers ? 0 : plan.filter((row) => row.kind === kind).length;
    const summary = [
      tally(inOwnWords(heading), rows),
      planned > 0 && element("small", {}, ` ${planned.toLocaleString("en")} in the plan`),
    ];
    section.append(folded(summary, content, { class: "panel", id: `list-${kind}` }));
  }
  const rows = pages.reasonsAside.map((reason, place) => ({ page: members.length + place, reason }));
  const draw = (shown) =>
    table(
      [
        ["Title", (row) => outerLink(row.page)],
        ["Why", (row) => row.reason],
      ],
      shown,
    );
  const columns = {
    title: (row) => pages.titles[row.page],
    url: (row) => pages.urls[row.page],
    reason: (row) => row.reason,
  };
  const content = () => pagedList({ name: noun, saveAs: "set aside", rows, draw, columns });
  if (rows.length) section.append(folded(tally("Set aside", rows), content, { class: "panel", id: "aside" }));
  if (!rows.length && !report.findings.length) section.append(element("p", {}, "There are none."));
}

function inOwnWords(heading) {
  return heading.replace(/^Pages/, `${noun[0].toUpperCase()}${noun.slice(1)}s`);
}

function tally(heading, rows) {
  return [heading, " ", element("b", {}, rows.length.toLocaleString("en"))];
}

const SECTIONS = {
  plan: showPlan,
  topics: showTopics,
  time: showTime,
  seminal: showSeminal,
  ties: showTies,
  changes: showChanges,
  findings: showFindings,
};
for (const [id, show] of Object.entries(SECTIONS)) if (byId(id)) show(byId(id));

// Paper gets a map of its own, whole and in its true shape.
new PageMap(byId("printed-map")).resize(680, 520, 2);

// An address that was sent opens at what it names. On a return, the browser restores the place.
if (location.hash.includes("=") && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  if (selection().section) revealSection();
  else revealExplorer();
}

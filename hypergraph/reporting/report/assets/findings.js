// Drawing findings, in the plan, in their own lists and on cards.

const FINDING_COLUMNS = {
  list: (row) => row.kind,
  title: (row) => pages.titles[row.page],
  url: (row) => pages.urls[row.page],
  action: (row) => row.action,
  reason: (row) => row.reason,
  related: (row) => pages.urls[row.related],
  anchor: (row) => row.anchor,
  sentence: (row) => row.sentence,
  pages: (row) => row.pages?.map((page) => pages.urls[page]).join(", "),
};
const plan = report.plan.map((place) => report.findings[place]);

function listOfFindings(rows, saveAs, name, printed) {
  const draw = (shown, from) => element("ol", { class: "steps", start: from + 1 }, shown.map(finding));
  return pagedList({ name, saveAs, rows, draw, length: 15, printed, columns: FINDING_COLUMNS });
}

function finding(row) {
  const lead = { "broken-links": "Broken link to ", "missing-links": "On " }[row.kind];
  const place = (page) =>
    pages.titles[page] && isWeb(page) && element("small", {}, " ", outerLink(page, addressOf(page)));
  const subject = row.kind === "topics" ? [topicLink(topicAt.get(row.topic)), ", which starts at "] : lead;
  return element(
    "li",
    {},
    element(
      "p",
      { class: "subject" },
      subject,
      row.kind === "broken-links" ? outerLink(row.page, addressOf(row.page)) : pageLink(row.page),
      isMember(row.page) && place(row.page),
    ),
    advice(row),
    row.related != null && element("p", { class: "reason" }, "→ ", pageLink(row.related), place(row.related)),
    row.pages && editedPages(row),
  );
}

function advice(row) {
  const at = row.sentence?.indexOf(row.anchor);
  const quoted = row.sentence && [
    row.sentence.slice(0, at),
    element("mark", {}, row.anchor),
    row.sentence.slice(at + row.anchor.length),
  ];
  return [
    element("p", { class: "action" }, row.action),
    quoted && element("blockquote", {}, quoted),
    element("p", { class: "reason" }, row.reason),
  ];
}

function editedPages(row) {
  const first = element(
    "p",
    { class: "reason" },
    "On ",
    joined(
      row.pages.slice(0, 3).map((page) => pageLink(page)),
      "; ",
    ),
  );
  const all = () => listOfPages(row.pages, `pages to edit for ${titleOf(row.page)}`);
  return [first, row.pages.length > 3 && folded(`All ${count(row.pages.length)}`, all)];
}

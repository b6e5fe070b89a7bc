// The card of a topic, and of a page.

function fact(name, ...values) {
  return values.length > 0 && [element("dt", {}, name), values.map((value) => element("dd", {}, value))];
}

function topicCard(topic) {
  const above = lineage(topic.parent);
  const found = report.findings.filter((row) => row.topic === topic.path);
  const unlinked = found.find((row) => row.kind === "start-links");
  const authors = Object.entries(topic.authors).map(([name, papers]) => `${name} (${papers})`);
  const children = topic.children.map((child) => [plainLink(child), ` (${child.size.toLocaleString("en")})`]);
  const bars = timeline(topic);
  return [
    above.length > 0 && element("p", { class: "over" }, joined(above.map(topicLink), " › ")),
    element("h3", {}, topicLink(topic), " ", element("small", {}, count(topic.size))),
    element("p", { class: "keywords" }, topic.keywords.join(" · ")),
    found.filter((row) => row.kind === "topics").map((row) => element("p", { class: "state" }, row.reason)),
    element(
      "dl",
      {},
      topic.start !== null &&
        fact("Start here", [pageLink(topic.start), " ", element("small", {}, `(${topic.startReason})`)]),
      children.length > 0 && fact("Subtopics", joined(children, " · ")),
      Object.entries(topic.nuggets).map(([heading, nuggets]) =>
        fact(heading, ...nuggets.map((page) => pageLink(page))),
      ),
      authors.length > 0 && fact("Leading authors", authors.join("; ")),
    ),
    bars && element("div", { class: "over-time" }, bars, timeAxis(4)),
    unlinked &&
      folded(`${count(unlinked.pages.length)} without a link to its start`, () =>
        listOfPages(unlinked.pages, `without a link to the start of ${topic.label}`),
      ),
  ];
}

function plainLink(topic) {
  return element("a", { href: hashOf({ topic: topic.path }) }, topic.label);
}

function pageCard(page) {
  const [linked, linking] = [pages.links[page], linksTo(page)];
  const steps = plan.filter((row) => row.page === page || (row.kind === "broken-links" && row.pages.includes(page)));
  const neighbours = (heading, rows) =>
    rows.length > 0 &&
    folded(`${heading} ${count(rows.length)}`, () => listOfPages(rows, `${heading} ${titleOf(page)}`), {
      open: rows.length <= 5 && "",
    });
  return [
    element("p", { class: "over" }, joined(lineage(leafOf(page)).map(topicLink), " › ")),
    element("h3", {}, titleOf(page)),
    element("p", { class: "address" }, opener(page), pages.dates[page] && ` · ${pages.dates[page]}`),
    element(
      "dl",
      {},
      fact("Why it is in this topic", reasonsFor(page, [...linked, ...linking]).join(" ")),
      fact(`Nearest ${noun}s`, ...pages.nearest[page].map((other) => pageLink(other))),
      fact(
        "To do",
        ...steps.map((row) => [row.kind === "broken-links" && `Broken link to ${addressOf(row.page)}`, advice(row)]),
      ),
    ),
    neighbours(isOfPapers ? "Cites" : "Links to", linked),
    neighbours(isOfPapers ? "Cited by" : "Linked from", linking),
    linked.length + linking.length === 0 &&
      element("p", { class: "hint" }, `No link in the text joins it to another ${noun} here.`),
  ];
}

// A report names no folder, so a local file can be opened only from beside it.
function opener(page) {
  if (isWeb(page)) return outerLink(page, addressOf(page));
  if (/^[\w+.-]+:|^…/.test(pages.urls[page])) return addressOf(page);
  const link = element("a", { href: `./${pages.urls[page]}`, class: "outer" }, addressOf(page));
  return [link, element("small", {}, ` (opens if this report is kept in the folder of the ${noun}s)`)];
}

function reasonsFor(page, neighbours) {
  const [cluster] = lineage(leafOf(page));
  const within = neighbours.filter((other) => lineage(leafOf(other))[0] === cluster).length;
  const runnerUp = topicAt.get(String(pages.runnersUp[page]));
  return [
    pages.words[page].length > 0 && `It shares these words with “${cluster.label}”: ${pages.words[page].join(", ")}.`,
    within > 0 &&
      `It has ${count(within, isOfPapers ? "citation" : "link")} to or from that topic, out of ${neighbours.length}.`,
    poorFits.has(page) && "It fits poorly all the same.",
    runnerUp && `The next closest topic is “${runnerUp.label}”.`,
  ].filter(Boolean);
}

function overviewCard() {
  return [
    element("h3", {}, report.name),
    element("p", {}, `Choose a topic to see where it starts, or a ${noun} to see why it is there and what is like it.`),
    element(
      "p",
      { class: "hint" },
      "The address of this page follows your choice, so you can send it on with the file.",
    ),
  ];
}

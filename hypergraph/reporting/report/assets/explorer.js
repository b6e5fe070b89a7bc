// The map, the outline, the card and the list, which all show the one selection.

const LISTED = 15;
const ORDERS = {
  title: (one, other) => collator.compare(titleOf(one), titleOf(other)),
  date: (one, other) => collator.compare(pages.dates[other], pages.dates[one]),
  rank: (one, other) => (pages.ranks[one] ?? Infinity) - (pages.ranks[other] ?? Infinity),
};
const MEMBER_COLUMNS = {
  title: (page) => pages.titles[page],
  url: (page) => pages.urls[page],
  topic: (page) => lineage(leafOf(page))[0].label,
  subtopic: (page) => (leafOf(page).parent === root ? "" : leafOf(page).label),
  date: (page) => pages.dates[page],
  fit: (page) => pages.fits[page] / 100,
};
const collator = new Intl.Collator(undefined, { numeric: true });
const map = new PageMap(byId("map"));

function outlineBeneath(parent, chosen) {
  const item = (topic) => {
    const link = element(
      "a",
      {
        href: hashOf({ topic: topic.path }),
        "aria-current": topic === chosen && "true",
        "data-control": `topic ${topic.path}`,
      },
      element("span", { class: topic.parent === root && "topic", style: `--c: ${topic.colour}` }, topic.label),
      element("small", {}, topic.size.toLocaleString("en")),
    );
    return element(
      "li",
      {},
      link,
      lineage(chosen).includes(topic) && topic.children.length > 0 && outlineBeneath(topic, chosen),
    );
  };
  return element("ul", {}, (parent === root ? [root, ...root.children] : parent.children).map(item));
}

function memberList(chosen, listed) {
  const { topic, page, query, order } = chosen;
  const rows = Object.hasOwn(ORDERS, order) ? listed.toSorted(ORDERS[order]) : listed;
  const from = chosen.from ?? Math.floor(Math.max(rows.indexOf(page), 0) / LISTED) * LISTED;
  const kept = listParts({ ...chosen, from });
  const turn = (parts) => {
    amendAddress({ ...kept, page, ...parts });
    showSelection(); // at once, or a quick second press would turn from the same place
  };
  const sorter = (name, heading) =>
    element(
      "button",
      {
        onclick: () => turn({ order: order === name ? "" : name, from: 0 }),
        "aria-pressed": String(order === name),
        "data-control": name,
      },
      heading,
    );
  const title = (row) => Object.assign(pageLink(row, kept), { id: `row-${row}` });
  const columns = [
    [sorter("title", "Title"), title],
    ["Topic", (row) => topicLink(leafOf(row)), "wide-only"],
    periods.length > 0 && [sorter("date", "Date"), (row) => pages.dates[row], "number"],
    pages.ranks.some((rank) => rank !== null) && [sorter("rank", "Rank"), (row) => pages.ranks[row], "number"],
  ].filter(Boolean);
  const draw = (shown) =>
    shown.length > 0 && table(columns, shown, (row) => ({ "aria-current": row === page && "true" }));
  const saveAs = query ? "search" : topic.label;
  const onTurn = (first) => first >= 0 && first < rows.length && turn({ from: String(first) });
  return [
    element(
      "h3",
      {},
      query ? [`Found for “${query}” `, element("a", { href: hashOf({ topic: "" }) }, "Show all")] : topic.label,
    ),
    pagedList({ name: noun, saveAs, rows, draw, columns: MEMBER_COLUMNS, length: LISTED, from, onTurn }),
  ];
}

let shownBefore = {};

function showSelection() {
  const chosen = selection();
  const { topic, page, query } = chosen;
  const listed = query ? search(query).pages : topic.pages;
  const focused = document.activeElement;
  filled(byId("outline"), outlineBeneath(root, page === null ? (query ? null : topic) : leafOf(page)));
  filled(byId("card"), page !== null ? pageCard(page) : topic === root ? overviewCard() : topicCard(topic));
  filled(byId("members"), memberList(chosen, listed));
  if (focused !== byId("search")) byId("search").value = query;
  byId("announcement").textContent = page === null ? `${query || topic.label}: ${count(listed.length)}` : titleOf(page);
  moveMap(chosen);
  map.select(chosen, listed);
  if (!focused.isConnected) restoreFocus(focused);
  shownBefore = chosen;
}

// A page that is chosen on the map leaves it as it is.
function moveMap({ topic, page, query }) {
  const isNew = topic !== shownBefore.topic || query !== shownBefore.query;
  if (page === null ? isNew || shownBefore.page !== null : isNew && !map.stage.matches(":focus-within"))
    map.showTopic(topic);
  if (page !== null) map.bringIntoView(page);
}

// To what took the place of an element that was drawn anew.
function restoreFocus({ id, dataset }) {
  const controls = [...byId("explore").querySelectorAll("[data-control]")];
  const same = byId(id) ?? controls.find((control) => control.dataset.control === dataset.control);
  (same ?? byId("card")).focus({ preventScroll: true });
}

// A link to a section keeps the selection. One to a topic or a page brings its card into view.
function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.defaultPrevented || map.stage.contains(link)) return;
  const at = link.getAttribute("href").slice(1);
  const reveal = byId(at) ? revealSection : byId("explore").contains(link) ? revealCard : revealExplorer;
  const kept = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const hash = byId(at) ? hashOf({ ...kept, at }) : link.hash;
  event.preventDefault();
  if (hash === location.hash) return reveal();
  addEventListener("hashchange", reveal, { once: true });
  location.hash = hash;
}

function revealSection() {
  const { section } = selection();
  section.open = true;
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}

function revealCard() {
  const { top } = byId("card").getBoundingClientRect();
  if (top < -40 || top > innerHeight - 80) byId("card").scrollIntoView();
  if (!document.activeElement.closest("#outline, #members")) byId("card").focus({ preventScroll: true });
}

function revealExplorer() {
  byId("explore").scrollIntoView();
  byId("card").focus({ preventScroll: true });
}

map.resize(map.stage.clientWidth, map.stage.clientHeight);
new ResizeObserver(() => map.stage.clientWidth && map.resize(map.stage.clientWidth, map.stage.clientHeight)).observe(
  map.stage,
);
followPointers(map);
followKeys(map);
followSearch();
byId("zoom-in").addEventListener("click", () => map.zoomBy(1.6));
byId("zoom-out").addEventListener("click", () => map.zoomBy(1 / 1.6));
byId("zoom-fit").addEventListener("click", () => map.showAll());
addEventListener("click", followLink);
addEventListener("hashchange", showSelection);
showSelection();

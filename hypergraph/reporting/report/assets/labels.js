// The names on a map: the broad topics, then subtopics, and then pages' titles, as there is room.

const OPENING_RADIUS = 130; // pixels, from which a topic gives way to its subtopics
const TITLED_DOTS = 150; // at most so many are in view when titles appear
const TITLED_MATCHES = 10;
const LABEL_HEIGHT = 22;
const ruler = document.createElement("canvas").getContext("2d");

// Where most of a topic's dots are, and how far they reach from there.
function extentOf(topic) {
  if (topic.extent) return topic.extent;
  const sample = topic.pages.filter((_, place) => place % Math.ceil(topic.pages.length / 2000) === 0);
  const quantile = (values, share) => Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))] ?? 0;
  const [x, y] = [pages.x, pages.y].map((column) =>
    quantile(
      sample.map((page) => column[page]),
      0.5,
    ),
  );
  const radius = quantile(
    sample.map((page) => Math.hypot(pages.x[page] - x, pages.y[page] - y)),
    0.85,
  );
  return (topic.extent = { x, y, radius: Math.max(radius, 60) });
}

function namedTopics(parent, view, chosen) {
  const opens = (topic) =>
    topic.children.length > 0 &&
    (lineage(chosen).includes(topic) || (view.zoom > 1.3 && extentOf(topic).radius * view.scale > OPENING_RADIUS));
  return parent.children.flatMap((topic) => (opens(topic) ? namedTopics(topic, view, chosen) : [topic]));
}

// Each label has a `key`, a `text` and a box. `inView` are the pages whose dots can be seen.
function placeLabels(view, inView, { topic: chosen, page: chosenPage, found }) {
  const labels = [];
  const isFree = (box) =>
    box.left >= 0 &&
    box.top >= 0 &&
    box.left + box.width <= view.width &&
    box.top + LABEL_HEIGHT <= view.height &&
    labels.every(
      ({ left, top, width }) =>
        Math.abs(top - box.top) >= LABEL_HEIGHT || left >= box.left + box.width || box.left >= left + width,
    );

  function place(label, font, spotsFor) {
    ruler.font = `${font} system-ui, sans-serif`;
    const width = Math.min(ruler.measureText(label.text).width + 10, view.width * 0.45, 240);
    const spot = spotsFor(width).find(([left, top]) => isFree({ left, top, width }));
    if (spot) labels.push({ ...label, left: spot[0], top: spot[1], width });
  }

  function placeTitle(page) {
    const [x, y] = view.onScreen(pages.x[page], pages.y[page]);
    place({ key: `page ${page}`, text: titleOf(page), page }, "12px", (width) => [
      [x + 8, y - 11],
      [x - 8 - width, y - 11],
    ]);
  }

  function placeName(topic, isAside) {
    const [x, y] = view.onScreen(extentOf(topic).x, extentOf(topic).y);
    if (x < 0 || y < 0 || x > view.width || y > view.height) return;
    // A broad topic's name may move further to find room. The largest choose first.
    const steps = topic.parent === root && !isAside ? [0, -1, 1, -2, 2] : [0, -1, 1];
    const spotsFor = (width) =>
      steps.flatMap((step) =>
        [0.5, 0.9, 0.1].map((share) => [
          Math.min(Math.max(x - share * width, 0), view.width - width),
          y + (step - 0.5) * LABEL_HEIGHT,
        ]),
      );
    place({ key: topic.path, text: topic.label, topic, isAside }, "600 13px", spotsFor);
  }

  const isAside = (topic) => found.length > 0 || (chosen !== root && !lineage(topic).includes(chosen));
  const named = namedTopics(root, view, chosen).sort(
    (one, other) => isAside(one) - isAside(other) || other.size - one.size,
  );
  const first = new Set([chosenPage ?? [], found.slice(0, TITLED_MATCHES)].flat());
  for (const page of first) placeTitle(page);
  for (const topic of named) placeName(topic, isAside(topic));
  if (view.zoom > 1.3 && inView.length <= TITLED_DOTS) {
    const isOwn = (page) => lineage(leafOf(page)).includes(chosen);
    const others = inView.filter((page) => !first.has(page)).sort((one, other) => isOwn(other) - isOwn(one));
    for (const page of others) placeTitle(page);
  }
  return labels;
}

// Links that the pointer can follow. The outline and the list have the same ones for the keyboard.
function labelLayer() {
  const layer = element("div", { class: "labels" });
  let links = new Map();

  function linkFor({ text, topic, page }) {
    const link = topic ? topicLink(topic) : element("a", { href: hashOf({ page }), class: "title" }, text);
    return layer.appendChild(Object.assign(link, { tabIndex: -1, draggable: false }));
  }

  function show(labels) {
    const shown = new Map(labels.map((label) => [label.key, links.get(label.key) ?? linkFor(label)]));
    for (const [key, link] of links) if (!shown.has(key)) link.remove();
    for (const { key, left, top, width, isAside } of labels) {
      Object.assign(shown.get(key).style, { translate: `${left}px ${top}px`, maxWidth: `${width}px` });
      shown.get(key).classList.toggle("aside", Boolean(isAside));
    }
    links = shown;
  }

  return { layer, show };
}

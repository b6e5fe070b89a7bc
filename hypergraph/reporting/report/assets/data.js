// The report's value, as model/report.py describes it, and what follows from it. The scripts share one scope.

async function embedded() {
  const text = document.getElementById("data").textContent;
  if (text.startsWith("{")) return JSON.parse(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const { report, noun, kinds } = await embedded();
const { pages, topics } = report;
const isOfPapers = report.material === "papers";
const members = Array.from(pages.leaves.keys());
const poorFits = new Set(pages.poorFits);

// The root stands for all topics. Each topic gets its parent, its children and its pages.
const root = { path: "", label: `All ${noun}s`, size: members.length, children: [], pages: members };
const topicAt = new Map([["", root]]);
for (const topic of topics) {
  const parent = topicAt.get(topic.path.split(".").slice(0, -1).join("."));
  topicAt.set(topic.path, Object.assign(topic, { parent, children: [], pages: [] }));
  parent.children.push(topic);
}
for (const page of members) {
  for (let topic = leafOf(page); topic !== root; topic = topic.parent) topic.pages.push(page);
}

function leafOf(page) {
  return topics[pages.leaves[page]];
}

function isMember(page) {
  return page < members.length;
}

// From the broadest topic down to this one.
function lineage(topic) {
  return !topic || topic === root ? [] : [...lineage(topic.parent), topic];
}

function titleOf(page) {
  return (
    pages.titles[page] ||
    addressOf(page)
      .replace(/^https?:\/\/(www\.)?/, "")
      .replace(/(?<=^.{70}).{4,}/, "…")
  );
}

function addressOf(page) {
  try {
    return decodeURI(pages.urls[page]);
  } catch {
    return pages.urls[page];
  }
}

function linksTo(page) {
  return members.filter((other) => pages.links[other].includes(page));
}

function count(number, word = noun) {
  return `${number.toLocaleString("en")} ${word}${number === 1 ? "" : "s"}`;
}

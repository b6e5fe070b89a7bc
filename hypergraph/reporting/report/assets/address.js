// The selection lives in the address, so that it can be sent, and so that Back returns to it.

// An empty `topic` stands for all of them, and page 0 is a page. Any other part that is empty is left out.
function hashOf(parts) {
  const isGiven = ([name, value]) => (name === "topic" || name === "page" ? value != null : value);
  return `#${new URLSearchParams(Object.entries(parts).filter(isGiven))}`;
}

// `topic` is the one whose pages are listed, unless there is a `query`. `from` and `order` are the list's.
function selection() {
  const given = new URLSearchParams(location.hash.slice(1));
  const number = Number(given.get("page") ?? -1);
  const page = Number.isInteger(number) && number >= 0 && isMember(number) ? number : null;
  const query = given.get("query") ?? "";
  return {
    page,
    query,
    topic: topicAt.get(given.get("topic")) ?? (page === null || query ? root : leafOf(page)),
    from: given.has("from") ? Math.max(Math.trunc(given.get("from")) || 0, 0) : null,
    order: given.get("order") ?? "",
    section: byId(given.get("at")),
  };
}

// The parts of an address that keep the list as it is.
function listParts({ topic, query, from, order }) {
  return { topic: query ? null : topic.path, query, from, order };
}

// Changes the address without making a step for Back.
function amendAddress(parts) {
  location.replace(hashOf(parts));
}

// Which other lists are open, and how far they are turned, is kept in the history, for a return from another site.
const places = { ...history.state };

function remember(name, value) {
  places[name] = value;
  history.replaceState(places, "");
}

addEventListener("hashchange", () => history.replaceState(places, ""));

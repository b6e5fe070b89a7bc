// The selection lives in the address, so that it can be sent, and so that Back returns to it.

function hashOf(parts) {
  const given = Object.entries(parts).filter(([name, value]) => name === "topic" ? value != null : value || (name === "page" && value === 0));
  return `#${new URLSearchParams(given)}`;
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

// Making elements. Text is only ever added as text.

function element(tag, attributes = {}, ...children) {
  const made =
    tag === "svg" || tag === "rect" || tag === "title"
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  return filled(made, ...children);
}

// Children may be nested in lists. What is false or missing is left out.
function filled(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return parent;
}

function byId(id) {
  return document.getElementById(id);
}

function joined(parts, separator) {
  return parts.map((part, place) => (place ? [separator, part] : part));
}

function topicLink(topic) {
  return element(
    "a",
    { href: hashOf({ topic: topic.path }), class: "topic", style: `--c: ${topic.colour}` },
    topic.label,
  );
}

function isWeb(page) {
  return /^https?:\/\//i.test(pages.urls[page]);
}

// To the page itself, and not to its card.
function outerLink(page, text = titleOf(page)) {
  return isWeb(page) ? element("a", { href: pages.urls[page], rel: "noreferrer", class: "outer" }, text) : text;
}

function pageLink(page, kept = {}) {
  return isMember(page) ? element("a", { href: hashOf({ ...kept, page }) }, titleOf(page)) : outerLink(page);
}

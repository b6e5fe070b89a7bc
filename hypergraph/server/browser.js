// Runs before Neo4j Browser does. It puts `setUp` where Browser keeps its state, once, so that the user's changes last.

function setUpBrowser({ version, settings, style, queries }) {
  const update = (name, change) =>
    localStorage.setItem(`neo4j.${name}`, JSON.stringify(change(JSON.parse(localStorage.getItem(`neo4j.${name}`)))));
  const others = (entries) => (entries ?? []).filter((entry) => !entry.id?.startsWith("Hypergraph"));
  const folders = [...new Set(queries.map((query) => query.folder))];

  // A path prints each page's whole text.
  document.head.appendChild(document.createElement("style")).textContent =
    "td pre { max-height: 5em; overflow: auto; }";
  if (localStorage.getItem("hypergraph.setUp") === version) return;
  update("settings", (stored) => ({ ...stored, ...settings }));
  update("grass", (stored) => ({ ...stored, ...style }));
  update("folders", (stored) => [...folders.map((name) => ({ id: name, name })), ...others(stored)]);
  update("documents", (stored) => [
    ...queries.map(({ folder, name, text }) => ({ id: `${folder} ${name}`, folder, content: text })),
    ...others(stored),
  ]);
  localStorage.setItem("hypergraph.setUp", version);
}

// What a circle reads. A page without a title has the words of its address.
function hypergraphCaption(properties, name) {
  if (properties[name] || name !== "title" || !properties.url) return properties[name];
  const [host, ...path] = properties.url
    .replace(/^\w+:\/\/(www\.)?|(\/index)?\.\w{3,4}$|\?.*/g, "")
    .split("/")
    .filter(Boolean);
  return [path.at(-1)?.replace(/%20|[-_]/g, " "), host].filter(Boolean).join(" · ");
}

// Searching titles, addresses and papers' authors, whatever their letter case, accents and kind of apostrophe.

const SUGGESTIONS = 7;
let searchable; // for each page, made at first need
let lastSearch = { query: null };

// Its words, each between spaces.
function plain(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f'’‘ʼ`´]/g, "");
  return ` ${bare.replace(/[^\p{L}\p{N}\p{M}+#]+/gu, " ").trim()} `;
}

// The lower the better: all of the text, whole words, beginnings of words, and then parts of them, unless those are short.
function matchOf(text, query) {
  const words = query.trim().split(" ");
  if (!words.every((word) => text.includes(word))) return Infinity;
  if (text.includes(query)) return text === query ? 0 : 1;
  if (words.every((word) => text.includes(` ${word} `))) return 2;
  if (words.every((word) => text.includes(` ${word}`))) return 3;
  return words.some((word) => /^[a-z]{1,3}$/.test(word) && !text.includes(` ${word}`)) ? Infinity : 4;
}

function withoutHost(url) {
  return url.replace(/^\w+:\/\/[^/]*/, "");
}

function bestFirst(items, rankOf, lengthOf) {
  const ranked = items.map((item) => [rankOf(item), item]).filter(([rank]) => rank < Infinity);
  return ranked
    .sort((one, other) => one[0] - other[0] || lengthOf(one[1]) - lengthOf(other[1]))
    .map(([, item]) => item);
}

function search(typed) {
  const query = plain(typed);
  if (query === lastSearch.query) return lastSearch;
  if (!query.trim()) return { pages: [], topics: [] };
  searchable ??= members.map((page) => [
    plain(titleOf(page)),
    plain(`${withoutHost(addressOf(page))} ${pages.authors[page]}`),
  ]);
  const inAddress = plain(withoutHost(typed.trim()));
  const rankOf = (page) => Math.min(matchOf(searchable[page][0], query), 5 + matchOf(searchable[page][1], inAddress));
  return (lastSearch = {
    query,
    pages: bestFirst(members, rankOf, (page) => titleOf(page).length),
    topics: bestFirst(
      topics,
      (topic) => (matchOf(plain(topic.label), query) < 4 ? 0 : Infinity),
      (topic) => -topic.size,
    ),
  });
}

function followSearch() {
  const [input, matches] = [byId("search"), byId("matches")];
  const finder = input.parentElement;

  function suggest() {
    const [query, found] = [input.value, search(input.value)];
    const links = [
      ...found.pages.slice(0, SUGGESTIONS).map((page) => pageLink(page, { query })),
      ...found.topics.slice(0, 2).map((topic) => ["Topic ", topicLink(topic)]),
    ];
    const total = element(
      "li",
      { class: "hint" },
      found.pages.length ? `${count(found.pages.length)}, marked on the map` : `No ${noun} has that in its title`,
    );
    filled(
      matches,
      links.map((link) => element("li", {}, link)),
      total,
    ).hidden = !query.trim();
    matches.scrollIntoView({ block: "nearest" });
  }

  function close() {
    input.focus();
    matches.hidden = true;
  }

  input.addEventListener("input", () => {
    const parts = input.value.trim() ? { query: input.value } : { topic: "" };
    if (selection().query) amendAddress(parts);
    else location.hash = hashOf(parts);
    suggest();
  });
  input.addEventListener("focus", suggest);
  finder.addEventListener("keydown", (event) => {
    const stops = [input, ...matches.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape" && !matches.hidden) close();
    else return;
    event.preventDefault();
  });
  for (const kind of ["click", "focusin"]) {
    addEventListener(kind, ({ target }) => {
      if (!finder.contains(target) || (kind === "click" && target.closest("a"))) matches.hidden = true;
    });
  }
}

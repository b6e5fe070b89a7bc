// A list of any length: its true count, some rows at a time, and all of it as CSV.

// `draw` makes an element of some rows. `columns` has a function of a row for each column of the CSV file.
// Paper gets the first `printed` rows. With `onTurn`, the caller draws the list again.
// `name` says what its rows are, and `saveAs` names the download.
function pagedList({ name, saveAs, rows, draw, columns, length = 20, printed, from = places[saveAs] ?? 0, onTurn }) {
  const body = element("div");
  const status = element("span", { class: "status" });
  const turn = (step) => () => (onTurn ?? turnTo)(from + step);
  const previous = element("button", { onclick: turn(-length), "data-control": "previous" }, "Previous");
  const next = element("button", { onclick: turn(length), "data-control": "next" }, "Next");
  const save = element(
    "button",
    { onclick: () => download(saveAs, rows, columns), "aria-label": `CSV of ${saveAs}` },
    "CSV",
  );

  function show(first, most) {
    const shown = rows.slice(first, first + most);
    const all = count(rows.length, name);
    status.textContent = shown.length < rows.length ? `${first + 1}–${first + shown.length} of ${all}` : all;
    previous.ariaDisabled = first === 0;
    next.ariaDisabled = first + most >= rows.length;
    filled(body, draw(shown, first));
  }

  function turnTo(first) {
    from = Math.max(Math.min(first, (Math.ceil(rows.length / length) - 1) * length), 0);
    if (!onTurn && from !== (places[saveAs] ?? 0)) remember(saveAs, from);
    show(from, length);
  }

  turnTo(from);
  if (printed) {
    addEventListener("beforeprint", () => show(0, printed));
    addEventListener("afterprint", () => show(from, length));
  }
  const tools = element(
    "div",
    { class: "tools" },
    status,
    rows.length > length && [previous, next],
    rows.length > 0 && save,
  );
  return element("div", { class: "list" }, tools, body);
}

// Each of `columns` is a heading, a function from a row to its cell, and perhaps a class.
function table(columns, rows, attributesOf = () => ({})) {
  const head = element(
    "tr",
    {},
    columns.map(([heading, , kind]) => element("th", { class: kind }, heading)),
  );
  const line = (row) =>
    element(
      "tr",
      attributesOf(row),
      columns.map(([, cell, kind]) => element("td", { class: kind }, cell(row))),
    );
  return element("table", {}, element("thead", {}, head), element("tbody", {}, rows.map(line)));
}

// Closed at first, and filled when it is opened.
function folded(summary, content, attributes = {}) {
  const details = element("details", attributes, element("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(...[content()].flat()), { once: true });
  if (details.id) details.addEventListener("toggle", () => remember(details.id, details.open));
  details.open ||= places[details.id] === true;
  return details;
}

function listOfPages(rows, saveAs) {
  const draw = (shown) =>
    element(
      "ul",
      { class: "pages" },
      shown.map((page) => element("li", {}, pageLink(page))),
    );
  return pagedList({
    name: noun,
    saveAs,
    rows,
    draw,
    length: 10,
    columns: { title: titleOf, url: (page) => pages.urls[page] },
  });
}

function download(saveAs, rows, columns) {
  const lines = [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cell) => cell(row)))];
  const text = lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  element("a", { href, download: `${report.collection} ${saveAs}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A spreadsheet runs text that begins like a formula, unless an apostrophe comes first.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${(/^\s*[=+@-]/.test(value) ? `'${value}` : value).replaceAll('"', '""')}"`;
}

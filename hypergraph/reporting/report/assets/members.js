// The table of pages. It shows a few rows at a time, so that its cost does not grow with the run.
(() => {
  const ROWS = 20, ranked = pages.some((page) => page.rank !== null);
  const byTitle = new Intl.Collator(undefined, { numeric: true }).compare;
  const orders = {
    title: (a, b) => byTitle(a.title, b.title),
    cluster: (a, b) => a.cluster - b.cluster || b.fit - a.fit,
    rank: (a, b) => a.rank - b.rank,
    fit: (a, b) => a.fit - b.fit,
  };
  const sorted = [...pages];
  let rows = sorted, first = 0;
  $("rank").hidden = !ranked;

  function row(page) {
    const { label, colour } = data.clusters[page.cluster];
    const name = isWeb(page.url) ? element("a", { href: page.url, rel: "noreferrer" }, page.title) : page.title;
    const cell = (properties, ...children) => element("td", properties, ...children);
    return element(
      "tr", {},
      cell({}, name, element("small", {}, [page.url, page.remark].filter(Boolean).join(" · "))),
      cell({}, element("i", { className: "chip", style: `--c: ${colour}` }), label),
      cell({ className: "number", hidden: !ranked }, page.rank ?? ""),
      cell({ className: "number" }, page.fit.toFixed(2)),
    );
  }

  function show(start) {
    first = start;
    const visible = rows.slice(first, first + ROWS);
    $("members").tBodies[0].replaceChildren(...visible.map(row));
    $("shown").value = rows.length ? `${first + 1}–${first + visible.length} of ${rows.length.toLocaleString("en")}` : "No pages";
    $("previous").disabled = first === 0;
    $("next").disabled = first + ROWS >= rows.length;
  }

  function filter() {
    const topic = $("topic").value;
    rows = sorted.filter((page) => page.found && (topic === "" || page.cluster === Number(topic)));
    show(0);
  }

  $("search").addEventListener("input", () => {
    const words = $("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const page of pages) page.found = words.every((word) => page.text.includes(word));
    const count = pages.filter((page) => page.found).length;
    $("matches").replaceChildren(words.length ? element("a", { href: "#pages" }, `${count.toLocaleString("en")} found`) : "");
    map.redraw();
    filter();
  });
  for (const button of document.querySelectorAll("[data-sort]")) {
    button.onclick = () => {
      const descending = button.parentNode.ariaSort === "ascending";
      for (const heading of button.closest("tr").cells) heading.ariaSort = null;
      button.parentNode.ariaSort = descending ? "descending" : "ascending";
      sorted.sort((a, b) => (descending ? -1 : 1) * orders[button.dataset.sort](a, b));
      filter();
    };
  }
  for (const button of document.querySelectorAll("[data-cluster]")) {
    button.onclick = () => {
      $("topic").value = button.dataset.cluster;
      filter();
      $("pages").scrollIntoView();
      $("topic").focus();
    };
  }
  $("topic").onchange = filter;
  $("previous").onclick = () => show(first - ROWS);
  $("next").onclick = () => show(first + ROWS);
  show(0);
})();

"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const pages = data.pages.map(([url, title, cluster, fit, x, y, rank, remark]) => (
  { url, title: title || url, cluster, fit, x, y, rank, remark, text: `${title} ${url}`.toLowerCase(), found: true }
));
const $ = (id) => document.getElementById(id);
const isWeb = (url) => /^https?:\/\//i.test(url);

// Text only ever enters the page as text nodes.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const map = (() => {
  const canvas = $("map"), pen = canvas.getContext("2d"), tip = $("tip");
  const groups = data.clusters.map(() => []);
  for (const page of pages) groups[page.cluster].push(page);
  const view = { x: 0, y: 0, scale: 1 };
  let width = 0, height = 0, waiting = false, drag = null;
  const toScreen = (x, y) => [(x - view.x) * view.scale + width / 2, (y - view.y) * view.scale + height / 2];
  const toMap = (event) => [(event.offsetX - width / 2) / view.scale + view.x, (event.offsetY - height / 2) / view.scale + view.y];

  function drawLinks(colour) {
    pen.strokeStyle = colour;
    for (const [from, to, count] of data.links.slice(0, 2 * groups.length)) {
      const [a, b] = [data.clusters[from].disc, data.clusters[to].disc];
      const strength = Math.sqrt(count / data.links[0][2]);
      pen.globalAlpha = 0.12 + 0.25 * strength;
      pen.lineWidth = 0.5 + 5 * strength;
      pen.beginPath();
      pen.moveTo(...toScreen(a[0], a[1]));
      pen.lineTo(...toScreen(b[0], b[1]));
      pen.stroke();
    }
  }

  function drawCluster({ disc, colour }, members, background) {
    pen.beginPath();
    pen.arc(...toScreen(disc[0], disc[1]), disc[2] * view.scale, 0, 7);
    for (const [fill, alpha] of [[background, 1], [colour, 0.1]]) {
      pen.fillStyle = fill;
      pen.globalAlpha = alpha;
      pen.fill();
    }
    const radius = Math.max(0.36 * view.scale, 0.6);
    for (const found of [false, true]) {
      pen.globalAlpha = found ? 0.9 : 0.12;
      for (const page of members) {
        const [x, y] = toScreen(page.x, page.y);
        if (page.found !== found || x < -radius || y < -radius || x > width + radius || y > height + radius) continue;
        if (radius < 1.5) {
          pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);  // far quicker, and looks the same
        } else {
          pen.beginPath();
          pen.arc(x, y, radius, 0, 7);
          pen.fill();
        }
      }
    }
  }

  function drawLabels(ink, background) {
    const size = width < 600 ? 9 : 13, taken = [];
    Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (const { disc, label } of data.clusters) {
      const [centre, top] = toScreen(disc[0], disc[1] - disc[2]);
      const most = width < 600 ? Math.max(Math.round(disc[2] * view.scale / 3), 9) : 28;
      const short = label.length > most ? label.split(",")[0] : label;
      const text = short.length > most ? `${short.slice(0, most - 1)}…` : short;
      const half = pen.measureText(text).width / 2 + 5, y = top - size / 2 - 1;
      const x = centre > 0 && centre < width ? Math.min(Math.max(centre, half), width - half) : centre;
      if (taken.some((box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < size + 6)) continue;
      taken.push({ x, y, half });
      Object.assign(pen, { globalAlpha: 0.85, fillStyle: background });
      pen.beginPath();
      pen.roundRect(x - half, y - size / 2 - 3, 2 * half, size + 6, 6);
      pen.fill();
      Object.assign(pen, { globalAlpha: 1, fillStyle: ink });
      pen.fillText(text, x, y);
    }
  }

  function redraw() {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      const theme = (name) => getComputedStyle(canvas).getPropertyValue(name);
      [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
      pen.scale(devicePixelRatio, devicePixelRatio);
      drawLinks(theme("--soft"));
      data.clusters.forEach((cluster, index) => drawCluster(cluster, groups[index], theme("--panel")));
      drawLabels(theme("--ink"), theme("--panel"));
    });
  }

  function frame(clusters = data.clusters) {
    if (!clusters.length) return;
    const edge = (pick, axis, side) => pick(...clusters.map(({ disc }) => disc[axis] + side * disc[2]));
    const [left, right, top, bottom] = [edge(Math.min, 0, -1), edge(Math.max, 0, 1), edge(Math.min, 1, -1), edge(Math.max, 1, 1)];
    const scale = Math.min((width - 16) / (right - left), (height - 48) / (bottom - top), 60);
    Object.assign(view, { x: (left + right) / 2, y: (top + bottom) / 2, scale });
    redraw();
  }

  function zoom(factor, [x, y] = [view.x, view.y]) {
    factor = Math.min(Math.max(view.scale * factor, 0.05), 120) / view.scale;
    Object.assign(view, { x: x + (view.x - x) / factor, y: y + (view.y - y) / factor, scale: view.scale * factor });
    redraw();
  }

  function pan(right, down) {
    Object.assign(view, { x: view.x + right / view.scale, y: view.y + down / view.scale });
    redraw();
  }

  function pointAt(event) {
    const [x, y] = toMap(event);
    const index = data.clusters.findIndex(({ disc }) => Math.hypot(disc[0] - x, disc[1] - y) <= disc[2]);
    const page = groups[index]?.find((member) => Math.hypot(member.x - x, member.y - y) < 0.7);
    tip.hidden = !page;
    if (page) {
      tip.replaceChildren(page.title, element("small", {}, `${data.clusters[index].label} · fit ${page.fit.toFixed(2)}`), element("small", {}, page.url));
      tip.style.left = `${Math.max(Math.min(event.offsetX + 14, width - tip.offsetWidth), 0)}px`;
      tip.style.top = `${event.offsetY + 14}px`;
    }
    return index;
  }

  canvas.addEventListener("pointerdown", (event) => {
    drag = { x: event.offsetX, y: event.offsetY, distance: 0 };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!drag) return pointAt(event);
    const [right, down] = [drag.x - event.offsetX, drag.y - event.offsetY];
    drag = { x: event.offsetX, y: event.offsetY, distance: drag.distance + Math.hypot(right, down) };
    pan(right, down);
  });
  canvas.addEventListener("pointerup", (event) => {
    const index = drag?.distance < 5 ? pointAt(event) : -1;
    drag = null;
    if (index >= 0) frame([data.clusters[index]]);
  });
  canvas.addEventListener("pointercancel", () => { drag = null; });
  canvas.addEventListener("mouseleave", () => { tip.hidden = true; });
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && document.activeElement !== canvas) return;  // until the map is chosen, the wheel scrolls the page
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), toMap(event));
  }, { passive: false });
  const keys = {
    ArrowLeft: () => pan(-60, 0), ArrowRight: () => pan(60, 0), ArrowUp: () => pan(0, -60), ArrowDown: () => pan(0, 60),
    "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: () => frame(),
  };
  canvas.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  [$("zoom-in").onclick, $("zoom-out").onclick, $("zoom-fit").onclick] = [keys["+"], keys["-"], keys[0]];
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  new ResizeObserver(() => {
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
    frame();
  }).observe(canvas);
  return { redraw };
})();

// A map in the element `stage`: what part of it is in view, and what is marked on it.

const MARGIN = 24; // pixels
const LEAST_SPAN = 400; // units, so that a small topic is shown with what lies around it
const MOST_SCALE = 4; // pixels to a unit, at which neighbours are a hand apart

function boxAround(group) {
  const [x, y] = [pages.x, pages.y].map((column) =>
    group.reduce(
      ([low, high], page) => [Math.min(low, column[page]), Math.max(high, column[page])],
      [Infinity, -Infinity],
    ),
  );
  if (!group.length) return { x: 0, y: 0, width: 1, height: 1 };
  return {
    x: (x[0] + x[1]) / 2,
    y: (y[0] + y[1]) / 2,
    width: Math.max(x[1] - x[0], LEAST_SPAN),
    height: Math.max(y[1] - y[0], LEAST_SPAN),
  };
}

class PageMap {
  x = 0;
  y = 0;
  zoom = 1;
  #whole = boxAround(members);
  #labels = labelLayer();
  #canvas = element("canvas");
  #shown = { topic: root, page: null, neighbours: [], found: [], marks: null };
  #isDue = false;

  constructor(stage) {
    this.stage = stage;
    stage.append(this.#canvas, this.#labels.layer);
    ({ x: this.x, y: this.y } = this.#whole);
  }

  resize(width, height, ratio = devicePixelRatio) {
    Object.assign(this, { width, height });
    Object.assign(this.#canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    this.#canvas.getContext("2d").scale(ratio, ratio);
    this.#setZoom(this.zoom);
    this.draw();
  }

  onScreen(x, y) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  // `marked` are the pages that keep their colour: the topic's, or those that the query found.
  select({ topic, page, query }, marked) {
    const marks = new Uint8Array(members.length);
    for (const one of marked) marks[one] = 1;
    const neighbours = page === null ? [] : [...pages.links[page], ...linksTo(page)];
    this.#shown = { topic, page, marks, neighbours, found: query ? marked : [] };
    this.#redraw();
  }

  showAll() {
    this.#show(this.#whole);
  }

  showTopic(topic) {
    if (topic === root) return this.showAll();
    const { x, y, radius } = extentOf(topic);
    this.#show(
      boxAround(topic.pages.filter((page) => Math.hypot(pages.x[page] - x, pages.y[page] - y) <= 1.6 * radius)),
      1.2,
    );
  }

  bringIntoView(page) {
    if (!this.#isInView(page, -MARGIN)) [this.x, this.y] = [pages.x[page], pages.y[page]];
    this.#redraw();
  }

  moveBy(right, down) {
    const within = (value, centre, size) => Math.min(Math.max(value, centre - size * 0.6), centre + size * 0.6);
    this.x = within(this.x - right / this.scale, this.#whole.x, this.#whole.width);
    this.y = within(this.y - down / this.scale, this.#whole.y, this.#whole.height);
    this.#redraw();
  }

  // The place at (left, top) stays where it is.
  zoomBy(factor, left = this.width / 2, top = this.height / 2) {
    const before = this.scale;
    this.#setZoom(this.zoom * factor);
    const shift = 1 - this.scale / before;
    this.moveBy((left - this.width / 2) * shift, (top - this.height / 2) * shift);
  }

  // The page with the least `cost`, which gets its offset from (left, top) in pixels. Null if none has a finite one.
  closest(left, top, cost) {
    const [originX, originY] = this.onScreen(0, 0);
    let [best, least] = [null, Infinity];
    for (const page of members) {
      const its = cost(originX + pages.x[page] * this.scale - left, originY + pages.y[page] * this.scale - top, page);
      if (its < least) [best, least] = [page, its];
    }
    return best;
  }

  draw() {
    this.#isDue = false;
    if (!this.width) return;
    const { page, marks, neighbours } = this.#shown;
    const context = this.#canvas.getContext("2d");
    const inView = members.filter((one) => this.#isInView(one, 0));
    paintDots(context, this, inView, (one) => !marks || marks[one]);
    if (page !== null) paintChosen(context, this, page, neighbours, getComputedStyle(this.stage).color);
    this.#labels.show(placeLabels(this, inView, this.#shown));
  }

  #redraw() {
    if (!this.#isDue) requestAnimationFrame(() => this.draw());
    this.#isDue = true;
  }

  #isInView(page, beyond) {
    return (
      Math.abs(pages.x[page] - this.x) * this.scale <= this.width / 2 + beyond &&
      Math.abs(pages.y[page] - this.y) * this.scale <= this.height / 2 + beyond
    );
  }

  #show(box, room = 1) {
    ({ x: this.x, y: this.y } = box);
    this.#setZoom(Math.max(this.#scaleFor(box) / this.#scaleFor(this.#whole) / room, 1));
    this.#redraw();
  }

  #scaleFor(box) {
    return Math.max(Math.min((this.width - 2 * MARGIN) / box.width, (this.height - 2 * MARGIN) / box.height), 1e-6);
  }

  #setZoom(zoom) {
    const fitted = this.#scaleFor(this.#whole);
    this.zoom = Math.min(Math.max(zoom, 0.8), Math.max(MOST_SCALE / fitted, 4));
    this.scale = fitted * this.zoom;
  }
}

// Pointer, wheel and keys on the map.

const DRAG = 4; // pixels, from which a press is no click
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function followPointers(map) {
  const { stage } = map;
  const tip = stage.appendChild(element("div", { class: "tip", hidden: "" }));
  const pressed = new Map(); // each pointer's last place
  let travelled = 0;

  function placeOf(event) {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left - stage.clientLeft, event.clientY - top - stage.clientTop];
  }

  function dotAt(event) {
    const reach = event.pointerType === "touch" ? 20 : 10;
    const cost = (x, y) => (x * x + y * y <= reach * reach ? x * x + y * y : Infinity);
    return event.target.closest("a") ? null : map.closest(...placeOf(event), cost);
  }

  function say(text, [left, top]) {
    Object.assign(tip, { hidden: !text, textContent: text });
    tip.style.translate = `${Math.max(Math.min(left + 12, map.width - tip.offsetWidth), 0)}px ${Math.max(top - 12 - tip.offsetHeight, 0)}px`;
  }

  function drag(event) {
    const [before, after] = [pressed.get(event.pointerId), placeOf(event)];
    const other = [...pressed.values()].find((place) => place !== before);
    pressed.set(event.pointerId, after);
    travelled += Math.hypot(after[0] - before[0], after[1] - before[1]);
    if (travelled > DRAG) stage.setPointerCapture(event.pointerId);
    const spread = (place) => Math.hypot(place[0] - other[0], place[1] - other[1]) || 1;
    if (other) map.zoomBy(spread(after) / spread(before), (after[0] + other[0]) / 2, (after[1] + other[1]) / 2);
    map.moveBy((after[0] - before[0]) / pressed.size, (after[1] - before[1]) / pressed.size);
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (!pressed.size) travelled = 0;
    pressed.set(event.pointerId, placeOf(event));
    tip.hidden = true;
  });
  stage.addEventListener("pointermove", (event) => {
    if (pressed.has(event.pointerId)) return drag(event);
    const page = dotAt(event);
    stage.classList.toggle("pointing", page !== null);
    say(page === null ? "" : titleOf(page), placeOf(event));
  });
  for (const ending of ["pointerup", "pointercancel"])
    addEventListener(ending, (event) => pressed.delete(event.pointerId));
  stage.addEventListener("pointerleave", () => (tip.hidden = true));
  stage.addEventListener("click", (event) => {
    if (travelled > DRAG) return event.preventDefault();
    const page = dotAt(event);
    if (page !== null) location.hash = hashOf({ page });
  });
  stage.addEventListener("dblclick", (event) => map.zoomBy(2, ...placeOf(event)));
  // A plain wheel scrolls the page. A pinch on a touchpad comes with Ctrl.
  stage.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return say("Hold Ctrl or ⌘ to zoom", placeOf(event));
      event.preventDefault();
      tip.hidden = true;
      map.zoomBy(Math.exp(-Math.min(Math.max(event.deltaY, -40), 40) / 100), ...placeOf(event));
    },
    { passive: false },
  );
}

function followKeys(map) {
  // The nearest dot that lies that way, or at first the one in the middle.
  function step([right, down]) {
    const { page } = selection();
    if (page === null) return map.closest(map.width / 2, map.height / 2, (x, y) => Math.hypot(x, y));
    return map.closest(...map.onScreen(pages.x[page], pages.y[page]), (x, y, other) => {
      const ahead = x * right + y * down;
      return ahead > 0 && other !== page ? ahead + 2 * Math.abs(x * down - y * right) : Infinity;
    });
  }

  map.stage.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && event.shiftKey) map.moveBy(-60 * arrow[0], -60 * arrow[1]);
    else if (arrow && selection().page === null) location.hash = hashOf({ page: step(arrow) });
    else if (arrow) amendAddress({ page: step(arrow) ?? selection().page });
    else if (event.key === "+" || event.key === "=") map.zoomBy(1.5);
    else if (event.key === "-") map.zoomBy(1 / 1.5);
    else if (event.key === "Enter") byId("card").querySelector(".address a")?.click();
    else if (event.key === "Escape") location.hash = hashOf({ topic: "" });
    else return;
    event.preventDefault();
  });
}

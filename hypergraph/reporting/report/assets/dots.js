// Painting the pages. Many are written straight into pixels, as shapes would be too slow for them.

const MOST_SHAPES = 4000;
const FADED = "#9aa3af";

function paintDots(context, view, inView, isMarked) {
  const radius = Math.min(Math.max(view.scale * 16, 1.6), 5);
  const faded = inView.filter((page) => !isMarked(page));
  const marked = faded.length ? inView.filter(isMarked) : inView;
  if (inView.length > MOST_SHAPES) return paintPixels(context, view, faded, marked);
  context.clearRect(0, 0, view.width, view.height);
  for (const [group, opacity, size] of [
    [faded, 0.35, radius * 0.8],
    [marked, 0.9, faded.length ? Math.max(radius, marked.length < 100 ? 4.5 : 3) : radius],
  ]) {
    context.globalAlpha = opacity;
    for (const page of group) {
      context.fillStyle = group === faded ? FADED : leafOf(page).colour;
      context.beginPath();
      context.arc(...view.onScreen(pages.x[page], pages.y[page]), size, 0, 2 * Math.PI);
      context.fill();
    }
  }
  context.globalAlpha = 1;
}

function paintPixels(context, view, faded, marked) {
  const { width, height } = context.canvas;
  const ratio = width / view.width;
  const image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const asPixel = (colour, alpha) =>
    new Uint32Array(Uint8Array.of(...colour.match(/\w\w/g).map((pair) => parseInt(pair, 16)), alpha).buffer)[0];
  const colours = topics.map((topic) => asPixel(topic.colour, 230));
  const [originX, originY] = view.onScreen(0, 0);

  function stamp(group, size, colourOf) {
    const side = Math.round(size * ratio);
    for (const page of group) {
      const left = Math.min(Math.max((originX + pages.x[page] * view.scale) * ratio - side / 2, 0), width - side) | 0;
      const top = Math.min(Math.max((originY + pages.y[page] * view.scale) * ratio - side / 2, 0), height - side) | 0;
      const colour = colourOf(page);
      for (let row = top; row < top + side; row++) {
        for (let column = left; column < left + side; column++) pixels[row * width + column] = colour;
      }
    }
  }

  const grey = asPixel(FADED, 80);
  stamp(faded, 2, () => grey);
  stamp(marked, marked.length > 20_000 ? 2 : marked.length > 300 ? 3 : 6, (page) => colours[pages.leaves[page]]);
  context.putImageData(image, 0, 0);
}

// A ring around the page, and a line to each that it links to or is linked from.
function paintChosen(context, view, page, neighbours, ink) {
  const centre = view.onScreen(pages.x[page], pages.y[page]);
  Object.assign(context, { strokeStyle: ink, lineWidth: 1, globalAlpha: 0.3 });
  context.beginPath();
  for (const other of neighbours.slice(0, 200)) {
    context.moveTo(...centre);
    context.lineTo(...view.onScreen(pages.x[other], pages.y[other]));
  }
  context.stroke();
  Object.assign(context, { lineWidth: 2, globalAlpha: 1, fillStyle: leafOf(page).colour });
  context.beginPath();
  context.arc(...centre, 7, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

// Pages over time: by month if they span few years, and otherwise by year.

const MOST_YEARS = 40;
const periods = periodsOf(pages.dates.filter(Boolean).sort());

function periodsOf(dates) {
  if (!dates.length) return [];
  const [first, last] = [dates[0], dates.at(-1)];
  const range = (low, high) => Array.from({ length: high - low + 1 }, (_, step) => low + step);
  const years = range(Math.max(parseInt(first), parseInt(last) - MOST_YEARS), parseInt(last)).map(String);
  if (years.length > 4 || isOfPapers || dates.some((date) => date.length < 7)) return years;
  const months = years.flatMap((year) => range(1, 12).map((month) => `${year}-${String(month).padStart(2, "0")}`));
  return months.filter((month) => month >= first.slice(0, 7) && month <= last.slice(0, 7));
}

// The first period has any earlier pages too.
function pagesByPeriod(topic) {
  const numbers = new Map(periods.map((period, number) => [period, number]));
  const counts = periods.map(() => 0);
  for (const page of topic.pages) {
    if (pages.dates[page]) counts[numbers.get(pages.dates[page].slice(0, periods[0].length)) ?? 0]++;
  }
  return counts;
}

function timeline(topic) {
  const counts = pagesByPeriod(topic);
  const most = Math.max(...counts);
  if (periods.length < 2 || !most) return null;
  const bars = counts.map((number, place) => {
    const height = number && Math.max((30 * number) / most, 1.5);
    const shape = { x: place + 0.08, width: 0.84, y: 30 - height, height };
    return element("rect", shape, element("title", {}, `${periods[place]}: ${count(number)}`));
  });
  const label = `Most are from ${periods[counts.indexOf(most)]}: ${count(most)}`;
  const shape = { viewBox: `0 0 ${periods.length} 30`, preserveAspectRatio: "none" };
  return element("svg", { ...shape, class: "timeline", role: "img", "aria-label": label, fill: topic.colour }, bars);
}

function timeAxis(ticks) {
  const step = Math.ceil(periods.length / ticks);
  const marks = periods.map((period, place) => element("span", {}, (periods.length - 1 - place) % step ? "" : period));
  return element("div", { class: "axis", "aria-hidden": "true" }, marks);
}

"use strict";
// The graphs under a replay. Each has a bar for every move, upwards for the first colour and
// downwards for the second. To add one, add a function to GRAPHS. It may return null.

const GRAPHS = [valueGraph, leadGraph, timeGraph];
const MOST_BARS = 400; // on each side: more are too thin to see, and slow to paint

function valueGraph(game) {
  if (!game.analysis) return null;
  const top = Math.max(4, ...game.steps.map((step) => Math.abs(step.value ?? 0)));
  return {
    title: "Expected margin",
    top,
    topLabel: "faint: estimate",
    bars: game.steps.map(({ value = 0, isExact, isLosing }) => ({
      seat: Number(value < 0),
      size: Math.abs(value),
      isFault: isLosing,
      isFaint: !isExact,
    })),
    reading: (at) => {
      const { value, isExact } = game.steps[at];
      if (value === undefined) return "";
      if (value && isExact && !shared.knowsMargins) return `${colorName(Number(value < 0))} can force a win`;
      const margin = value ? `${colorName(Number(value < 0))} +${Math.abs(value)}` : "Level";
      return isExact ? `${margin}, exact` : `${margin}, roughly`;
    },
  };
}

function leadGraph(game) {
  if (!shared.hasTally) return null;
  // Chips that one has won are those that the other has lost, so they count once.
  const leads = game.steps.map(({ tally }) => tally[0] - (shared.isZeroSum ? 0 : tally[1]));
  const top = Math.max(4, ...leads.map(Math.abs));
  return {
    title: `Lead in ${document.getElementById("graphs").dataset.unit}`,
    top,
    topLabel: `up to ${top}`,
    bars: leads.map((lead) => ({ seat: Number(lead < 0), size: Math.abs(lead) })),
    reading: (at) =>
      leads[at] ? `${colorName(Number(leads[at] < 0))} +${Math.abs(leads[at])}` : "Level",
  };
}

function timeGraph(game) {
  const bars = game.steps.map((step) => ({ seat: step.seat, size: step.ms ?? 0 }));
  if (game.lateMs) bars.push({ seat: game.atFault.indexOf(true), size: game.lateMs, isFault: true });
  const longest = Math.max(1, ...bars.map((bar) => bar.size));
  // Against the limit, the times of two quick bots would be too small to see.
  const limit = shared.allowedMs && longest > shared.allowedMs / 4 ? shared.allowedMs : null;
  const top = Math.max(longest, limit ?? 0);
  return {
    title: "Time for each move",
    top,
    topLabel: limit ? `limit ${duration(limit)}` : `up to ${duration(top)}`,
    limit,
    bars,
    reading: (at) => (game.steps[at].ms === undefined ? "" : duration(game.steps[at].ms)),
  };
}

function duration(ms) {
  return ms < 1000 ? `${ms} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

// One bar stands for `span` steps of its side: a fault if there is one, or else the tallest.
function tallest(bars, span) {
  const kept = new Map();
  bars.forEach((bar, n) => {
    const at = n - (n % span);
    const other = kept.get(2 * at + bar.seat);
    if (bar.size && !other?.isFault && (bar.isFault || bar.size > (other?.size ?? 0)))
      kept.set(2 * at + bar.seat, { ...bar, at });
  });
  return kept.values();
}

// Returns the figure, and a function that moves its cursor.
function drawGraph(graph, slots, seek) {
  const svg = shape("svg", { viewBox: `0 -110 ${slots} 220`, preserveAspectRatio: "none" });
  const height = (size) => (100 * size) / graph.top;
  const level = (y, kind) => shape("line", { x1: 0, x2: slots, y1: y, y2: y, class: kind });
  const cursor = shape("rect", { y: -110, width: 1, height: 220, class: "cursor" });
  svg.append(cursor, level(0, "axis"));
  if (graph.limit) svg.append(...[-1, 1].map((way) => level(way * height(graph.limit), "limit")));
  const paths = {}; // one for all bars that look alike, since a game may have thousands
  const span = Math.ceil(slots / MOST_BARS);
  for (const { at, seat, size, isFault, isFaint } of tallest(graph.bars, span)) {
    const tall = Math.max(height(size), 2) * (seat ? 1 : -1);
    const kind = isFault ? "fault" : `${shared.shades[seat]}${isFaint ? " estimate" : ""}`;
    paths[kind] = `${paths[kind] ?? ""}M${at + 0.1} 0v${tall}h${span - 0.2}V0z`;
  }
  for (const [kind, d] of Object.entries(paths)) svg.append(shape("path", { d, class: `bar ${kind}` }));
  const follow = (event) => {
    const { left, width } = svg.getBoundingClientRect();
    seek(Math.floor((slots * (event.clientX - left)) / width));
  };
  svg.addEventListener("click", follow);
  // A finger that moves is scrolling the page.
  const isDrag = (event) => event.buttons && event.pointerType === "mouse";
  svg.addEventListener("pointermove", (event) => isDrag(event) && follow(event));

  const reading = element("b");
  const scale = element("small", graph.topLabel);
  const figure = element("figure", element("figcaption", graph.title, scale, reading), svg);
  const mark = (at) => {
    cursor.setAttribute("x", at);
    reading.textContent = graph.reading(at);
  };
  return { figure, mark };
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}


// A game's steps, as steps.py wrote them, and the board that shows one. All markup comes from there.

const onTable = { game: null, frame: null, slots: new Map() };

function numbersIn(text) {
  const value = ([, high, low]) => 64 * Number(high) + low.charCodeAt(0) - ":".charCodeAt(0);
  return [...text.matchAll(/(\d*)(\D)/g)].map(value);
}

// Step 0 is where the game starts, and step n follows the nth move or event.
function stepsOf(data) {
  const moves = data.moves.split("\n");
  const [changes, touched] = [shared.start + data.changes, data.touched].map((text) => text.split(" "));
  const { analysis, tallies } = data;
  let [frame, notes, ply] = [shared.frame, ["", ""], data.skipped ?? 0];
  // Counts the moves that players chose, and is below 0 in the opening.
  let n = data.ms.length - data.seats.replaceAll("-", "").length - 1;
  return changes.map((changed, at) => {
    frame = data.frames?.[at] ?? frame;
    notes = data.notes?.[at] ?? notes;
    const step = {
      frame,
      notes,
      changes: numbersIn(changed),
      touched: numbersIn(touched[at]),
      tally: tallies?.map((column) => column[at]) ?? [],
      move: moves[at - 1],
      isEvent: data.seats[at - 1] === "-",
    };
    if (!at || step.isEvent) return step;
    n += 1;
    return Object.assign(step, {
      ply: ++ply,
      seat: Number(data.seats[at - 1]),
      ms: data.ms[n],
      bank: data.banks?.[n],
      depth: data.depth?.[n],
      nodes: data.nodes?.[n],
      value: analysis?.leads[n],
      isExact: analysis?.exact[n] === "1",
      isLosing: n === analysis?.losing,
      givenAway: analysis?.givenAway[n],
      best: data.best?.[n]?.[0],
      bestCells: numbersIn(data.best?.[n]?.[1] ?? ""),
    });
  });
}

function fromMarkup(markup) {
  return Object.assign(document.createElement("template"), { innerHTML: markup }).content.firstChild;
}

// `marks` has the slots that get each class.
function drawStep(game, at, marks) {
  const part = (list, n) => shared[list][n] ?? game[list][n - shared[list].length];
  const { frame } = game.steps[at];
  if (onTable.game !== game || onTable.frame !== frame) {
    Object.assign(onTable, { game, frame, slots: new Map() });
    byId("table").replaceChildren(fromMarkup(frame));
  }
  const wanted = [];
  for (const { changes } of game.steps.slice(0, at + 1))
    for (let k = 0; k < changes.length; k += 2) wanted[changes[k]] = changes[k + 1];
  for (const [n, { node }] of onTable.slots) {
    if (wanted[n]) continue;
    node.remove();
    onTable.slots.delete(n);
  }
  wanted.forEach((held, n) => {
    if (!held) return;
    if (!onTable.slots.has(n)) onTable.slots.set(n, { node: newSlot(part("slots", n)) });
    const slot = onTable.slots.get(n);
    if (slot.held !== held) turnInto(slot.node.firstChild, fromMarkup(part("held", held)));
    slot.held = held;
    for (const [name, slots] of Object.entries(marks)) slot.node.classList.toggle(name, slots.includes(n));
  });
}

function newSlot(markup) {
  const node = fromMarkup(markup);
  node.prepend(element("i"));
  return byId("table").querySelector(".field").appendChild(node);
}

// It stays the same element, so that a piece can turn from one colour to the other.
function turnInto(piece, other) {
  for (const name of piece.getAttributeNames()) piece.removeAttribute(name);
  for (const { name, value } of other.attributes) piece.setAttribute(name, value);
  piece.replaceChildren(...other.childNodes);
}

// Along the cells that the move touched, if it changed both ends: so a new wall moves no piece.
function slide({ touched, changes }, ms) {
  const hasChanged = (slot) => changes.some((n, k) => n === slot && k % 2 === 0);
  if (touched.length < 2 || ![touched[0], touched.at(-1)].every(hasChanged)) return;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const cells = touched.map((n) => onTable.slots.get(n).node);
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const translate = boxes.map(({ x, y }) => `${x - boxes.at(-1).x}px ${y - boxes.at(-1).y}px`);
  cells.at(-1).firstChild.animate({ translate, zIndex: [4, 4] }, ms * Math.min(cells.length - 1, 4));
}

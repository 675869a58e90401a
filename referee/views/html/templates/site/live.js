// Keeps the page up to date: fetches it again, and changes only what differs. So whatever the
// reader has opened, typed or scrolled stays as it is.

let shown = document.body.cloneNode(true);
let tag = null;

function patch(node, before, after) {
  if (before.isEqualNode(after)) return;
  if (hasRows(before) && hasRows(after)) return patchRows(node, before, after);
  const isAlike =
    before.cloneNode().isEqualNode(after.cloneNode()) &&
    before.childNodes.length === after.childNodes.length &&
    before.childNodes.length <= node.childNodes.length;
  if (!isAlike) return node.replaceWith(after.cloneNode(true));
  const children = [...node.childNodes];
  before.childNodes.forEach((child, n) => patch(children[n], child, after.childNodes[n]));
}

const hasRows = (node) => node.firstElementChild?.dataset.key;
const rowsOf = (node) => new Map([...node.children].map((row) => [row.dataset.key, row]));

// A row stays the same element, and while one is open no row moves.
function patchRows(node, before, after) {
  const [old, wanted] = [before, after].map(rowsOf);
  for (const [key, row] of rowsOf(node)) {
    if (wanted.has(key)) patch(row, old.get(key), wanted.get(key));
    else row.remove();
  }
  const rows = rowsOf(node);
  const order = [...wanted].map(([key, row]) => rows.get(key) ?? row.cloneNode(true));
  if (node.querySelector(":scope > [open]")) {
    node.append(...order.filter((row) => !row.parentNode));
  } else {
    order.forEach((row, n) => node.children[n] === row || node.insertBefore(row, node.children[n] ?? null));
  }
}

async function refresh() {
  try {
    if (document.hidden) return;
    const headers = tag ? { "If-None-Match": tag } : {};
    const answer = await fetch(location.href, { headers, cache: "no-store" });
    document.documentElement.classList.toggle("offline", answer.status >= 500);
    if (answer.status !== 200) return;
    const { body } = new DOMParser().parseFromString(await answer.text(), "text/html");
    patch(document.body, shown, body);
    [shown, tag] = [body, answer.headers.get("ETag")];
  } catch {
    document.documentElement.classList.add("offline");
  } finally {
    wait();
  }
}

// A page that awaits something says how soon to look again.
function wait() {
  setTimeout(refresh, Number(document.querySelector("[data-soon]")?.dataset.soon ?? 3000));
}

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

wait();

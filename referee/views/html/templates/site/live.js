// Keeps the page up to date: fetches it again, and changes only what differs. So whatever the
// reader has opened, typed or scrolled stays as it is.

let shown = document.body.cloneNode(true);
let tag = null;

function patch(node, before, after) {
  if (before.isEqualNode(after)) return;
  const isAlike =
    before.cloneNode().isEqualNode(after.cloneNode()) &&
    before.childNodes.length === after.childNodes.length &&
    before.childNodes.length <= node.childNodes.length;
  if (!isAlike) return node.replaceWith(after.cloneNode(true));
  const children = [...node.childNodes];
  before.childNodes.forEach((child, n) => patch(children[n], child, after.childNodes[n]));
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

wait();

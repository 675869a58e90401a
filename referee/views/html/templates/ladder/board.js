// Lets a person move by clicking the board. Each legal move is a button, which the server wrote.

let lifted = "";

const offers = () => [...document.querySelectorAll("#offers button")];
const squares = () => [...document.querySelectorAll("#table .board > span")];

function mark() {
  const open = offers().filter((offer) => offer.dataset.origin === lifted);
  squares().forEach((square, n) => {
    square.classList.toggle("offered", open.some((offer) => offer.dataset.target === `${n}`));
    square.classList.toggle("lifted", lifted === `${n}`);
  });
}

document.addEventListener("click", ({ target }) => {
  const square = `${squares().indexOf(target.closest(".board > span"))}`;
  if (square === "-1") return;
  const chosen = offers().filter(({ dataset }) => dataset.origin === lifted && dataset.target === square);
  if (chosen.length === 1) return chosen[0].click();
  // Where there are several, as in a promotion, only their buttons stay.
  for (const offer of offers()) offer.hidden = chosen.length > 1 && !chosen.includes(offer);
  if (!chosen.length) lifted = offers().some((offer) => offer.dataset.origin === square) ? square : "";
  mark();
});

new MutationObserver(mark).observe(document.documentElement, { childList: true, subtree: true });
mark();

// $rules
//
// $data
const kit = require("./kit.js");

// Return one of turn.legalMoves. kit.js lists all that a bot is given, like kit.timeLeft().
// The data is in `turn` too, as plain objects and arrays.
//
// This plays at random. Make it think.
function findBestMove(turn) {
  console.log(turn.me, "sees", turn.$path); // this goes to the log
  return turn.legalMoves[Math.floor(Math.random() * turn.legalMoves.length)];
}

// $rules
const kit = require("./kit.js");

// board[row][col] is 0 for empty, 1 for black and 2 for white, and `me` is 1 or 2.
// Return [row, col]. There is always a legal move. kit.js has the helpers.
//
// This looks one move ahead. Make it look further.
function findBestMove(board, me) {
  const moves = kit.legalMoves(board, me);
  const values = moves.map((move) => kit.evaluate(kit.play(board, move, me), me));
  const bestValue = Math.max(...values);
  kit.report(1, moves.length, bestValue);
  return moves[values.indexOf(bestValue)];
}

// For a bot in Reversi's form, these take the place of the regions of ../kit.js, in order.

// region: Reversi

// The player's legal moves, each [row, col]. With none, the player must pass.
function legalMoves(board, player) {
  const moves = [];
  for (let row = 0; row < 8; row++) {
    for (let col = 0; col < 8; col++) {
      if (board[row][col] === 0 && DIRECTIONS.some((way) => captured(board, row, col, way, player))) {
        moves.push([row, col]);
      }
    }
  }
  return moves;
}

// A new board, with the player's legal move made. The given board is not changed.
function play(board, [row, col], player) {
  const after = board.map((discs) => discs.slice());
  after[row][col] = player;
  for (const way of DIRECTIONS) {
    for (let step = captured(board, row, col, way, player); step > 0; step--) {
      after[row + step * way[0]][col + step * way[1]] = player;
    }
  }
  return after;
}

// The player's discs; with 0, the empty squares.
function count(board, player) {
  return board.flat().filter((disc) => disc === player).length;
}

// How good the board is for `me` in the ordinary game: corners, and having more moves.
function evaluate(board, me) {
  let value = legalMoves(board, me).length - legalMoves(board, 3 - me).length;
  for (const corner of [board[0][0], board[0][7], board[7][0], board[7][7]]) {
    value += corner === 0 ? 0 : corner === me ? 20 : -20;
  }
  return value;
}

// The game so far, with Black's move first. Each is [row, col], and a pass is [-1, -1].
function moves() {
  return movesSoFar.map((name) => (name === "pass" ? [-1, -1] : [name[1] - 1, "abcdefgh".indexOf(name[0])]));
}

Object.assign(module.exports, { legalMoves, play, count, evaluate, moves });

// endregion

// region: Reversi

const READY = "@ready with-game keep-alive";
const FORM = "function findBestMove(board, me)";
const DIRECTIONS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
const isNothing = (move) => !move;
const argumentsOf = ([, , me, squares]) => [squares.match(/.{8}/g).map((row) => Array.from(row, Number)), Number(me)];

function captured(board, row, col, way, player) {
  for (let discs = 0; ; discs++) {
    row += way[0];
    col += way[1];
    if (row < 0 || row > 7 || col < 0 || col > 7 || board[row][col] === 0) return 0;
    if (board[row][col] === player) return discs;
  }
}

function hear(words) {
  if (words[0] === "game") movesSoFar = words.slice(3);
}

function text(move) {
  if (move && typeof move === "object" && !("length" in move)) {
    throw new TypeError(`findBestMove must return an array, [row, col], not ${JSON.stringify(move)}`);
  }
  return String(move).replace(/\s/g, "") || "undefined";
}

// endregion

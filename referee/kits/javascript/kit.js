// Helpers for your bot, and its link to the referee. You need not change it or hand it in.
"use strict";

const fs = require("fs");
const path = require("path");
const readline = require("readline");
const vm = require("vm");
const { createRequire } = require("module");
const { Worker, workerData } = require("worker_threads");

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

// How good the board is for `me`: corners, and having more moves than the opponent.
function evaluate(board, me) {
  let value = legalMoves(board, me).length - legalMoves(board, 3 - me).length;
  for (const corner of [board[0][0], board[0][7], board[7][0], board[7][7]]) {
    value += corner === 0 ? 0 : corner === me ? 20 : -20;
  }
  return value;
}

// Seconds left for this move, by the referee's clock. Keep 0.1 in hand, and propose a move early,
// since Node may pause for longer than that to collect garbage.
function timeLeft() {
  let now = Date.now();
  while (now !== clock.readAt && clockFile && clock.allowed < Infinity) {
    const [turn, deadline, writtenAt] = readClock();
    if (turn !== (clock.turn ?? turn)) return -clock.allowed - game.bank;
    if (now / 1000 - writtenAt < 0.25) {
      Object.assign(clock, { deadline, readAt: now });
    } else {
      nap(); // the machine was paused, and the referee is about to excuse that
      now = Date.now();
    }
  }
  return clock.deadline - (now + 1) / 1000;
}

// Seconds left in the bank, if the contest has one. It is drawn on once timeLeft() is 0.
function bankLeft() {
  return Math.max(game.bank + Math.min(timeLeft(), 0), 0);
}

// The game so far, with Black's move first. Each is [row, col], and a pass is [-1, -1].
function moves() {
  return game.moves.map((name) => (name === "pass" ? [-1, -1] : [name[1] - 1, "abcdefgh".indexOf(name[0])]));
}

// The best move so far. If time runs out, the search is stopped and this is played.
function propose(move) {
  if (proposal && timeToStop() <= 0) throw OUT_OF_TIME;
  if (!move || text(move) === proposal) return;
  proposal = text(move);
  say(`@propose ${proposal}${figures}`);
  if (isStoppable && Atomics.compareExchange(watched, 0, NOTHING, clock.turn) === NOTHING) {
    watcher ??= new Worker(__filename, { workerData: { watchedByKit: watched } });
    watcher.unref();
    Atomics.notify(watched, 0);
  }
}

// Search figures, stored with this move and shown live.
function report(depth, nodes, score) {
  figures = ` depth=${depth} nodes=${nodes} score=${score}`;
}

// An option of the entry, such as "depth". It is a number if `otherwise` is one.
function option(name, otherwise) {
  if (!options.has(name)) return otherwise;
  return typeof otherwise === "number" ? Number(options.get(name)) : options.get(name);
}

module.exports = { legalMoves, play, count, evaluate, timeLeft, bankLeft, moves, propose, report, option };

// The rest is the kit's own.

const DIRECTIONS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
let options = new Map();
let game = { bank: 0, moves: [] };
let figures = "";
let proposal;

const OUT_OF_TIME = new Error("This search has run out of time.");
const clockFile = process.env.REFEREE_CLOCK && fs.openSync(process.env.REFEREE_CLOCK, "r");
// A worker thread of the bot has its own copy of this, which follows whichever turn it is.
let clock = { allowed: 1, deadline: Infinity };

// Holds the number of the turn whose search is to be stopped in time, or one of these.
// After that comes the turn's share of the bank, in milliseconds.
const [NOTHING, STOPPING] = [0, -1];
const watched = workerData?.watchedByKit ?? new Int32Array(new SharedArrayBuffer(8));
const runSearch = new vm.Script("globalThis[Symbol.for('kit search')]()");
let isStoppable = false;
let watcher;

function captured(board, row, col, way, player) {
  for (let discs = 0; ; discs++) {
    row += way[0];
    col += way[1];
    if (row < 0 || row > 7 || col < 0 || col > 7 || board[row][col] === 0) return 0;
    if (board[row][col] === player) return discs;
  }
}

// The referee keeps its clock in a file: the turn, the deadline, and when it wrote them.
function readClock() {
  const numbers = new Float64Array(3);
  fs.readSync(clockFile, numbers, 0, numbers.byteLength, 0);
  return numbers;
}

function timeToStop() {
  return timeLeft() + Atomics.load(watched, 1) / 1000;
}

function nap() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

// Not through process.stdout, which a stopped search may have left half way.
function say(line) {
  for (;;) {
    try {
      return fs.writeSync(1, `${line}\n`);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
      nap();
    }
  }
}

// Runs in a thread of its own.
function watch() {
  for (;;) {
    const turn = Atomics.load(watched, 0);
    clock = { allowed: 1, turn };
    const left = turn > NOTHING ? timeToStop() : Infinity;
    if (left > 0) {
      Atomics.wait(watched, 0, turn, left * 1000);
    } else if (Atomics.compareExchange(watched, 0, turn, STOPPING) === turn) {
      process.kill(process.pid, "SIGINT");
    }
  }
}

// SIGINT ends the script that calls `think`, and anywhere else it would end the bot.
function stoppably(think) {
  globalThis[Symbol.for("kit search")] = () => {
    try {
      return think();
    } finally {
      while (Atomics.compareExchange(watched, 0, clock.turn, NOTHING) === STOPPING) nap();
    }
  };
  isStoppable = Boolean(clockFile) && clock.allowed < Infinity && process.platform !== "win32";
  try {
    return runSearch.runInThisContext({ breakOnSigint: true, displayErrors: false });
  } finally {
    isStoppable = false;
    Atomics.store(watched, 0, NOTHING);
  }
}

// Math.random cannot be seeded, so it is replaced, and a game can be repeated.
function seedRandom(seed) {
  let state = BigInt(seed);
  Math.random = () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  };
}

// Runs the file as Node would, and finds the function whether or not it is exported.
function load(file) {
  const filename = path.resolve(file);
  const source = fs.readFileSync(filename, "utf8");
  const find = "\n;return typeof findBestMove === 'function' ? findBestMove : module.exports.findBestMove";
  const scope = { module: { exports: {} }, require: createRequire(filename) };
  Object.assign(scope, { exports: scope.module.exports, __filename: filename, __dirname: path.dirname(filename) });
  const think = vm.compileFunction(source + find, Object.keys(scope), { filename })(...Object.values(scope));
  if (typeof think !== "function") throw new Error(`${file} needs: function findBestMove(board, me)`);
  return think;
}

function text(move) {
  if (move && typeof move === "object" && !("length" in move)) {
    throw new TypeError(`findBestMove must return an array, [row, col], not ${JSON.stringify(move)}`);
  }
  return String(move).replace(/\s/g, "") || "undefined";
}

async function answer(think, [, milliseconds, me, squares]) {
  const allowed = milliseconds < 0 ? Infinity : milliseconds / 1000;
  clock = { allowed, deadline: Date.now() / 1000 + allowed, turn: clockFile && readClock()[0] };
  figures = "";
  proposal = undefined;
  const board = squares.match(/.{8}/g).map((row) => Array.from(row, Number));
  try {
    return text(await stoppably(() => think(board, Number(me))));
  } catch (error) {
    if (error === OUT_OF_TIME || error?.code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") return proposal;
    throw error;
  }
}

// Speaks the line protocol. The argument is the file that has findBestMove.
async function main(file) {
  let think;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const words = line.split(" ");
    if (words[0] === "start") {
      seedRandom(words[4]);
      options = new URLSearchParams(words.slice(6).join("&"));
      think ??= load(file);
      say("@ready with-game keep-alive");
    } else if (words[0] === "game") {
      game = { bank: words[1] / 1000, moves: words.slice(3) };
      Atomics.store(watched, 1, Number(words[2]));
    } else {
      say(`@move ${await answer(think, words)}${figures}`);
    }
  }
}

if (workerData?.watchedByKit) {
  watch();
} else if (require.main === module) {
  main(process.argv[2] || "bot.js").catch((error) => {
    console.error(error);
    process.exit(1);
  });
}

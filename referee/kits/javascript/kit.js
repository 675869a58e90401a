// Helpers for your bot, and its link to the referee. You need not change it or hand it in.
"use strict";

const fs = require("fs");
const path = require("path");
const readline = require("readline");
const vm = require("vm");
const { createRequire } = require("module");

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

// Seconds left for this move. Keep 0.05 in hand, since Node sometimes pauses.
function timeLeft() {
  const elapsed = performance.now() / 1000 - clock.startedAt;
  if (isClockFair && elapsed > clock.checkedAt + 0.002) {
    clock.checkedAt = elapsed;
    clock.excused = Math.min(waited() - clock.waited, elapsed - (cpuTime() - clock.cpu));
  }
  return clock.allowed - elapsed + Math.max(clock.excused, 0);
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

module.exports = { legalMoves, play, count, evaluate, timeLeft, report, option };

// The rest is the kit's own.

const DIRECTIONS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
let options = new Map();
let isClockFair = false;
let clock = { startedAt: 0, allowed: Infinity, excused: 0 };
let figures = "";

function captured(board, row, col, way, player) {
  for (let discs = 0; ; discs++) {
    row += way[0];
    col += way[1];
    if (row < 0 || row > 7 || col < 0 || col > 7 || board[row][col] === 0) return 0;
    if (board[row][col] === player) return discs;
  }
}

// The fair clock does not charge the time that the main thread waits for a core.
function waited() {
  return isClockFair ? fs.readFileSync("/proc/self/schedstat", "latin1").split(" ")[1] / 1e9 : 0;
}

function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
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

async function answer(think, [, milliseconds, me, squares]) {
  const allowed = milliseconds < 0 ? Infinity : milliseconds / 1000;
  const startedAt = performance.now() / 1000;
  clock = { startedAt, allowed, waited: waited(), cpu: cpuTime(), checkedAt: 0, excused: 0 };
  figures = "";
  const board = squares.match(/.{8}/g).map((row) => Array.from(row, Number));
  const move = await think(board, Number(me));
  if (move && typeof move === "object" && !("length" in move)) {
    throw new TypeError(`findBestMove must return an array, [row, col], not ${JSON.stringify(move)}`);
  }
  return (String(move).replace(/\s/g, "") || "undefined") + figures;
}

// Speaks the line protocol. The argument is the file that has findBestMove.
async function main(file) {
  let think;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const words = line.split(" ");
    if (words[0] === "start") {
      seedRandom(words[4]);
      isClockFair = words[5] === "fair";
      options = new URLSearchParams(words.slice(6).join("&"));
      think = load(file);
      process.stdout.write("@ready\n");
    } else {
      process.stdout.write(`@move ${await answer(think, words)}\n`);
    }
  }
}

if (require.main === module) {
  main(process.argv[2] || "bot.js").catch((error) => {
    console.error(error);
    process.exit(1);
  });
}

// Thinks in the way that the option `habit` names, for as long as the option `stops` says.
const { execFileSync } = require("child_process");
const { once } = require("events");
const fs = require("fs");
const { Worker, isMainThread, parentPort, workerData } = require("worker_threads");
const kit = require("./kit.js");

const habit = kit.option("habit", "plain");
const random = (below) => Math.floor((performance.now() * 7919e3) % below);
const table = new Map();
for (let key = 0; habit === "table" && key < 200000; key++) table.set(`key ${key}`, { key });
const part = Buffer.alloc(1 << 20);
let kept;

const STEPS = {
  plain() {
    kept = 1;
    for (let i = 0; i < 20000; i++) kept = (kept * 31 + i) | 0;
  },
  helper: () => execFileSync("true"),
  table() {
    const start = random(199500);
    for (let key = start; key < start + 500; key++) table.set(`key ${key}`, { key });
  },
  garbage: () => (kept = Array.from({ length: 2000 }, (_, i) => [i, { i }])),
  data() {
    const data = fs.openSync("data.bin");
    fs.readSync(data, part, 0, part.length, random(15 << 20));
    fs.closeSync(data);
  },
};

function measured(stops) {
  if (stops !== "late") return Date.now() / 1000;
  const stat = fs.readFileSync("/proc/self/stat", "latin1").split(" ");
  return stat.slice(13, 17).reduce((sum, ticks) => sum + ticks / 100, 0);
}

function repeat({ stops, seconds, end }) {
  let steps = 0;
  for (; stops === "ours" ? kit.timeLeft() > seconds : measured(stops) < end; steps++) {
    (STEPS[habit] ?? STEPS.plain)();
  }
  return steps;
}

const workers = [];
if (!isMainThread) {
  parentPort.on("message", (task) => parentPort.postMessage(repeat(task)));
  Atomics.store(workerData, 0, 1);
  Atomics.notify(workerData, 0);
}
while (isMainThread && habit === "pool" && workers.length < 2) {
  const hasStarted = new Int32Array(new SharedArrayBuffer(4));
  workers.push(new Worker(__filename, { workerData: hasStarted }));
  Atomics.wait(hasStarted, 0, 0);
}

async function findBestMove(board, me) {
  const [stops, seconds] = [kit.option("stops", ""), kit.option("ms", 0) / 1000];
  const task = { stops, seconds, end: measured(stops) + seconds };
  const [move] = kit.legalMoves(board, me);
  if (kit.option("proposes", 0)) kit.propose(move);
  let steps = 0;
  if (habit === "sleep") {
    await new Promise((wake) => setTimeout(wake, seconds * 1000));
  } else if (habit === "pool") {
    workers.forEach((worker) => worker.postMessage(task));
    for (const [part] of await Promise.all(workers.map((w) => once(w, "message")))) steps += part;
  } else {
    steps = repeat(task);
  }
  kit.report(1, steps, 0);
  return move;
}

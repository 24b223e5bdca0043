// Calls engine.c. The page and its worker each load a copy.
/* exported loadEngine, serveInWorker */
"use strict";

/**
 * @typedef {{seconds: number, work: number, best: number, upperBound: number}} Progress
 * @typedef {(name: string, numbers?: number[], text?: string) => string} Engine
 * @typedef {{module: WebAssembly.Module, problem: number, board: string, limit: number}} Job
 * @typedef {{answer: string, summaries: string[], replay: string}} Solved
 */

/**
 * @param {WebAssembly.Module} module
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Engine>}
 */
async function loadEngine(module, onProgress) {
  const NOT_SUPPORTED = 52;
  /** @type {Record<string | symbol, Function>} */
  const system = {
    /** @type {(clock: number, precision: bigint, address: number) => number} */
    clock_time_get: (_clock, _precision, address) => {
      const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
      new DataView(memory.buffer).setBigUint64(address, nanoseconds, true);
      return 0;
    },
  };
  const { exports } = await WebAssembly.instantiate(module, {
    // The C library imports file calls that the engine never makes.
    wasi_snapshot_preview1: new Proxy(system, {
      get: (known, name) => known[name] ?? (() => NOT_SUPPORTED),
    }),
    host: {
      /** @type {(...numbers: number[]) => void} */
      progress: (seconds, work, best, upperBound) =>
        onProgress({ seconds, work, best, upperBound }),
    },
  });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const functions = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
  functions._initialize();

  return (name, numbers = [], text = "") => {
    const bytes = new TextEncoder().encode(text);
    const input = functions.input(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, input);
    const start = functions[name](...numbers);
    const all = new Uint8Array(memory.buffer);
    return new TextDecoder().decode(all.subarray(start, all.indexOf(0, start)));
  };
}

/** Solves each job that comes, and posts progress on the way. The page cancels by ending it. */
function serveInWorker() {
  self.onmessage = async (/** @type {MessageEvent<Job>} */ { data: job }) => {
    try {
      const engine = await loadEngine(job.module, (progress) => postMessage({ progress }));
      engine("read_board", [job.problem, 0], job.board);
      const answer = engine("solve", [job.limit]);
      /** @type {Solved | null} */
      const solved = answer
        ? {
            answer,
            summaries: [engine("summary", [0]), engine("summary", [1])],
            replay: engine("best_replay"),
          }
        : null;
      postMessage({ solved });
    } catch {
      postMessage({ solved: null });
    }
  };
}

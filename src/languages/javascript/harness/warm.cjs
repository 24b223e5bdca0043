// Runs a script once for each order, as a new module each time. See docs/warm-runtimes.md.
// It must run on Node 12, which lacks `??`, `?.` and "node:" in require.
"use strict";

const fs = require("fs");
const Module = require("module");
const readline = require("readline");
const { pathToFileURL } = require("url");
const { inspect } = require("util");

const PATIENCE_MILLISECONDS = 200;
const UNSETTLED_AWAIT = 13;
const IS_WINDOWS = require("path").sep === "\\"; // windows.cjs changes process.platform
const EXIT = Symbol("unwinds a script that has called process.exit");

const { openSync, readSync, writeSync, fstatSync, createReadStream } = fs;
const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty } = Reflect;
/** process.exit checks its code, emits "exit" and then calls reallyExit, so only that is replaced. */
const internals = /** @type {{reallyExit(code: number): never, _exiting: boolean}} */ (
  /** @type {unknown} */ (process)
);
const realExit = internals.reallyExit.bind(process);
const script = require.resolve(process.argv.splice(1)[1]);
const orders = openSync(process.env.SLIDESTACK_ORDERS || "", "r");
const reports = openSync(process.env.SLIDESTACK_REPORTS || "", "w");
const outputs = [process.stdout, process.stderr];
/** @type {NodeJS.EventEmitter[]} */
const emitters = [process, ...outputs];

let cases = 0;
let ended = false;
/** @type {fs.ReadStream | undefined} */
let input;
/** @type {NodeJS.Timeout | undefined} */
let patience;
let awaitsModule = false;

function awaitOrder() {
  if (readSync(orders, Buffer.alloc(1)) === 0) realExit(0);
}

/** @param {number} code */
function report(code) {
  // On macOS the unit depends on Node's version, and the supervisor measures there anyway.
  const kib = process.platform === "darwin" ? 0 : process.resourceUsage().maxRSS;
  writeSync(reports, `${code} ${kib}\n`);
  awaitOrder();
}

/**
 * Nothing that is printed after this counts.
 * @param {unknown} code
 */
function end(code) {
  // As Node converts it, and as much of it as the system keeps.
  if (!ended) report(Number(code) & (IS_WINDOWS ? -1 : 255));
  ended = true;
}

/**
 * @param {number} code
 * @returns {never}
 */
function exit(code) {
  if (!internals._exiting) realExit(code); // the script called reallyExit itself
  end(code);
  internals._exiting = false; // or process.nextTick would do nothing
  if (input) input.destroy();
  process.on("uncaughtException", () => {});
  if (!patience) patience = setTimeout(realExit, PATIENCE_MILLISECONDS, 0).unref();
  throw EXIT;
}

/**
 * Ends the case as Node would end the process, since a new server costs as much as many cases.
 * @param {unknown} error
 */
function crash(error) {
  writeSync(2, `${inspect(error)}\n`);
  try {
    process.exit(1);
  } catch (thrown) {
    if (thrown !== EXIT) throw thrown;
  }
}

function catchUnlessScriptDoes() {
  if (!internals._exiting && process.listenerCount("uncaughtException") === 0)
    process.once("uncaughtException", crash);
}

/** The steps with which Node ends when nothing is left to do. */
function endByItself() {
  if (awaitsModule && process.exitCode === undefined) process.exitCode = UNSETTLED_AWAIT;
  internals._exiting = true;
  try {
    process.emit("exit", Number(process.exitCode) | 0);
  } catch (error) {
    if (!ended) throw error;
  }
  end(process.exitCode);
  internals._exiting = false;
}

/** As Node makes it for a file, but never closing descriptor 0. */
function standardInput() {
  const leaveOpen = (/** @type {number} */ _, /** @type {() => void} */ done) => done();
  if (!input)
    input = createReadStream("", { fd: 0, autoClose: false, fs: { ...fs, close: leaveOpen } });
  return input;
}

/**
 * Returns a function that puts the object's properties back, and tells whether it could.
 * @param {object} object
 */
function remember(object) {
  // Since Node 22, a first look at some globals loads code that adds others for good.
  for (const key of ownKeys(object)) getOwnPropertyDescriptor(object, key);
  const originals = new Map(
    ownKeys(object).map((key) => [key, getOwnPropertyDescriptor(object, key) || {}]),
  );
  return () => {
    let restored = Object.isExtensible(object);
    for (const key of ownKeys(object))
      if (!originals.has(key)) restored = restored && deleteProperty(object, key);
    originals.forEach((original, key) => {
      const now = getOwnPropertyDescriptor(object, key);
      if (!now || !Object.is(now.value, original.value) || now.get !== original.get)
        restored = restored && defineProperty(object, key, original);
    });
    return restored;
  };
}

/**
 * Returns a function that removes the listeners added since.
 * @param {NodeJS.EventEmitter} emitter
 */
function rememberListeners(emitter) {
  const originals = new Set(emitter.eventNames().flatMap((name) => emitter.listeners(name)));
  return () => {
    for (const name of emitter.eventNames())
      for (const listener of emitter.listeners(name))
        if (!originals.has(listener)) emitter.off(name, /** @type {() => void} */ (listener));
    return true;
  };
}

/** Returns a function that tells whether the standard streams are still what they were. */
function rememberStreams() {
  const identify = () => [0, 1, 2].map((descriptor) => fstatSync(descriptor).ino).join();
  const identities = identify();
  return () =>
    outputs.every((stream) => deleteProperty(stream, "write") && stream.writable) &&
    identify() === identities;
}

/** The event loop has run dry, so a process would end here. */
function finishCase() {
  if (!ended) endByItself();
  clearTimeout(patience);
  if (!restorers.every((restore) => restore())) realExit(0);
  process.exitCode = input = patience = undefined;
  report(0);
  setImmediate(runCase);
}

/** @typedef {(this: NodeJS.Module, text: string, path: string, ...rest: unknown[]) => any} Compile */
const modules = /** @type {{_compile: Compile}} */ (/** @type {unknown} */ (Module.prototype));
const compile = modules._compile;
/** @type {Function | undefined} */
let scriptBody;

/**
 * The script is one function for all cases, so that it is parsed once and V8 keeps its machine code.
 * @type {Compile}
 */
function compileOnce(text, path, ...rest) {
  if (path !== script) return compile.call(this, text, path, ...rest);
  const evaluate = (/** @type {string} */ code) =>
    compile.call(this, `return ${code}`, path, ...rest);
  const head = "function (exports, require, module, __filename, __dirname)";
  const body = scriptBody || evaluate(`${head} {${text.replace(/^\uFEFF?#!/, "//")}\n}`);
  scriptBody = body;
  return body.apply(this.exports, evaluate("arguments"));
}

function runCase() {
  ended = false;
  if (script.endsWith(".mjs")) {
    awaitsModule = true;
    Module.syncBuiltinESMExports();
    import(`${pathToFileURL(script)}?${cases++}`).then(() => (awaitsModule = false));
  } else {
    delete require.cache[script];
    Module.runMain(script);
  }
}

process.argv.push(script);
internals.reallyExit = exit;
modules._compile = compileOnce;
defineProperty(process, "stdin", { get: standardInput, configurable: true, enumerable: true });
process.on("beforeExit", finishCase);
process.on("uncaughtExceptionMonitor", catchUnlessScriptDoes);

const TYPES = [Object, Function, Array, String, Number, Boolean, BigInt, RegExp, Map, Set, Error];
const restorers = [
  ...emitters.map(rememberListeners),
  ...[globalThis, process, process.env, console, Math, JSON, fs, readline].map(remember),
  ...TYPES.flatMap((type) => [type, type.prototype]).map(remember),
  rememberStreams(),
];

// Each case of a copy with switches takes a new path, so its optimised code would only be thrown away.
if (fs.existsSync("slidestack-switches")) require("v8").setFlagsFromString("--no-opt");

awaitOrder();
runCase();

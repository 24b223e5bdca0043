// Runs a WASI program: node tools/run-wasi.mjs PROGRAM ARGUMENT...
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
// Node 20 needs `version`. Node 18 ignores it.
const options = { version: "preview1", args, returnOnExit: true };
const wasi = new WASI(options);
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), {
  wasi_snapshot_preview1: wasi.wasiImport,
});
process.exitCode = wasi.start(instance);

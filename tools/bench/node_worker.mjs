// Makes a Node thread pass for a web worker with Dawn's WebGPU, and runs the site's worker in it.

import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";

const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);
const { create } = await import(workerData.dawn);

class WorkerGlobalScope extends EventTarget {}
const self = new WorkerGlobalScope();
Object.defineProperty(globalThis, "navigator", { value: { gpu: create([]), userAgent: "Node" } });
Object.assign(globalThis, {
  WorkerGlobalScope,
  self,
  location: new URL(workerData.url),
  addEventListener: self.addEventListener.bind(self),
  /** @type {(message: unknown, options: { transfer?: ArrayBuffer[] }) => void} */
  postMessage: (message, { transfer }) => port.postMessage(message, transfer),
  fetch: async (/** @type {string} */ url) => new Response(await readFile(new URL(url))),
});
port.on("message", (data) => self.dispatchEvent(new MessageEvent("message", { data })));
await import(workerData.url);

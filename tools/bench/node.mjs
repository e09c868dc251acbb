// Runs measure.js on the built site with no browser, for machines that have a GPU and no display.
// Each line of input is [name, argument], and gets a line of output. Usage: node node.mjs DAWN_URL

import { availableParallelism } from "node:os";
import { createInterface } from "node:readline";
import { Worker as Thread } from "node:worker_threads";

const dawn = process.argv[2];

class Worker extends EventTarget {
  /** @type {(event: MessageEvent) => void} */
  onmessage = () => {};
  #thread;

  /** @param {string} url */
  constructor(url) {
    super();
    const workerData = { url, dawn };
    this.#thread = new Thread(new URL("node_worker.mjs", import.meta.url), { workerData });
    this.#thread.on("message", (data) => {
      const event = new MessageEvent("message", { data });
      this.dispatchEvent(event);
      this.onmessage(event);
    });
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.#thread.postMessage(message);
  }

  /** A thread that is stopped while Dawn has work for it can take the process down. */
  terminate() {
    this.#thread.removeAllListeners().unref();
  }
}

Object.defineProperty(globalThis, "navigator", {
  value: { hardwareConcurrency: availableParallelism() },
});
// "null" is the origin of every file: URL.
Object.assign(globalThis, { Worker, origin: "null", location: new URL(import.meta.url) });

/** @type {Record<string, (argument: any) => unknown>} */
const measures = {
  ...(await import("./measure.js")),
  async adapter() {
    const gpu = (await import(dawn)).create([]);
    const { info } = await gpu.requestAdapter();
    return { name: `${info.device} (${info.description})` };
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const [name, argument] = JSON.parse(line);
  console.log(JSON.stringify((await measures[name](argument)) ?? null));
}
process.exit();

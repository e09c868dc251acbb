// The measurements, taken through the public API. They run in a page, and in Node.

/** @import { Parser, ParserOptions } from "../../app/letterslot.js" */
/** @import { Answer } from "../../app/runtime/protocol.js" */

const WARM_UP = 200;

/** @type {Omit<Answer, "value">[]} */
let answers = [];
let workers = 0;

// Workers report their time by stage and their memory, which the public API doesn't pass on.
globalThis.Worker = class extends Worker {
  /** @param {ConstructorParameters<typeof Worker>} args */
  constructor(...args) {
    super(...args);
    workers++;
    this.addEventListener("message", ({ data }) => {
      if (data.type === "answer") answers.push({ ...data, value: undefined });
    });
  }
};

/** @type {Parser} */
let parser;

/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Python's heap: a tenth of the way through the answers, and at its largest. */
function heapMb() {
  const sizes = answers.map((answer) => answer.memory / 1e6);
  return [quantile(sizes, 0.1), quantile(sizes, 1)];
}

/** Milliseconds a text, by stage, since the last call. */
function takeStages(/** @type {number} */ texts) {
  /** @type {Record<string, number>} */
  const means = {};
  for (const [stage, ms] of answers.splice(0).flatMap(({ stages }) => Object.entries(stages))) {
    means[stage] = (means[stage] ?? 0) + ms / texts;
  }
  return means;
}

/**
 * From nothing to a first result. The parser stays for the other measurements.
 * @param {{ url: string, options: ParserOptions, text: string }} run
 */
export async function cold({ url, options, text }) {
  parser?.dispose();
  answers = [];
  const started = performance.now();
  const { createParser } = await import(url);
  parser = await createParser(options);
  await parser.parse(text);
  return { ms: performance.now() - started, backend: parser.backend, stages: takeStages(1) };
}

/** @param {{ texts: string[], seconds: number }} run */
export async function warm({ texts, seconds }) {
  /** @type {(texts: string[], seconds: number) => Promise<number[]>} */
  const timeEach = async (texts, seconds) => {
    const times = [];
    const deadline = performance.now() + 1000 * seconds;
    for (const text of texts) {
      const started = performance.now();
      await parser.parse(text);
      times.push(performance.now() - started);
      if (started > deadline) break;
    }
    return times;
  };
  await timeEach(texts.slice(0, WARM_UP), seconds / 2);
  answers = [];
  const times = await timeEach(texts.slice(WARM_UP), seconds);
  return {
    heapMb: heapMb(),
    count: times.length,
    medianMs: quantile(times, 0.5),
    p95Ms: quantile(times, 0.95),
    stages: takeStages(times.length),
  };
}

/**
 * One `parseMany`. Past the end of `texts` they come round again, each with a new house number.
 * @param {{ texts: string[], count: number }} run
 */
export async function bulk({ texts, count }) {
  const list = Array.from({ length: count }, (_, index) => {
    const round = Math.floor(index / texts.length);
    return (round || "") + texts[index % texts.length];
  });
  answers = [];
  workers = 1;
  const started = performance.now();
  const results = await parser.parseMany(list);
  const rate = results.length / ((performance.now() - started) / 1000);
  return {
    count,
    rate,
    workers,
    backend: parser.backend,
    heapMb: heapMb(),
    stages: takeStages(count),
  };
}

export async function adapter() {
  const info = (await navigator.gpu.requestAdapter())?.info;
  return { name: info?.description || `${info?.vendor} ${info?.architecture}` };
}

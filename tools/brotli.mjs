// Brotli from Node, so that installing from git needs no Python package.
// Usage: node brotli.mjs pack|unpack FROM TO

import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

const [verb, from, to] = process.argv.slice(2);
const content = readFileSync(from);
const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
writeFileSync(
  to,
  verb === "pack" ? brotliCompressSync(content, { params }) : brotliDecompressSync(content),
);

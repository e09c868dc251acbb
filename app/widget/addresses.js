// Tells apart the addresses of a text that holds more than one.

/** @import { Part } from "../widget.js" */

/** @type {Record<string, "street" | "place">} */
const KIND = {
  house_number: "street", street: "street", po_box: "street",
  city: "place", state: "place", postcode: "place",
}; // prettier-ignore
const CLOSING = ["district", "cedex", "country", "phone", "email"];

/**
 * How firmly the text between two parts separates them.
 * @param {string} gap
 */
function firmness(gap) {
  if (/\n\s*\n/.test(gap)) return 3;
  if (/\p{L}/u.test(gap)) return 2;
  return /[\n;|]/.test(gap) ? 1 : 0;
}

/**
 * A part that surely belongs to a second address: one address has a street and a place, in either
 * order, so it is where either comes round again.
 * @param {string} text
 * @param {Part[]} parts
 */
function secondAnchor(text, parts) {
  /** @type {Part[][]} */
  const runs = [];
  for (const part of parts.filter(({ label }) => label in KIND)) {
    const run = runs.at(-1);
    if (run && KIND[run[0].label] === KIND[part.label]) run.push(part);
    else runs.push([part]);
  }
  for (const [index, run] of runs.entries()) {
    // "From 1 Elm St to 2 Oak Ave" has no place between the two.
    const numbers = run.filter(({ label }) => label === "house_number");
    if (numbers.length > 1 && run.filter(({ label }) => label === "street").length > 1) {
      const second = run[run.indexOf(numbers[1]) - (run[0].label === "street" ? 1 : 0)];
      const before = parts[parts.indexOf(second) - 1];
      if (firmness(text.slice(before.end, second.start)) > 1) return second;
    }
    const seen = runs.slice(0, index).flat();
    if (run.some((part) => seen.some(({ label }) => label === part.label))) {
      // A PO box with a postcode of its own repeats nothing until that postcode.
      return (index > 2 && KIND[run[0].label] === "place" ? runs[index - 1] : run)[0];
    }
  }
  return undefined;
}

/**
 * @param {string} text
 * @param {Part[]} parts
 * @returns {Part[][]}
 */
export function splitAddresses(text, parts) {
  const anchor = secondAnchor(text, parts);
  if (!anchor) return [parts];
  const last = parts.indexOf(anchor);
  const first = parts.slice(0, last).findLastIndex(({ label }) => label in KIND) + 1;
  // Names and units between the two go with whichever they are written closer to.
  const score = (/** @type {number} */ cut) =>
    firmness(text.slice(parts[cut - 1].end, parts[cut].start)) -
    (CLOSING.includes(parts[cut].label) ? 3 : 0);
  let best = first;
  for (let cut = first + 1; cut <= last; cut++) if (score(cut) > score(best)) best = cut;
  return [parts.slice(0, best), ...splitAddresses(text, parts.slice(best))];
}

// The second step: how the table was read, and which columns hold the address.

import { byId, element, rowCount } from "./dom.js";

/** @import { Preview } from "./table.js" */

/** Each of a wide table's columns is still offered, but only so many are added in one task. */
const COLUMNS_A_TASK = 20;
/** @type {Record<string, string>} */
const DELIMITERS = { comma: ",", semicolon: ";", tab: "\t", bar: "|", none: "" };

const list = byId("column-list");
const settings = byId("reading", HTMLFormElement);

/** @returns {[encoding: string, delimiter: string | null, header: boolean | null]} */
export function readingSettings() {
  const { encoding, delimiter, header } = Object.fromEntries(new FormData(settings));
  return [
    String(encoding),
    DELIMITERS[String(delimiter)] ?? null,
    header ? header === "yes" : null,
  ];
}

export function chosenColumns() {
  return [...list.querySelectorAll("input")].flatMap((box, column) => (box.checked ? column : []));
}

/**
 * @param {Preview} preview
 * @param {() => boolean} current False once another table has been opened.
 */
export async function showColumns(preview, current) {
  const { names, rows, suggested, count, titles, overflowing, header } = preview;
  const facts = [rowCount(count) + (header ? " under the headings." : ", with no headings.")];
  if (titles) facts.push(`${rowCount(titles)} above the table will be kept unparsed.`);
  if (overflowing) {
    facts.push(
      `${rowCount(overflowing)} with more cells than there are headings will be marked doubtful.`,
    );
  }
  byId("facts").textContent = facts.join(" ");

  list.replaceChildren();
  for (const [column, name] of names.entries()) {
    if (column % COLUMNS_A_TASK === 0) await new Promise(requestAnimationFrame);
    if (!current()) return;
    const box = element("input", {
      type: "checkbox",
      checked: column === suggested,
      ariaLabel: name,
    });
    const samples = rows.map((row) => element("span", {}, row[column]?.trim() || "–"));
    list.append(element("label", {}, element("strong", {}, box, name), ...samples));
  }
}

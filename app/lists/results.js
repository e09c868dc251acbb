// The third step: a page of parsed rows at a time, and the dialog that corrects one.

import { byId, caption, element, figure, showProblem } from "./dom.js";

/** @import { Page, Row, Table } from "./table.js" */

const ROWS_A_PAGE = 20;
const SHOWN_LENGTH = 200;
/** @type {Record<string, string>} */
const STATUS_NAMES = {
  ok: "Parsed",
  doubtful: "Doubtful",
  checked: "Checked",
  not_address: "No address",
  too_long: "Too long",
  blank: "Blank",
};

const order = byId("doubtful-first", HTMLInputElement);
const body = byId("rows");
const dialog = byId("editor", HTMLDialogElement);
const fields = byId("editor-fields");
const saveAndNext = byId("save-next", HTMLButtonElement);

/** @param {string} status @param {string} [prefix] */
function badge(status, prefix = "") {
  const name = STATUS_NAMES[status] ?? caption(status);
  return element(
    "span",
    { className: `badge ${status}` },
    prefix ? prefix + name.toLowerCase() : name,
  );
}

export class Results {
  /** @type {Table | undefined} */
  #table;
  /** @type {string[]} */
  #labels = [];
  /** @type {Page} */
  #page = { rows: [], total: 0, statuses: {} };
  #first = 0;
  /** The place, in the present order, of the row in the dialog. */
  #edited = 0;
  #editedIndex = 0;
  #saving = false;
  /** Whether there are corrections that no download holds. */
  unsaved = false;

  constructor() {
    order.addEventListener("change", () => this.#arrange().catch(showProblem));
    for (const [id, step] of Object.entries({ previous: -ROWS_A_PAGE, next: ROWS_A_PAGE })) {
      byId(id).addEventListener("click", () => this.#turn(this.#first + step).catch(showProblem));
    }
    byId("editor-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#saving) return;
      this.#saving = true;
      await this.#save(event.submitter === saveAndNext).catch(showProblem);
      this.#saving = false;
    });
    byId("editor-cancel").addEventListener("click", () => dialog.close());
    // The button that opened the dialog has been replaced since.
    dialog.addEventListener("close", () => {
      body.querySelectorAll("button")[this.#edited - this.#first]?.focus();
    });
  }

  /**
   * @param {Table} table
   * @param {string[]} labels
   */
  show(table, labels) {
    this.#table = table;
    this.#labels = labels;
    return this.#arrange();
  }

  async #arrange() {
    await this.#table?.call("arrange", [order.checked]);
    await this.#load(0);
  }

  /** @param {number} first */
  async #turn(first) {
    if (first < 0 || first >= this.#page.total) return;
    await this.#load(first);
    byId("pager").scrollIntoView({ block: "nearest" });
  }

  /** @param {number} first */
  async #load(first) {
    this.#page = await this.#table?.call("page", [first, ROWS_A_PAGE]);
    this.#first = first;
    const { rows, total, statuses } = this.#page;
    const last = first + rows.length;
    byId("tally").replaceChildren(
      ...Object.entries(statuses).map(([status, count]) => badge(status, `${figure(count)} `)),
    );
    body.replaceChildren(...rows.map((row, place) => this.#row(row, first + place)));
    byId("range").textContent = `${figure(first + 1)}–${figure(last)} of ${figure(total)}`;
    byId("pager").hidden = total <= ROWS_A_PAGE;
    // A disabled button would drop the keyboard's focus.
    byId("previous").ariaDisabled = String(first === 0);
    byId("next").ariaDisabled = String(last >= total);
  }

  /**
   * @param {Row} row
   * @param {number} place
   */
  #row({ number, text, status, values, confidence }, place) {
    const found = this.#labels.flatMap((label, at) => {
      const value = values[at].slice(0, SHOWN_LENGTH);
      const pair = [element("dt", {}, caption(label)), element("dd", {}, value)];
      return value ? element("div", {}, ...pair) : [];
    });
    const sureness = confidence === null ? "" : `${Math.floor(confidence * 100)}% sure`;
    const edit = element("button", { type: "button", ariaLabel: `Edit row ${number}` }, "Edit");
    edit.addEventListener("click", () => this.#edit(place));
    return element(
      "li",
      {},
      element("span", { className: "number" }, `Row ${figure(number)}`),
      element("p", { className: "text" }, text.slice(0, SHOWN_LENGTH)),
      element("dl", {}, ...found),
      element("div", { className: "verdict" }, badge(status), element("small", {}, sureness)),
      edit,
    );
  }

  /** @param {number} place */
  #edit(place) {
    const { index, number, text, values } = this.#page.rows[place - this.#first];
    this.#edited = place;
    this.#editedIndex = index;
    byId("editor-title").textContent = `Row ${figure(number)}`;
    byId("editor-text").textContent = text;
    fields.replaceChildren(
      ...this.#labels.map((name, at) => {
        const input = element("input", { name, value: values[at], autocomplete: "off" });
        return element("label", {}, caption(name), input);
      }),
    );
    if (!dialog.open) dialog.showModal();
    fields.querySelector("input")?.focus();
  }

  /** @param {boolean} onwards */
  async #save(onwards) {
    const values = [...fields.querySelectorAll("input")].map((input) => input.value.toWellFormed());
    await this.#table?.call("correct", [this.#editedIndex, values]);
    this.unsaved = true;
    const more = onwards && this.#edited + 1 < this.#page.total;
    const place = this.#edited + Number(more);
    await this.#load(place - (place % ROWS_A_PAGE));
    if (more && dialog.open) this.#edit(place);
    else dialog.close();
  }
}

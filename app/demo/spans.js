// The text with its parts coloured, each linked to the field that it fills.

/** @import { FieldFill, Part } from "../widget.js" */

/** @param {number} confidence Rounded down, so that only certainty reads as 100%. */
export const percent = (confidence) => `${Math.floor(confidence * 100)}%`;

export class Spans {
  #container;
  /** @type {Map<Part, HTMLAnchorElement>} */
  #spans = new Map();
  /** @type {Map<HTMLElement, HTMLAnchorElement[]>} */
  #spansByField = new Map();

  /**
   * @param {HTMLElement} container
   * @param {HTMLFormElement} form
   */
  constructor(container, form) {
    this.#container = container;
    for (const area of [container, form]) {
      for (const type of ["pointerover", "focusin"]) {
        area.addEventListener(type, ({ target }) => this.#highlight(target));
      }
      for (const type of ["pointerout", "focusout"]) {
        area.addEventListener(type, () => this.#highlight(null));
      }
    }
  }

  /**
   * @param {string} text
   * @param {Part[]} parts
   */
  show(text, parts) {
    this.link([]);
    this.#spans.clear();
    this.#container.replaceChildren();
    let position = 0;
    for (const part of parts) {
      const span = document.createElement("a");
      const name = part.label.replace("_", " ");
      span.textContent = part.raw;
      span.title = `${name}, ${percent(part.confidence)} confidence`;
      span.dataset.label = part.label;
      span.dataset.tag = name;
      this.#spans.set(part, span);
      this.#container.append(text.slice(position, part.start), span);
      position = part.end;
    }
    if (position < text.length) this.#container.append(text.slice(position));
  }

  /** @param {FieldFill[]} fills */
  link(fills) {
    this.#highlight(null);
    for (const field of this.#spansByField.keys()) delete field.dataset.label;
    this.#spansByField.clear();
    for (const { element, parts } of fills) {
      const spans = parts.flatMap((part) => this.#spans.get(part) ?? []);
      // A country that was guessed has no span.
      element.dataset.label = parts[0]?.label ?? "country";
      this.#spansByField.set(element, spans);
      for (const span of spans) {
        span.href = `#${element.id}`;
        span.onclick = (event) => {
          event.preventDefault();
          element.focus();
        };
      }
    }
  }

  /** @param {EventTarget | null} target */
  #highlight(target) {
    for (const [field, spans] of this.#spansByField) {
      const group = [field, ...spans];
      const linked = group.some((element) => element === target);
      for (const element of group) element.classList.toggle("linked", linked);
    }
  }
}

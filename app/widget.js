// Defines <letterslot-paste>. The manual is docs/widget.md.

import { LetterslotPasteElement } from "./widget/element.js";

if (globalThis.customElements && !customElements.get("letterslot-paste")) {
  customElements.define("letterslot-paste", LetterslotPasteElement);
}

export { LetterslotPasteElement };

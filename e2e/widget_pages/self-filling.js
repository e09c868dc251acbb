// Types an address into the widget and posts the form's values, for browsers with no driver here.

const widget = document.querySelector("letterslot-paste");
const report = (outcome) => fetch("report", { method: "POST", body: JSON.stringify(outcome) });

addEventListener("error", ({ message }) => report({ error: message }));
addEventListener("unhandledrejection", ({ reason }) => report({ error: String(reason) }));
addEventListener("letterslot-error", ({ detail }) => report({ error: detail.error.message }));
addEventListener("letterslot-result", () =>
  setTimeout(() => report(Object.fromEntries(new FormData(document.forms[0]))), 500),
);

await customElements.whenDefined("letterslot-paste");
const box = widget.shadowRoot.querySelector("textarea");
box.value = "123 Main Street, Boston, MA 02110";
box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));

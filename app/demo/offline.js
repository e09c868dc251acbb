// Registers the service worker, and moves the page to a new release without losing anyone's work.

const status = document.getElementById("offline") ?? document.createElement("p");
status.id = "offline";
status.role = "status";
if (!status.isConnected) document.querySelector("footer")?.append(status);

let inUse = false;
for (const type of ["input", "click", "drop"]) {
  addEventListener(type, () => (inUse = true), { capture: true, once: true });
}

/** @param {() => void} update */
function offerUpdate(update) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "primary", textContent: "Reload" });
  button.addEventListener("click", update);
  status.className = "update";
  status.replaceChildren("A new version is ready.", button);
}

/** @param {ServiceWorkerContainer} container */
async function keepOffline(container) {
  let controlled = Boolean(container.controller);
  container.addEventListener("controllerchange", () => {
    if (controlled && inUse) offerUpdate(() => location.reload());
    else if (controlled) location.reload();
    controlled = true;
  });
  container.ready.then(() => (status.textContent ||= "Saved for use offline."));

  const registration = await container.register(new URL("../sw.js", import.meta.url));
  const offerWaiting = () => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    if (!inUse) waiting.postMessage("if-alone");
    offerUpdate(() => {
      inUse = false;
      waiting.postMessage("now");
    });
  };
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerWaiting);
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerWaiting();
  // Browsers look for a new release on their own, but not soon.
  if (controlled) await registration.update();
}

/** On a first visit the parser downloads first, so that saving it finds it in the HTTP cache. */
const parserLoaded = () =>
  new Promise((resolve) => {
    if (navigator.serviceWorker.controller || !document.querySelector("letterslot-paste"))
      resolve(null);
    for (const type of ["letterslot-ready", "letterslot-error"]) addEventListener(type, resolve);
  });

// Without a secure origin, storage or a network, the page simply is not saved or updated.
if (navigator.serviceWorker) {
  parserLoaded()
    .then(() => keepOffline(navigator.serviceWorker))
    .catch(() => {});
}

export {};

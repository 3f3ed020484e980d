// The list of games. Without a connection, it offers only those that are kept on the device.

import { el } from "./dom.js";
import { keepOffline } from "./offline.js";
import { listedKey, store } from "./storage.js";

const PATIENCE = 5000;
const list = document.querySelector(".games");
const games = [...list.querySelectorAll("a")].map((link) => ({ link, url: link.href }));

/** @param {string} url */
async function opens(url) {
  try {
    if (await globalThis.caches?.match(url)) return true;
    await fetch(url, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
    return true;
  } catch (error) {
    // A slow host may still answer.
    return error.name === "TimeoutError" && navigator.onLine;
  }
}

/** @param {{link: HTMLAnchorElement, url: string}} game */
async function offer({ link, url }) {
  const available = await opens(url);
  link.querySelector(".missing")?.remove();
  if (available) link.href = url;
  else {
    link.removeAttribute("href");
    link.append(el("span", { class: "missing" }, list.dataset.missing));
  }
}

for (const { url } of games) store(listedKey(url), true);
keepOffline();
if (location.protocol.startsWith("http")) {
  for (const kind of ["pageshow", "online", "offline"]) {
    addEventListener(kind, () => games.forEach(offer));
  }
}

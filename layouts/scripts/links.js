// Makes the number of each rule and step, and each panel's title, a link to itself that can be copied.

import { button, el, fill, targetOf } from "./dom.js";
import { say } from "./game.js";
import { listedKey, stored } from "./storage.js";

export function addLinks() {
  const signs = ".passage[id] .number, .steps > li[id] > .step .label";
  for (const sign of document.querySelectorAll(signs)) {
    const link = el("a", { href: `#${sign.closest(".passage, li[id]").id}`, class: "own" });
    link.append(...sign.childNodes);
    sign.append(link);
  }
  for (const title of document.querySelectorAll(".panel[id] > h2")) {
    const label = say("web-link", { name: title.dataset.name });
    const href = `#${title.parentNode.id}`;
    title.append(el("a", { href, class: "own self", "aria-label": label }));
  }
  offerCopies();
  addEventListener("hashchange", showCiting);
  showCiting();
  if (stored(listedKey(location.href))) addWayToGames();
}

/** A tap on such a link brings up a button that copies it. */
function offerCopies() {
  const box = el("div", { class: "copy", role: "status" });
  const copy = async (url) => {
    try {
      await navigator.clipboard.writeText(url);
      fill(box, el("p", {}, say("web-copied")));
      setTimeout(() => box.querySelector("p") && box.remove(), 2000);
    } catch {
      // Browsers keep the clipboard from a page that came over plain HTTP.
      fill(box, el("input", { readonly: "", value: url, "aria-label": say("web-copy") }));
      box.firstChild.focus();
      box.firstChild.select();
    }
  };
  document.addEventListener("click", (event) => {
    if (event.composedPath().includes(box)) return;
    box.remove();
    const link = event.target.closest("a.own");
    if (!link) return;
    fill(
      box,
      button(say("web-copy"), () => copy(link.href), { class: "main" }),
    );
    document.querySelector("main").after(box);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && box.remove());
}

/** Shows what cites the rule that the reader went to. It stays, so that the page does not jump. */
function showCiting() {
  let next = targetOf(location.hash)?.closest(".passage")?.nextElementSibling;
  while (next && !next.matches(".cited, .passage[id]:not(.illustration)")) {
    next = next.nextElementSibling;
  }
  if (next?.matches(".cited")) next.classList.add("wanted");
}

function addWayToGames() {
  const link = () => el("a", { href: "../index.html", class: "up" }, `← ${say("web-games")}`);
  document.querySelector(".files ul").prepend(el("li", {}, link()));
  document.querySelector(".contents .skip").after(link());
}

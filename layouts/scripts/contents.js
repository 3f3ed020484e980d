// The contents: a menu on a narrow screen, with a mark at the reader's place.

import { button, targetOf } from "./dom.js";
import { say } from "./game.js";

export function addContents() {
  const list = document.querySelector(".contents");
  const show = (open) => {
    list.classList.toggle("open", open);
    control.setAttribute("aria-expanded", open);
  };
  const control = button(say("contents"), () => show(!list.classList.contains("open")), {
    "aria-expanded": "false",
    "aria-controls": list.id,
  });
  document.querySelector(".finder").append(control);
  document.addEventListener("click", ({ target }) => {
    if (target !== control && (!list.contains(target) || target.closest("a"))) show(false);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !list.classList.contains("open")) return;
    show(false);
    control.focus();
  });
  followReader(list);
}

function followReader(list) {
  const places = [...list.querySelectorAll("li > a")]
    .map((link) => ({ link, target: targetOf(link.getAttribute("href")) }))
    .filter((place) => place.target);
  let waiting = false;
  const mark = () => {
    waiting = false;
    const passed = places
      .map((place) => ({ ...place, box: place.target.getBoundingClientRect() }))
      .filter(({ box }) => box.top < innerHeight / 4)
      .sort((a, b) => b.box.top - a.box.top);
    const here = passed.find(({ target, box }) => !target.matches(".panel") || box.bottom > 80);
    if (here?.link.hasAttribute("aria-current")) return;
    list.querySelector("li > [aria-current]")?.removeAttribute("aria-current");
    here?.link.setAttribute("aria-current", "location");
    const rule = passed.find(({ target }) => !target.matches(".panel"));
    for (const item of list.querySelectorAll("li:has(> ul)")) {
      const held = item.contains(rule?.link ?? null) || item.contains(document.activeElement);
      item.classList.toggle("here", held);
    }
  };
  addEventListener("scroll", () => {
    if (!waiting) setTimeout(mark, 150);
    waiting = true;
  });
}

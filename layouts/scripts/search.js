// The search box, and its list of what was found.

import { el, fill } from "./dom.js";
import { Finder } from "./find.js";
import { entries, game, say } from "./game.js";

const [PAGE, EXCERPT, LEAD] = [12, 150, 40];

export function addSearch() {
  const finder = new Finder([...entries, ...otherPages()], game.endings, game.ruleWords);
  // A search that no one sees has the browser compile the code before the first key.
  const prepare = () => (finder.prepare(400) ? setTimeout(prepare) : finder.find("e"));
  setTimeout(prepare);

  const list = el("ul", { role: "listbox", id: "index.found", "aria-label": say("web-search") });
  const count = el("p", { class: "count", role: "status" });
  const box = el("div", { class: "found", tabindex: 0, hidden: "" }, count, list);
  const input = el("input", {
    type: "search",
    role: "combobox",
    placeholder: say("web-search"),
    "aria-label": say("web-search"),
    "aria-controls": list.id,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    autocomplete: "off",
    autocapitalize: "off",
    enterkeyhint: "go",
  });
  const form = el("div", { class: "finder", role: "search" }, input, box);
  document.querySelector(".rail").prepend(form);

  let result = { found: [] };
  let chosen = 0;
  const open = (shown) => {
    box.hidden = !shown;
    input.setAttribute("aria-expanded", shown && !list.hidden);
    if (box.hidden || list.hidden) input.removeAttribute("aria-activedescendant");
  };
  const go = (entry) => {
    open(false);
    input.blur();
    el("a", { href: entry.href ?? `#${entry.anchor}` }).click();
  };
  const more = () => {
    for (const entry of result.found.slice(list.children.length, list.children.length + PAGE)) {
      const id = `index.found.${list.children.length}`;
      const own = { role: "option", id, "aria-selected": "false", onclick: () => go(entry) };
      list.append(el("li", own, described(entry, result.sought)));
    }
  };
  const choose = (n) => {
    list.children[chosen]?.setAttribute("aria-selected", false);
    chosen = Math.max(0, Math.min(n, result.found.length - 1));
    if (chosen >= list.children.length) more();
    const option = list.children[chosen];
    option?.setAttribute("aria-selected", true);
    if (option) input.setAttribute("aria-activedescendant", option.id);
    return option;
  };
  const search = () => {
    result = finder.find(input.value);
    fill(list);
    fill(count, say("web-found", { count: result.found.length }));
    list.hidden = !choose(0);
    open(Boolean(input.value.trim()));
    box.scrollTop = 0;
  };

  input.addEventListener("input", search);
  input.addEventListener("focus", () => {
    input.select();
    search();
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && box.hidden) search();
    else if (step) choose(chosen + step)?.scrollIntoView({ block: "nearest" });
    else if (event.key === "Enter" && result.found.length) go(result.found[chosen]);
    else if (event.key === "Escape" && !box.hidden) open(false);
    else return;
    event.preventDefault();
  });
  box.addEventListener("scroll", () => {
    if (box.scrollTop + 2 * box.clientHeight > box.scrollHeight) more();
  });
  for (const kind of ["pointerdown", "focusin"]) {
    document.addEventListener(kind, ({ target }) => {
      if (target !== input && !box.contains(target)) open(false);
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    input.focus();
  });
}

/** The cards, the books and the page of changes, as entries. */
function otherPages() {
  const links = document.querySelectorAll(".files li > a:not(.badge, .up)");
  return [...links].map((link) => ({
    href: link.getAttribute("href"),
    kind: "page",
    number: "",
    title: link.textContent,
    within: "",
    text: link.dataset.also ?? "",
  }));
}

function described({ number, title, within, text }, sought) {
  const words = text.split(" ");
  const first = Math.max(0, words.findIndex(sought));
  const start = words.slice(0, first).join(" ").length > 2 * LEAD ? first - 5 : 0;
  const rest = words.slice(Math.max(0, start)).join(" ");
  const cut = rest.length > EXCERPT ? rest.slice(0, EXCERPT).replace(/ \S*$/, "…") : rest;
  const name = el("b", {}, marked(`${number} ${title}`.trim(), sought));
  return [
    el("p", {}, name, " ", el("span", { class: "rule" }, within)),
    cut && el("p", {}, start > 0 && "…", marked(cut, sought)),
  ];
}

function marked(text, sought) {
  const parts = text.split(/([\p{L}\p{M}\p{N}]+(?:\.\d+)*)/u);
  return parts.map((part, n) => (n % 2 && sought(part) ? el("mark", {}, part) : part));
}

"use strict";
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const rows = all("tbody.pr");
const headers = new Map(all("tbody.group").map((header) => [header.dataset.group, header]));
const texts = new Map(rows.map((row) => {
  const cells = [...row.querySelectorAll(".line > td:not(.answer, :last-child)")];
  return [row, cells.map((cell) => cell.textContent).join(" ").toLowerCase()];
}));
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const view = { group: "", key: "rank", direction: 1 };

function filter() {
  const words = one("#search").value.toLowerCase().split(/\s+/);
  const check = one("#check").value;
  for (const row of rows) {
    row.hidden = !((!view.group || row.dataset.group === view.group)
      && (!check || row.dataset.checks.split(" ").includes(check))
      && words.every((word) => texts.get(row).includes(word)));
  }
  const shown = rows.filter((row) => !row.hidden);
  const groups = new Set(shown.map((row) => row.dataset.group));
  for (const [group, header] of headers) header.hidden = view.key !== "rank" || !groups.has(group);
  one("#none").hidden = shown.length > 0;
  one("#status").textContent = `Showing ${shown.length} of ${rows.length}`;
}

function sort(button) {
  view.direction = view.key === button.dataset.sort ? -view.direction : 1;
  view.key = button.dataset.sort;
  one("[aria-sort]").removeAttribute("aria-sort");
  button.parentElement.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
  const sorted = [...rows].sort((a, b) => view.direction * collator.compare(a.dataset[view.key], b.dataset[view.key]));
  const order = document.createDocumentFragment();
  sorted.forEach((row, at) => {
    if (row.dataset.group !== sorted[at - 1]?.dataset.group) order.append(headers.get(row.dataset.group));
    order.append(row);
  });
  one("table").append(order);
  filter();
}

function choose(total) {
  view.group = view.group === total.dataset.group ? "" : total.dataset.group;
  for (const each of all(".total")) each.setAttribute("aria-pressed", each.dataset.group === view.group);
  filter();
}

function unfold(row, open = one(".detail", row).hidden) {
  one(".detail", row).hidden = !open;
  one(".open", row).setAttribute("aria-expanded", open);
}

async function copy(row) {
  const comment = one("pre", row);
  if (!comment) return;
  let said = "Copied";
  try {
    await navigator.clipboard.writeText(comment.textContent);
  } catch {
    // Browsers keep the clipboard from a page that is served without HTTPS.
    unfold(row, true);
    getSelection().selectAllChildren(comment);
    if (!document.execCommand("copy")) said = "Selected: press Ctrl+C";
  }
  const button = one(".copy", row);
  button.textContent = said;
  one("#status").textContent = `${said}: the comment for “${row.dataset.title}”`;
  setTimeout(() => { button.textContent = "Copy comment"; }, 2000);
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
}

function move(from, step) {
  const shown = all("tbody.pr:not([hidden])");
  const next = shown[Math.max(0, shown.indexOf(from) + step)];
  if (next) one(".open", next).focus();
}

document.addEventListener("click", ({ target }) => {
  const row = target.closest("tbody.pr");
  if (target.closest("#theme")) switchTheme();
  else if (target.closest(".total")) choose(target.closest(".total"));
  else if (target.closest("[data-sort]")) sort(target.closest("[data-sort]"));
  else if (target.closest(".copy")) copy(row);
  else if (target.closest(".open") || (target.closest(".line") && !target.closest("a") && getSelection().isCollapsed)) unfold(row);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const row = event.target.closest("tbody.pr");
  const actions = event.target.matches("input, select")
    ? (event.target.matches("input") ? { Enter: () => move(null, 1) } : {})
    : { "/": () => one("#search").focus(), j: () => move(row, 1), k: () => move(row, -1), c: () => row && copy(row) };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
});

one("#search").addEventListener("input", filter);
one("#check").addEventListener("change", filter);
filter();

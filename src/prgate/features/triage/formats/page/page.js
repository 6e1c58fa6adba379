"use strict";
// The address holds the whole view. Every control changes the address, and `show` draws what the address says.
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const rows = all("tbody.pr");
const headers = new Map(all("tbody.group").map((header) => [header.dataset.group, header]));
const facts = new Map(rows.map((row) => [row, {
  text: [row.dataset.words, ...all(".line > :is(.step, .id, .title, .who)", row).map((cell) => cell.textContent)].join(" ").toLowerCase(),
  author: [row.dataset.author.toLowerCase()],
  label: all(".label", row).map((label) => label.textContent.toLowerCase()),
  checks: JSON.parse(row.dataset.checks),
}]));
const logins = new Set(rows.map((row) => row.dataset.author.toLowerCase()));
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const SECONDS_IN_VIEW = 4;
const TERM = /(?:(author|label):)?(?:"((?:[^"\\]|\\.)*)"|(\S+))/g;
let current = null; // the row that was last clicked or moved to
let sortedBy = "rank";
let isTyping = false;
let fading;

const view = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function go(changes, { replace = false } = {}) {
  const address = `#${new URLSearchParams(Object.entries({ ...view(), ...changes }).filter(([, value]) => value))}`;
  try {
    history[replace ? "replaceState" : "pushState"](null, "", address);
  } catch {
    location.replace(address); // browsers limit how often a page may write its history
  }
  isTyping = false;
  show();
}

function termsOf(query) {
  return [...query.toLowerCase().matchAll(TERM)].map(([, field, quoted, bare]) => {
    const value = bare ?? quoted.replace(/\\(.)/g, "$1");
    return { field, value, isLogin: logins.has(value) };
  }).filter(({ field, value }) => field || !["author:", "label:"].includes(value));
}

function matches(row, { field, value, isLogin }) {
  const known = facts.get(row);
  if (field) return known[field].includes(value);
  // A whole login finds its owner, and not everyone whose login starts with it.
  if (isLogin) return known.author.includes(value) || known.text.split(/\s+/).includes(value);
  return known.text.includes(value);
}

function show() {
  const { q = "", check = "", group = "", sort = "rank", open = "", hide = "", unfold = "" } = view();
  const terms = termsOf(q);
  one("#search").value = q;
  one("#hide").checked = Boolean(hide);
  if (check && !all("#check option").some((option) => option.value === check)) one("#check").add(new Option(check));
  one("#check").value = check;
  arrange(sort);
  const isOpen = (row) => rows.length === 1 || row.dataset.number === open;
  const found = rows.filter((row) => (!check || facts.get(row).checks.includes(check))
    && (!hide || !row.matches(".done") || isOpen(row))
    && terms.every((term) => matches(row, term)));
  const wanted = new Set(found.filter((row) => !group || row.dataset.group === group));
  // The author's turn is folded away, unless the reader is looking for something.
  const canFold = !(group || check || terms.length) && sortedBy.endsWith("rank");
  for (const row of rows) {
    row.hidden = !wanted.has(row) || (canFold && !unfold && row.dataset.group === "author" && !isOpen(row));
    one(".detail", row).hidden = !isOpen(row);
    one(".open", row).setAttribute("aria-expanded", isOpen(row));
  }
  for (const [key, header] of headers) {
    const count = found.filter((row) => row.dataset.group === key).length;
    const total = one(`.total[data-group="${key}"]`);
    const share = one(`.bar [data-group="${key}"]`);
    header.hidden = !sortedBy.endsWith("rank") || !count || Boolean(group && group !== key);
    one("b", total).textContent = share.style.flexGrow = count;
    share.hidden = !count;
    total.classList.toggle("empty", !count);
    total.setAttribute("aria-pressed", key === group);
  }
  for (const fold of all(".fold")) {
    fold.hidden = !canFold;
    fold.textContent = unfold ? "Hide" : "Show";
    fold.setAttribute("aria-expanded", Boolean(unfold));
  }
  const done = all("tbody.done").length;
  one("#none").hidden = wanted.size > 0;
  one("#count").textContent = `Showing ${all("tbody.pr:not([hidden])").length} of ${rows.length}${done ? `, ${done} dealt with` : ""}`;
}

function arrange(sort) {
  const button = all("[data-sort]").find((each) => each.dataset.sort === sort.replace(/^-/, ""));
  if (!button) return arrange("rank");
  if (sort === sortedBy) return;
  sortedBy = sort;
  const [key, direction] = [button.dataset.sort, sort.startsWith("-") ? -1 : 1];
  one("[aria-sort]").removeAttribute("aria-sort");
  button.parentElement.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const sorted = [...rows].sort((a, b) => direction * collator.compare(a.dataset[key], b.dataset[key]));
  const order = document.createDocumentFragment();
  sorted.forEach((row, at) => {
    if (row.dataset.group !== sorted[at - 1]?.dataset.group) order.append(headers.get(row.dataset.group));
    order.append(row);
  });
  one("table").append(order);
}

function arrive() {
  isTyping = false;
  show();
  const opened = one("tbody.pr:not([hidden]):has(.detail:not([hidden]))");
  if (!opened) return;
  choose(opened);
  if (rows.length > 1) opened.scrollIntoView({ block: "center" });
}

function choose(row) {
  current?.classList.remove("current");
  current = row;
  row.classList.add("current");
}

function say(text) {
  one("#said").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => { one("#said").textContent = ""; }, SECONDS_IN_VIEW * 1000);
}

const nameOf = (row) => `${one(".id", row).textContent} “${row.dataset.title}”`.trim();
const markOf = (row) => `prgate dealt with ${row.dataset.address || `${document.body.dataset.queue}#${row.dataset.number}`}`;

function paintMark(row, isDone) {
  row.classList.toggle("done", isDone);
  one(".mark", row)?.setAttribute("aria-pressed", isDone);
}

function recallMarks() {
  try {
    for (const row of rows) paintMark(row, localStorage.getItem(markOf(row)) === row.dataset.stamp);
  } catch {
    // Storage is turned off, and `mark` will say so.
  }
}

function mark(row) {
  const isDone = !row.matches(".done");
  let said = `${isDone ? "Dealt with" : "No longer marked"}: ${nameOf(row)}`;
  try {
    if (isDone) localStorage.setItem(markOf(row), row.dataset.stamp);
    else localStorage.removeItem(markOf(row));
  } catch {
    said += ". This browser will not keep the mark.";
  }
  paintMark(row, isDone);
  if (isDone && view().hide) move(1);
  show();
  say(said);
}

async function copy(row) {
  const comment = one("pre", row);
  if (!comment) return say(`Nothing was copied: ${nameOf(row)} has no comment`);
  let said = "Copied";
  try {
    await navigator.clipboard.writeText(comment.textContent);
  } catch {
    // Browsers keep the clipboard from a page that is served without HTTPS.
    go({ open: row.dataset.number });
    getSelection().selectAllChildren(comment);
    if (!document.execCommand("copy")) said = "Press Ctrl+C to copy";
  }
  say(`${said} the comment for ${nameOf(row)}`);
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
}

function move(step, from = current) {
  const shown = all("tbody.pr:not([hidden])");
  const next = shown[Math.max(0, shown.indexOf(from) + step)];
  if (next) one(".open", next).focus();
}

function addTerm(button) {
  const value = button.textContent;
  const term = `${button.dataset.term}:${/[\s"]/.test(value) ? `"${value.replace(/["\\]/g, "\\$&")}"` : value}`;
  const others = [...(view().q ?? "").matchAll(TERM)].map(([text]) => text).filter((text) => text !== term);
  go({ q: [...others, term].join(" "), open: "" });
}

function unfold(row) {
  // Closing another row above would pull this one from under the pointer.
  const top = row.getBoundingClientRect().top;
  go({ open: view().open === row.dataset.number ? "" : row.dataset.number });
  if (!row.hidden) scrollBy(0, row.getBoundingClientRect().top - top);
}

const CLICKS = {
  a: () => {},
  "#theme": switchTheme,
  ".total": ({ dataset }) => go({ group: view().group === dataset.group ? "" : dataset.group, open: "" }),
  "[data-sort]": ({ dataset }) => go({ sort: sortedBy === dataset.sort ? `-${dataset.sort}` : dataset.sort }),
  "[data-term]": addTerm,
  ".fold": () => go({ unfold: view().unfold ? "" : "1" }),
  ".copy": () => copy(current),
  ".mark": () => mark(current),
  ".open": () => unfold(current),
  ".line": () => getSelection().isCollapsed && unfold(current),
};

document.addEventListener("click", ({ target }) => {
  if (target.closest("tbody.pr")) choose(target.closest("tbody.pr"));
  const selector = Object.keys(CLICKS).find((each) => target.closest(each));
  if (selector) CLICKS[selector](target.closest(selector));
});

document.addEventListener("focusin", ({ target }) => target.closest("tbody.pr") && choose(target.closest("tbody.pr")));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const onRow = (action) => () => (current && !current.hidden ? action(current) : say("First click a pull request, or move to one with j"));
  const actions = event.target.matches("#search") ? { Enter: () => move(1, null) } : {
    "/": () => one("#search").focus(), j: () => move(1), k: () => move(-1), c: onRow(copy), d: onRow(mark),
    ...(event.target === document.body ? { Enter: onRow(unfold) } : {}),
  };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
});

one("#search").addEventListener("input", ({ target }) => {
  go({ q: target.value, open: "" }, { replace: isTyping }); // Back undoes a whole search, not each letter of it
  isTyping = true;
});
one("#check").addEventListener("change", ({ target }) => go({ check: target.value, open: "" }));
one("#hide").addEventListener("change", ({ target }) => go({ hide: target.checked ? "1" : "" }));
addEventListener("hashchange", arrive);
addEventListener("pageshow", arrive);

if (one("time")) {
  const days = Math.floor((Date.now() - Date.parse(one("time").dateTime)) / 86_400_000);
  if (days > 0) one("#age").textContent = `, ${days} ${days === 1 ? "day" : "days"} ago`;
}
one(".notes").open = !matchMedia("(max-width: 40rem)").matches;
recallMarks();
show();

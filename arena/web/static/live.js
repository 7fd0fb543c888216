// Shows times in the reader's zone, runs countdowns, and keeps a page current: the strip at its top
// always, and its <main> while that has data-refresh.
"use strict";

const TIME_STYLE = { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
const SECONDS_BETWEEN_STATES = 10;
const LONGEST_COUNTDOWN = 48 * 3600;
let serverAhead = 0; // seconds, since a laptop's clock may be wrong

function localise(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.title ||= time.textContent;
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, TIME_STYLE);
  }
  for (const input of root.querySelectorAll("input[name=sender_zone]")) {
    input.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  }
}

// Changes only what differs, so that scroll positions, focus and what is being typed all stay.
function update(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...node.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value && name !== "open") node.setAttribute(name, value);
  }
  const kind = (child) => `${child.nodeName} ${child.dataset?.key ?? child.classList?.[0] ?? ""}`;
  const spare = new Map();
  for (const child of node.childNodes) spare.set(kind(child), [...(spare.get(kind(child)) ?? []), child]);
  const kept = [...fresh.childNodes].map((child) => {
    const old = spare.get(kind(child))?.shift();
    if (old) update(old, child);
    return old ?? child;
  });
  for (const unused of [...node.childNodes].filter((child) => !kept.includes(child))) unused.remove();
  kept.forEach((child, place) => {
    if (node.childNodes[place] !== child) node.insertBefore(child, node.childNodes[place] ?? null);
  });
}

function readServerClock() {
  const ahead = document.getElementById("state").dataset.now - Date.now() / 1000;
  // A page can be a few seconds old, so the latest time that any has told is the truest.
  if (ahead > serverAhead || ahead < serverAhead - 5) serverAhead = ahead;
}

function countDown() {
  for (const countdown of document.querySelectorAll(".countdown")) {
    const left = Math.ceil((Date.parse(countdown.dataset.until) - Date.now()) / 1000 - serverAhead);
    const [hours, ...rest] = [left / 3600, (left / 60) % 60, left % 60].map((part) => Math.max(0, Math.floor(part)));
    const text = [hours || [], rest.map((part) => String(part).padStart(2, "0"))].flat().join(":");
    const digits = countdown.querySelector("b");
    if (left <= 0 && digits.textContent && digits.textContent !== text) setTimeout(refreshState, 1000);
    if (digits.textContent !== text) digits.textContent = text;
    countdown.hidden = left > LONGEST_COUNTDOWN;
  }
}

function sayWhyStale(words) {
  const notice = document.getElementById("stale");
  if (notice.textContent !== words) notice.textContent = words;
  notice.hidden = !words;
}

// With the tag of the page as it is shown, the answer is empty unless that has changed.
async function fetchPage(address, tag) {
  const headers = tag ? { "If-None-Match": `W/"${tag}"` } : {};
  const response = await fetch(address, { headers, signal: AbortSignal.timeout(20_000) }).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  sayWhyStale(html || response?.status === 304 ? "" : "The server does not answer, so this page may be out of date.");
  const fresh = new DOMParser().parseFromString(html, "text/html");
  localise(fresh);
  return fresh;
}

function showState(fresh) {
  update(document.getElementById("state"), fresh.getElementById("state"));
  readServerClock();
  countDown();
}

async function refreshState() {
  const address = document.getElementById("state").dataset.from;
  const fresh = address && !document.hidden && getSelection().isCollapsed && (await fetchPage(address));
  if (fresh && fresh.getElementById("state")) showState(fresh);
}

function scheduleRefresh() {
  const seconds = Number(document.querySelector("main").dataset.refresh);
  if (seconds) setTimeout(refresh, seconds * 1000);
}

async function refresh() {
  const isSelecting = !getSelection().isCollapsed;
  if (isSelecting) sayWhyStale("This page does not update while text is selected.");
  const fresh = !(document.hidden || isSelecting) && (await fetchPage(location.href, document.querySelector("main").dataset.tag));
  // The footer is missing if the answer broke off, or came from a Wi-Fi network's sign-in page.
  if (fresh && fresh.querySelector("#state ~ main ~ footer")) {
    const focused = document.activeElement;
    const wasLive = document.querySelector("main").dataset.refresh;
    if (wasLive !== fresh.querySelector("main").dataset.refresh) document.querySelector(".told")?.remove(); // old news
    update(document.querySelector("main"), fresh.querySelector("main"));
    showState(fresh);
    if (document.activeElement !== focused) focused.focus({ preventScroll: true }); // its row moved
  }
  scheduleRefresh();
}

// A refusal begins with its field's name in the API, such as grading.late.days. People know the label.
function pointAtRefusedField() {
  const refusal = document.querySelector(".told [role=alert]");
  const [, path, problem] = refusal?.textContent.match(/^([\w.]+): (.*)/s) ?? [];
  const form = path && document.querySelector("form[data-refused]");
  const field = form && path.toLowerCase().split(".").map((name) => form.elements.namedItem(name)).findLast((found) => found?.labels?.length);
  if (!field) return;
  refusal.textContent = `${field.labels[0].firstChild.textContent.trim()}: ${problem}`;
  field.setAttribute("aria-invalid", "true");
  field.focus({ preventScroll: true });
}

// A page that the browser kept in memory may belong to someone who has since signed out.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// A code typed for registering also goes along if they sign in instead.
addEventListener("input", ({ target }) => {
  if (!target.matches("form[action$='/register'] [name=invite]")) return;
  for (const hidden of document.querySelectorAll("[type=hidden][name=invite]")) hidden.value = target.value;
});
addEventListener("visibilitychange", refreshState);
// A server never sees the part of an address after the #, which names a move.
for (const then of document.querySelectorAll("input[name=then]")) if (then.value && !then.value.includes("#")) then.value += location.hash;
for (const link of document.querySelectorAll("a[data-comes-back]")) link.hash = location.hash;
pointAtRefusedField();
localise(document);
readServerClock();
countDown();
setInterval(countDown, 250);
setInterval(() => document.querySelector("main").dataset.refresh <= 15 || refreshState(), SECONDS_BETWEEN_STATES * 1000);
scheduleRefresh();

// Shows times in the reader's zone, and keeps a page current while its <main> has data-refresh.
"use strict";

const TIME_STYLE = { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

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

function scheduleRefresh() {
  const seconds = Number(document.querySelector("main").dataset.refresh);
  if (seconds) setTimeout(refresh, seconds * 1000);
}

async function refresh() {
  const reading = document.hidden || !getSelection().isCollapsed;
  const html = reading ? "" : await fetch(location.href).then((r) => (r.ok ? r.text() : "")).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html");
  // The footer is missing if the answer broke off, or came from a Wi-Fi network's sign-in page.
  if (fresh.querySelector("#state ~ main ~ footer")) {
    const focused = document.activeElement;
    localise(fresh);
    const wasLive = document.querySelector("main").dataset.refresh;
    if (wasLive !== fresh.querySelector("main").dataset.refresh) document.querySelector(".told")?.remove(); // old news
    for (const part of ["#state", "main"]) update(document.querySelector(part), fresh.querySelector(part));
    if (document.activeElement !== focused) focused.focus({ preventScroll: true }); // its row moved
  }
  scheduleRefresh();
}

// A page that the browser kept in memory may belong to someone who has since signed out.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// A code typed for registering also goes along if they sign in instead.
addEventListener("input", ({ target }) => {
  if (!target.matches("form[action$='/register'] [name=invite]")) return;
  for (const hidden of document.querySelectorAll("[type=hidden][name=invite]")) hidden.value = target.value;
});
localise(document);
scheduleRefresh();

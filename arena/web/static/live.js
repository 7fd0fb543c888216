// Keeps a page current for as long as its <main> asks for it with data-refresh="SECONDS".
"use strict";

function scheduleRefresh() {
  const seconds = Number(document.querySelector("main").dataset.refresh);
  if (seconds) setTimeout(refresh, seconds * 1000);
}

async function refresh() {
  const reading = document.hidden || !getSelection().isCollapsed;
  const response = reading ? null : await fetch(location.href).catch(() => null);
  if (response?.ok) {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
    const main = document.querySelector("main");
    if (!fresh.isEqualNode(main)) main.replaceWith(fresh);
  }
  scheduleRefresh();
}

scheduleRefresh();

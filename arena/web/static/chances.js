// The chart of each seat's chance of winning, with the moves that cost most.
"use strict";

const chances = {
  box: document.getElementById("chances"),
  remarks: [],

  // A file holds its remarks, and so does a review's round, with no chances. Otherwise the site works them out on request, one round at a time.
  async load() {
    const embedded = document.getElementById("remarks");
    if (embedded) this.remarks = JSON.parse(embedded.textContent);
    for (let tries = 0; this.box.dataset.from && tries < 20; tries++) {
      const response = await fetch(this.box.dataset.from).catch(() => null);
      if (response?.ok) this.remarks = (await response.json()).remarks;
      if (![429, 503].includes(response?.status)) break;
      await new Promise((resume) => setTimeout(resume, 1000 + 2000 * Math.random()));
    }
    this.box.hidden = !this.remarks.length;
  },

  seenBy(eyes) {
    return this.remarks.filter((remark) => eyes === null || (remark.seat ?? eyes) === eyes);
  },

  // The next in that direction, going round at the ends.
  mistakeFrom(move, direction, eyes) {
    const moves = this.seenBy(eyes).filter((remark) => remark.better).map((remark) => remark.move);
    if (direction < 0) moves.reverse();
    return moves.find((other) => (other - move) * direction > 0) ?? moves[0] ?? move;
  },

  draw(names, move, lastMove, eyes) {
    const shape = (name, attributes) => {
      const node = document.createElementNS("http://www.w3.org/2000/svg", name);
      for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
      return node;
    };
    const x = (at) => (600 * (at - 1)) / Math.max(1, lastMove - 1);
    const point = (remark) => `${x(remark.move)},${100 - 100 * remark.chance}`;
    const shown = this.seenBy(eyes).filter((remark) => "chance" in remark);
    const seats = [...new Set(shown.map((remark) => remark.seat))].sort();
    this.box.querySelector("svg").replaceChildren(
      shape("path", { class: "grid", d: [0, 25, 50, 75, 100].map((y) => `M0 ${y}H600`).join("") }),
      shape("path", { class: "axis", d: `M${x(move)} 0V100` }),
      ...seats.map((seat) => shape("polyline", {
        class: `hue${seat}`, points: shown.filter((remark) => remark.seat === seat).map(point).join(" "),
      })),
      ...shown.filter((remark) => remark.better).map((remark) => shape("path", { class: "mistake", d: `M${point(remark)}h0` })));
    document.getElementById("chart").hidden = !this.remarks.some((remark) => "chance" in remark);
    document.getElementById("legend").replaceChildren(...seats.map((seat) =>
      Object.assign(document.createElement("span"), { className: `hue${seat}`, textContent: names[seat] })));
    const hasMistakes = this.seenBy(eyes).some((remark) => remark.better);
    document.getElementById("verdict").textContent = hasMistakes ? "" : "No clear mistake.";
    document.getElementById("key-m").hidden = !hasMistakes;
    for (const button of this.box.querySelectorAll("button")) button.disabled = !hasMistakes;
  },
};

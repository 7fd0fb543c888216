// Draws cards. Each colour also has a shape, so a card can be read without colour vision.
"use strict";

const COLOR_NAMES = { R: "red", Y: "yellow", G: "green", B: "blue" };
const SHAPES = {
  red: "M0-10L10 0L0 10L-10 0Z",
  yellow: "M0-8.5A8.5 8.5 0 1 0 .01-8.5Z",
  green: "M0-9L10 8H-10Z",
  blue: "M-8-8H8V8H-8Z",
};
const ICONS = {
  S: "M0-12A12 12 0 1 0 .01-12ZM-8.5 8.5L8.5-8.5",
  R: "M-11-6H11M5-12L11-6L5 0M11 7H-11M-5 1L-11 7L-5 13",
};
const SYMBOL_NAMES = { S: "Skip", R: "Reverse", "+2": "Draw Two", "": "Wild", "+4": "Wild Draw Four" };

function svgElement(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

function shapeAt(color, x, y, scale, className = "mark") {
  return svgElement("path", { d: SHAPES[color], class: className, transform: `translate(${x} ${y}) scale(${scale})` });
}

function symbolAt(symbol, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  if (ICONS[symbol]) return svgElement("path", { d: ICONS[symbol], class: "icon", transform });
  return svgElement("text", { y: 11, transform, class: "69".includes(symbol) ? "underlined" : "" }, symbol);
}

function cardName(card) {
  const symbol = card.slice(1);
  return [COLOR_NAMES[card[0]], SYMBOL_NAMES[symbol] ?? symbol].filter(Boolean).join(" ");
}

function cardFrame(kind, label, ...parts) {
  const face = svgElement("rect", { x: 1.5, y: 1.5, width: 57, height: 87, rx: 7, class: "face" });
  const attributes = { viewBox: "0 0 60 90", class: `playing-card ${kind}`, role: "img", "aria-label": label };
  return svgElement("svg", attributes, face, ...parts);
}

function drawCard(card) {
  const color = COLOR_NAMES[card[0]];
  const symbol = card.slice(1);
  if (color) {
    const corner = [symbolAt(symbol, 14, 14, 0.48), shapeAt(color, 13, 30, 0.55)];
    const middle = symbolAt(symbol, 36, 54, symbol === "+2" ? 0.85 : 1.1);
    return cardFrame(color, cardName(card), ...corner, middle);
  }
  const suits = Object.keys(SHAPES).map((name, index) =>
    shapeAt(name, 19 + (index % 2) * 22, 44 + (index >> 1) * 24, 0.95, `suit ${name}`));
  return cardFrame("wild", cardName(card), symbolAt(symbol || "W", 15, 15, 0.5), ...suits);
}

function drawCardBack() {
  const pattern = svgElement("path", { d: "M30 18L48 45L30 72L12 45ZM30 32L39 45L30 58L21 45Z", class: "icon" });
  return cardFrame("back", "hidden card", pattern);
}

function drawSuit(color) {
  return svgElement("svg", { viewBox: "-11 -11 22 22", "aria-hidden": true }, shapeAt(color, 0, 0, 1));
}

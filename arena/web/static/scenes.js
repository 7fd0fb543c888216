// What moves on the stage: the cards of a round, and a running score. Each returns how to stop it.
"use strict";

const STILL = matchMedia("(prefers-reduced-motion: reduce)").matches;
const PLAYED = / plays ([RYGBW][^ :]{0,2})(?::(\w+))?$/;
const LONGEST_MOVE = 800, LONGEST_ROUND = 30_000, SCORE_STEP = 90; // milliseconds

function stepThrough(steps, milliseconds, show) {
  let step = 0;
  show(step);
  const timer = setInterval(() => (++step < steps ? show(step) : clearInterval(timer)), milliseconds);
  return () => clearInterval(timer);
}

function cardSlot(card) {
  const slot = document.createElement("span");
  slot.dataset.card = card;
  slot.append(drawCard(card));
  return slot;
}

function takeSlot(slots, card) {
  const place = slots.findIndex((slot) => slot.dataset.card === card);
  return place < 0 ? null : slots.splice(place, 1)[0];
}

// A card keeps its element from hand to pile, so it can be seen to travel.
function layOut(frame, hands, discard) {
  const held = hands.map((hand) => [...hand.children]);
  const staying = frame.hands.map((cards, seat) => cards.map((card) => takeSlot(held[seat], card)));
  const moving = held.flat();
  frame.hands.forEach((cards, seat) => {
    hands[seat].replaceChildren(...cards.map((card, place) => staying[seat][place] ?? takeSlot(moving, card) ?? cardSlot(card)));
  });
  const played = takeSlot(moving, frame.top);
  if (played || discard.lastChild?.dataset.card !== frame.top) discard.append(played ?? cardSlot(frame.top));
  while (discard.children.length > 2) discard.firstChild.remove();
  discard.className = `discard ${frame.color}`;
}

function playRound(scene, story) {
  const [deck, discard, caption] = [".deck", ".discard", ".caption"].map((part) => scene.querySelector(part));
  const hands = [...scene.querySelectorAll(".held")];
  const pace = Math.min(LONGEST_MOVE, LONGEST_ROUND / story.frames.length);
  const cards = () => [...scene.querySelectorAll("[data-card] > svg")];
  deck.replaceChildren(drawCardBack());
  return stepThrough(story.frames.length, pace, (move) => {
    const frame = story.frames[move];
    const before = new Map(cards().map((card) => [card, card.getBoundingClientRect()]));
    layOut(frame, hands, discard);
    hands.forEach((hand, seat) => hand.parentNode.classList.toggle("to-move", seat === frame.seat));
    const isOver = move === story.frames.length - 1;
    const told = isOver ? `${story.winner} takes this round` : move && frame.events[0]?.public;
    if (told) caption.textContent = told.replace(PLAYED, (_, card, color) => ` plays ${cardName(card)}${color ? `, and names ${color}` : ""}`);
    if (STILL) return;
    for (const card of cards()) {
      const from = before.get(card) ?? deck.getBoundingClientRect();
      const to = card.getBoundingClientRect();
      const start = `translate(${from.left - to.left}px, ${from.top - to.top}px)`;
      card.animate({ transform: [start, "none"] }, { duration: 0.7 * pace, easing: "ease-in-out" });
    }
  });
}

function runScore(scene, scores) {
  const steps = scores[0].length;
  const means = scores[0].map((_, step) => scores.reduce((sum, own) => sum + own[step], 0) / scores.length);
  const leads = scores.map((series) => series.map((wins, step) => wins - means[step]));
  const widest = Math.max(1, ...leads.flat().map(Math.abs));
  const [numbers, lines] = [".scores b", ".race polyline"].map((part) => scene.querySelectorAll(part));
  const show = (step) => {
    scores.forEach((own, place) => {
      numbers[place].textContent = own[step].toLocaleString("en");
      const points = leads[place].slice(0, step + 1).map((lead, at) => `${(600 * at) / (steps - 1)},${(-95 * lead) / widest}`);
      lines[place].setAttribute("points", points.join(" "));
    });
    scene.querySelector(".verdict").classList.toggle("shown", step === steps - 1);
  };
  return STILL || !means.at(-1) ? show(steps - 1) : stepThrough(steps, SCORE_STEP, show);
}

function animate(scene) {
  const data = scene.querySelector("script");
  return data && { round: playRound, score: runScore }[scene.dataset.kind](scene, JSON.parse(data.textContent));
}

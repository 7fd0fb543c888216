// Plays back one round. The frames come from the engine; nothing here knows the rules.
"use strict";

const story = JSON.parse(byId("story").textContent);
const lastMove = story.frames.length;
const PRIVATE_DECISIONS = ["drawn_card", "jump_in"];
const view = { move: 1, eyes: null, timer: null };

const canSee = (seat) => view.eyes === null || view.eyes === seat;

// From one seat's view, a question that leaves no public trace must not show whom it was put to.
function visibleActor(frame) {
  return frame.decision === "jump_in" && !canSee(frame.seat) ? null : frame.seat;
}

function drawHand(frame, seat) {
  const deciding = seat === frame.seat && canSee(seat);
  const playable = deciding ? frame.legal.map(cardOf) : [];
  const chosen = deciding ? frame.hands[seat].indexOf(cardOf(frame.chosen)) : -1;
  const slots = frame.hands[seat].map((card, index) => {
    const state = index === chosen ? "chosen" : deciding && !playable.includes(card) ? "dim" : "";
    return element("span", state, canSee(seat) ? drawCard(card) : drawCardBack());
  });
  return handOf(slots);
}

function drawSeats(frame) {
  const hands = frame.names.map((_, seat) => drawHand(frame, seat));
  laySeats({ names: frame.names, hands, scores: story.scored ? frame.scores : null, active: visibleActor(frame), bottom: view.eyes ?? 0 });
}

function drawCentre(frame) {
  layCentre(frame, frame.top !== story.frames[view.move - 2]?.top);
}

function drawChoice(move, chosen) {
  const words = moveInWords(move, story.names);
  return element("li", chosen ? "chosen" : "", chosen ? `✓ ${words}` : words);
}

// On a phone the decision is out of sight below the table, so this line stays with the controls.
function captionOf(move) {
  const frame = story.frames[move - 1];
  // The move comes first, and what follows from it can be a line for every seat.
  const events = frame.events.filter((_, place) => place < 3 || (move === lastMove && place === frame.events.length - 1));
  const told = events.map((line) => (canSee(line.seat) ? line.private : line.public));
  if (frame.seat !== null && canSee(frame.seat) && frame.chosen) {
    told.push(`${frame.names[frame.seat]} chooses ${drawChoice(frame.chosen, false).textContent}`);
  }
  const { better } = chances.seenBy(view.eyes).find((remark) => remark.move === move && remark.better) ?? {};
  if (better && better !== frame.chosen && canSee(frame.seat)) told.push(`${drawChoice(better, false).textContent} was better`);
  if (move === lastMove) told.push(...story.ending.map((line) => line.replace(/\.$/, "")));
  return `${move}/${lastMove}: ${told.join(". ")}`;
}

// The table and the caption get the most room that this round needs, so that the buttons stay put.
function reserveRoom() {
  const longest = (lists) => lists.reduce((one, other) => (other.length > one.length ? other : one));
  const fullest = {
    ...story.frames.at(-1),
    hands: story.names.map((_, seat) => longest(story.frames.map((frame) => frame.hands[seat]))),
    pending_draw: Math.max(...story.frames.map((frame) => frame.pending_draw)),
    direction: -1,
  };
  drawSeats(fullest);
  drawCentre(fullest);
  byId("caption").textContent = `${longest(story.frames.map((_, index) => captionOf(index + 1)))} and a word more`;
  for (const box of [byId("felt"), byId("caption")]) {
    box.style.minHeight = "";
    box.style.minHeight = `${Math.ceil(box.getBoundingClientRect().height)}px`;
  }
  show(view.move);
}

function drawRemark(frame) {
  const parts = [];
  for (const remark of chances.remarks.filter(({ move }) => move === view.move)) {
    if (remark.chance === 1) parts.push(element("p", "quiet", "This wins the round."));
    else if (remark.chance) parts.push(element("p", "quiet", `After this it wins about ${Math.round(100 * remark.chance)} of 100 such rounds.`));
    if (!remark.better) continue;
    const gain = remark.chance ? `about ${Math.round(100 * remark.chance + remark.cost)} of 100` : `about ${Math.round(remark.cost)} more of 100`;
    const better = remark.better === frame.chosen ? "Calling UNO" : drawChoice(remark.better, false).textContent;
    parts.push(element("p", "notice", `Better: ${better}. By what this seat could know, that wins ${gain} such rounds.`));
    if (remark.habit) parts.push(element("p", "quiet", remark.habit));
  }
  return parts;
}

function drawDecision(frame) {
  const parts = [element("small", "quiet", `Move ${view.move} of ${lastMove}`)];
  if (frame.seat === null) {
    parts.push(element("h2", "", frame.events.at(-1).public));
  } else if (canSee(frame.seat)) {
    parts.push(element("h2", "", `${frame.names[frame.seat]}: ${frame.question}`));
    const choices = frame.legal.map((move) => drawChoice(move, move === frame.chosen));
    for (const { better } of chances.remarks.filter(({ move }) => move === view.move)) {
      choices[frame.legal.indexOf(better)]?.classList.add("better");
    }
    parts.push(element("ul", "choices", ...choices));
    parts.push(...drawRemark(frame));
    if (frame.note) parts.push(Object.assign(element("p", "note", frame.note), { tabIndex: 0 }));
  } else {
    const secret = PRIVATE_DECISIONS.includes(frame.decision);
    parts.push(element("h2", "", secret ? "Play goes on" : `${frame.names[frame.seat]} is deciding`));
  }
  if (frame.fault) parts.push(element("p", "notice", frame.fault));
  if (view.move === lastMove) parts.push(...story.ending.map((line) => element("p", "ending", line)));
  byId("caption").textContent = captionOf(view.move);
  byId("decision").replaceChildren(...parts);
}

function drawLog() {
  const lines = story.frames.slice(0, view.move).flatMap((frame, index) =>
    frame.events.map((line) =>
      element("li", index + 1 === view.move ? "new" : "", canSee(line.seat) ? line.private : line.public)));
  byId("log").replaceChildren(...lines.slice(-200));
  byId("log").scrollTop = byId("log").scrollHeight;
}

function show(move) {
  view.move = Math.min(Math.max(move || 1, 1), lastMove);
  const frame = story.frames[view.move - 1];
  drawSeats(frame);
  drawCentre(frame);
  drawDecision(frame);
  drawLog();
  chances.draw(story.names, view.move, lastMove, view.eyes);
  byId("position").value = frame.position;
  byId("copy").textContent = "Copy";
  byId("scrub").value = view.move;
  byId("eyes").value = view.eyes ?? "";
  const place = `#move=${view.move}${view.eyes === null ? "" : `&seat=${view.eyes}`}`;
  byId("link").href = place;
  // Browsers limit how often the address may change, so it waits for a pause.
  if (!view.timer && (location.hash || view.move > 1)) history.replaceState(null, "", place);
}

function pause() {
  clearTimeout(view.timer);
  view.timer = null;
  byId("play").textContent = "Play";
}

function jump(move) {
  pause();
  show(move);
}

function playOn() {
  byId("play").textContent = "Pause";
  view.timer = setTimeout(() => {
    if (view.move + 1 >= lastMove) return jump(lastMove);
    show(view.move + 1);
    playOn();
  }, 900 / byId("speed").value);
}

function togglePlay() {
  if (view.timer) return jump(view.move);
  if (view.move === lastMove) show(1);
  playOn();
}

function look(seat) {
  view.eyes = Number.isInteger(seat) && story.names[seat] !== undefined ? seat : null;
  view.move = Math.min(Math.max(view.move || 1, 1), lastMove);
  reserveRoom();
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  view.move = parseInt(wanted.get("move"), 10);
  look(parseInt(wanted.get("seat"), 10));
}

const KEYS = {
  " ": togglePlay,
  ArrowLeft: () => jump(view.move - 1),
  ArrowRight: () => jump(view.move + 1),
  Home: () => jump(1),
  End: () => jump(lastMove),
  m: () => chances.remarks.length && jump(chances.mistakeFrom(view.move, 1, view.eyes)),
  v: () => look((view.eyes ?? -1) + 1),
};

story.names.forEach((name, seat) => byId("eyes").add(new Option(`As ${name}`, seat)));
byId("scrub").max = lastMove;
byId("scrub").addEventListener("input", (event) => jump(Number(event.target.value)));
byId("eyes").addEventListener("change", (event) => look(parseInt(event.target.value, 10)));
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("play").addEventListener("click", togglePlay);
byId("earlier").addEventListener("click", () => jump(chances.mistakeFrom(view.move, -1, view.eyes)));
byId("later").addEventListener("click", KEYS.m);
chances.box.querySelector("svg").addEventListener("click", (event) => {
  const chart = event.currentTarget.getBoundingClientRect();
  jump(1 + Math.round(((lastMove - 1) * (event.clientX - chart.left)) / chart.width));
});
byId("copy").addEventListener("click", () => {
  byId("position").select();
  // The newer clipboard interface is missing on a site without TLS.
  if (document.execCommand("copy")) byId("copy").textContent = "Copied";
});
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const forTheControl = event.key === " " && event.target.matches("select, summary, #play, #copy, #chances button");
  if (!action || forTheControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
// Firefox would also press the focused button when Space comes up.
addEventListener("keyup", (event) => event.key === " " && event.target.matches("#back, #forward") && event.preventDefault());
followAddress();
addEventListener("resize", reserveRoom);
chances.load().then(reserveRoom);

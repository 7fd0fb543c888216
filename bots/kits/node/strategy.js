// A starter bot. proto/arena/v1/player.proto describes every field of a turn.
// Cards look like "CARD_RED_7" and moves like "MOVE_RED_7", "MOVE_WILD_BLUE" or "MOVE_DRAW".

const colorOf = (name) => name.match(/RED|YELLOW|GREEN|BLUE/)?.[0];

// Higher is better.
function score(move, turn) {
  const color = colorOf(move);
  if (!color) return -1000; // not a play; of these, the first is the ordinary answer
  const sameColor = turn.hand.filter((card) => colorOf(card) === color).length;
  // A wild can always be played, so keep it for when nothing else can.
  return move.includes("WILD") ? sameColor - 100 : sameColor;
}

// Returns an index into turn.legal.
function choose(turn) {
  const scores = turn.legal.map((move) => score(move, turn));
  return scores.indexOf(Math.max(...scores));
}

module.exports = { choose };

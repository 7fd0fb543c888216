// Run with `npm test`.
const assert = require("node:assert");
const test = require("node:test");
const { choose } = require("./strategy");

test("a wild names the longest colour", () => {
  const turn = {
    hand: ["CARD_GREEN_2", "CARD_GREEN_5", "CARD_BLUE_1", "CARD_WILD"],
    legal: ["MOVE_WILD_RED", "MOVE_WILD_YELLOW", "MOVE_WILD_GREEN", "MOVE_WILD_BLUE", "MOVE_DRAW"],
  };
  assert.equal(turn.legal[choose(turn)], "MOVE_WILD_GREEN");
});

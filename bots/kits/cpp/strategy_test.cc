// Run with `make test`.
#include "strategy.h"

#include <cassert>

int main() {
  using namespace arena::v1;
  Turn turn;
  for (Card card : {CARD_GREEN_2, CARD_GREEN_5, CARD_BLUE_1, CARD_WILD}) turn.add_hand(card);
  for (Move move : {MOVE_WILD_RED, MOVE_WILD_YELLOW, MOVE_WILD_GREEN, MOVE_WILD_BLUE, MOVE_DRAW}) {
    turn.add_legal(move);
  }
  assert(turn.legal(choose(turn)) == MOVE_WILD_GREEN);  // a wild names the longest colour
}

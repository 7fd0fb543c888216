// A starter bot. proto/arena/v1/player.proto describes every field of a turn.
#pragma once

#include "arena/v1/player.pb.h"

// 0 to 3, for a coloured card or for any move that plays a card.
inline int color_of(int code) {
  return code < arena::v1::CARD_WILD ? (code - 1) / 13 : (code - arena::v1::MOVE_WILD_RED) % 4;
}

// Higher is better.
inline int score(int move, const arena::v1::Turn& turn) {
  if (move >= arena::v1::MOVE_DRAW) return -1000;  // not a play; the first is the ordinary answer
  int same_color = 0;
  for (int card : turn.hand()) {
    same_color += card < arena::v1::CARD_WILD && color_of(card) == color_of(move);
  }
  // A wild can always be played, so keep it for when nothing else can.
  return move >= arena::v1::MOVE_WILD_RED ? same_color - 100 : same_color;
}

// Returns an index into turn.legal().
inline int choose(const arena::v1::Turn& turn) {
  int best = 0;
  for (int index = 1; index < turn.legal_size(); ++index) {
    if (score(turn.legal(index), turn) > score(turn.legal(best), turn)) best = index;
  }
  return best;
}

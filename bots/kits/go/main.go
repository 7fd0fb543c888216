// This bot holds its wilds, plays to its longest colour, and attacks a seat that is about to go out.
package main

import (
	"log"

	"bot/uno"
)

// MyBot plays one game, so its fields can remember things.
type MyBot struct{}

func main() {
	log.Fatal(uno.Serve(func() uno.Bot { return &MyBot{} }))
}

func (bot *MyBot) Decide(turn *uno.Turn) uno.Move {
	best := turn.Legal[0] // the ordinary answer: accept a penalty, catch a missed UNO
	for _, move := range turn.Legal {
		if worth(move, turn) > worth(best, turn) {
			best = move
		}
	}
	return best
}

// Higher is better.
func worth(move uno.Move, turn *uno.Turn) float64 {
	if seat, swaps := move.SwapWith(); swaps {
		return -float64(turn.HandSizes[seat])
	}
	if turn.Decision == uno.OnSwap {
		return 0.5 - float64(len(turn.Hand))
	}
	card := move.Card()
	if card == uno.NoCard {
		return -1000
	}
	value := float64(turn.CountOf(move.Color())) + float64(card.Points())/100
	if card.IsWild() {
		value -= 100 + float64(card.Symbol())
	}
	if turn.HandSizes[turn.NextSeat()] <= 2 {
		value += 1000 * attack(card, turn)
	}
	return value
}

func attack(card uno.Card, turn *uno.Turn) float64 {
	risksChallenge := turn.Rules.MayChallenge && turn.PendingDraw == 0 && turn.CountOf(turn.Color) > 0
	switch symbol := card.Symbol(); {
	case symbol == uno.Skip || symbol == uno.Reverse:
		return 1
	case symbol == uno.DrawTwo:
		return 2
	case symbol == uno.WildDrawFour && !risksChallenge:
		return 3
	}
	return 0
}

// Package uno has the game's cards, moves and turns, and serves a bot to the arena.
package uno

import (
	"strconv"
	"strings"
)

type Color int

const (
	NoColor Color = iota
	Red
	Yellow
	Green
	Blue
)

func (color Color) String() string { return [...]string{"", "red", "yellow", "green", "blue"}[color] }

// Symbol is what a card shows. A number's symbol equals the number.
type Symbol int

const (
	Skip Symbol = iota + 10
	Reverse
	DrawTwo
	Wild
	WildDrawFour
)

// Card prints as R7, GS (Skip), BR (Reverse), Y+2, W or W+4.
type Card int

const (
	NoCard    Card = 0
	firstWild Card = 53
)

func (card Card) IsWild() bool { return card >= firstWild }

func (card Card) Color() Color {
	if card == NoCard || card.IsWild() {
		return NoColor
	}
	return Color((card-1)/13 + 1)
}

func (card Card) Symbol() Symbol {
	if card.IsWild() {
		return Wild + Symbol(card-firstWild)
	}
	return Symbol((card - 1) % 13)
}

func (card Card) Points() int {
	switch {
	case card.IsWild():
		return 50
	case card.Symbol() >= Skip:
		return 20
	}
	return int(card.Symbol())
}

func (card Card) String() string {
	if card == NoCard {
		return "none"
	}
	color := [...]string{"", "R", "Y", "G", "B"}[card.Color()]
	return color + strings.Fields("0 1 2 3 4 5 6 7 8 9 S R +2 W W+4")[card.Symbol()]
}

// Move prints as R7, W:blue, draw or swap:2.
type Move int

const firstWildMove Move = 55

const (
	Draw Move = iota + 63
	Pass
	Accept
	Challenge
	Catch
	LetPass
	Decline
	firstSwap
)

// Card is the one that it plays, or NoCard.
func (move Move) Card() Card {
	switch {
	case move >= Draw:
		return NoCard
	case move >= firstWildMove:
		return firstWild + Card(move-firstWildMove)/4
	}
	return Card(move)
}

// Color is the one in force after it, or NoColor if it plays no card.
func (move Move) Color() Color {
	if move.Card().IsWild() {
		return Color((move-firstWildMove)%4 + 1)
	}
	return move.Card().Color()
}

func (move Move) SwapWith() (seat int, swaps bool) { return int(move - firstSwap), move >= firstSwap }

func (move Move) String() string {
	switch {
	case move >= firstSwap:
		return "swap:" + strconv.Itoa(int(move-firstSwap))
	case move >= Draw:
		return strings.Fields("draw pass accept challenge catch let_pass decline")[move-Draw]
	case move.Card().IsWild():
		return move.Card().String() + ":" + move.Color().String()
	}
	return move.Card().String()
}

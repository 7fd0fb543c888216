package uno

import (
	"encoding/binary"
	"fmt"
	"runtime/debug"
)

// Bot is the player of one game.
type Bot interface {
	// Decide returns one of turn.Legal. It is not called for a forced move.
	Decide(turn *Turn) Move
}

type games struct {
	newBot func() Bot
	bots   map[int]Bot
}

// Answers a DecideRequest, which has the turns of many games.
func (games games) answer(call *message) (reply []byte) {
	for _, end := range call.messages(5) {
		if len(numbers[int](end, 6)) > 0 {
			delete(games.bots, end.number(1))
		}
	}
	var choices []byte
	defer func() {
		if problem := recover(); problem != nil {
			debug.PrintStack()
			position := binary.AppendUvarint([]byte{1 << 3}, uint64(len(choices)))
			reply = appendPart(nil, 4, appendPart(position, 2, []byte(fmt.Sprint(problem))))
		}
	}()
	shared := sharedBy(call)
	for _, turn := range call.messages(6) {
		game := turn.number(1)
		if games.bots[game] == nil {
			games.bots[game] = games.newBot()
		}
		move := games.bots[game].Decide(readTurn(shared, turn))
		choices = append(choices, placeOf(move, numbers[Move](turn, 6))) // the bot may sort its own
	}
	return appendPart(nil, 1, choices)
}

func placeOf(move Move, legal []Move) byte {
	for place, other := range legal {
		if other == move {
			return byte(place)
		}
	}
	panic(fmt.Sprintf("Decide returned %v, which is not one of %v", move, legal))
}

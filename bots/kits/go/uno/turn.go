package uno

import "math"

type Decision int

const (
	OnTurn Decision = iota + 1
	OnDrawnCard
	OnPenalty
	OnCatch
	OnSwap
	OnJumpIn
)

type EventKind int

const (
	TurnedUp EventKind = iota + 1
	Played
	JumpedIn
	Drew
	TookPenalty
	Passed
	Skipped
	CalledUno
	Caught
	ChallengeWon
	ChallengeLost
	Swapped
	Rotated
	ReceivedHand
	Reshuffled
	RoundWon
	RoundStopped
)

// Event is one thing that happened. game.proto says which fields each kind has.
type Event struct {
	Kind                EventKind
	Seat, Number, Other int
	Card                Card
	Color               Color
	Cards               []Card
}

type Rules struct {
	Target, UnoPenalty, HandSize, MaxTurns int
	OneRound, LowestWins                   bool
	MayChallenge, MayBluff                 bool // with a Wild Draw Four
	Stacks, StacksAny                      bool
	SevenO, JumpIn, DrawToMatch            bool
}

// Turn is one decision, with all that the seat may know.
type Turn struct {
	Legal                     []Move // plays come first; of the others, the first is the ordinary answer
	Decision                  Decision
	Hand                      []Card
	Top                       Card
	Color                     Color // in force, which a wild on top has named
	Seat, Seats               int
	Clockwise                 bool
	HandSizes, Scores         []int // by seat
	DrawPileSize, PendingDraw int
	Rules                     Rules
	Round                     int     // when it changes, forget the cards that you have seen
	Events                    []Event // in this round, since you were last asked
	Seed                      int64   // for your random choices, so that your games can be repeated
	Increment                 float64 // the CPU seconds that each decision earns
}

func (turn *Turn) NextSeat() int {
	if turn.Clockwise {
		return (turn.Seat + 1) % turn.Seats
	}
	return (turn.Seat + turn.Seats - 1) % turn.Seats
}

// CountOf says how many cards of that colour you hold.
func (turn *Turn) CountOf(color Color) (count int) {
	for _, card := range turn.Hand {
		if card.Color() == color {
			count++
		}
	}
	return count
}

// What all the turns of one call have in common.
func sharedBy(call *message) Turn {
	turn := Turn{Seats: call.number(2), Seat: call.number(3), Increment: math.Inf(1)}
	for _, clock := range call.messages(4) {
		turn.Increment = math.Float64frombits(clock.bits[2])
	}
	for _, rules := range call.messages(1) {
		turn.Rules = Rules{
			Target: rules.number(2), UnoPenalty: rules.number(3), HandSize: rules.number(4),
			OneRound: rules.number(1) == 1, LowestWins: rules.number(1) == 3,
			MayChallenge: rules.number(5) == 1, MayBluff: rules.number(5) != 2,
			Stacks: rules.number(6) > 1, StacksAny: rules.number(6) == 3,
			SevenO: rules.number(7) != 0, JumpIn: rules.number(8) != 0,
			DrawToMatch: rules.number(9) != 0, MaxTurns: rules.number(10),
		}
	}
	return turn
}

func readTurn(turn Turn, own *message) *Turn {
	turn.Seed, turn.Round, turn.Decision = int64(own.bits[2]), own.number(3), Decision(own.number(5))
	turn.Legal, turn.Hand = numbers[Move](own, 6), numbers[Card](own, 7)
	turn.HandSizes, turn.Scores = numbers[int](own, 8), numbers[int](own, 14)
	turn.Top, turn.Color = Card(own.number(9)), Color(own.number(10))
	turn.Clockwise, turn.DrawPileSize, turn.PendingDraw = own.number(11) != 0, own.number(12), own.number(13)
	for _, event := range own.messages(15) {
		turn.Events = append(turn.Events, Event{
			Kind: EventKind(event.number(1)), Seat: event.number(2), Card: Card(event.number(3)),
			Color: Color(event.number(4)), Number: event.number(5), Other: event.number(6),
			Cards: numbers[Card](event, 7),
		})
	}
	return &turn
}

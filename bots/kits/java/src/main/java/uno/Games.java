package uno;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Answers a DecideRequest, which has the turns of many games, with one bot for each game. */
final class Games {
  private final Supplier<Bot> newBot;
  private final Map<Integer, Bot> bots = new HashMap<>();

  Games(Supplier<Bot> newBot) { this.newBot = newBot; }

  byte[] answer(Message call) {
    for (Message end : call.messages(5)) {
      if (!end.numbers(6, rank -> rank).isEmpty()) {
        bots.remove(end.number(1));
      }
    }
    List<Message> turns = call.messages(6);
    Rules rules = turns.isEmpty() ? null : Rules.of(call.messages(1).get(0));
    ByteArrayOutputStream choices = new ByteArrayOutputStream(), reply = new ByteArrayOutputStream();
    try {
      for (Message turn : turns) {
        Bot bot = bots.computeIfAbsent(turn.number(1), game -> newBot.get());
        choices.write(choice(bot, new Turn(call, rules, turn)));
      }
      Message.writePart(reply, 1, choices.toByteArray());
    } catch (RuntimeException | AssertionError | StackOverflowError error) {
      error.printStackTrace();
      ByteArrayOutputStream failure = new ByteArrayOutputStream();
      failure.write(1 << 3);
      Message.writeNumber(failure, choices.size());
      Message.writePart(failure, 2, error.toString().getBytes(StandardCharsets.UTF_8));
      Message.writePart(reply, 4, failure.toByteArray());
    }
    return reply.toByteArray();
  }

  private static int choice(Bot bot, Turn turn) {
    List<Move> legal = List.copyOf(turn.legal()); // the bot may sort its own
    Move move = bot.decide(turn);
    for (int place = 0; move != null && place < legal.size(); place++) {
      if (legal.get(place).code() == move.code()) {
        return place;
      }
    }
    throw new IllegalStateException("decide returned " + move + ", which is not one of " + legal);
  }
}

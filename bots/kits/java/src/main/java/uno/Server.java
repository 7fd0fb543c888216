package uno;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Supplier;

/** As much of gRPC as the arena uses: one call at a time, to one method, over plain HTTP/2. */
public final class Server {
  private static final int DATA = 0, HEADERS = 1, SETTINGS = 4, PING = 6, WINDOW_UPDATE = 8;
  private static final int END_STREAM = 1, ACK = 1, END_HEADERS = 4;
  private static final int PREFACE_BYTES = 24, FRAME_BYTES = 16_384, WINDOW = 1 << 30;
  private static final byte[] OK = bytes("\210\17\20\20application/grpc");
  private static final byte[] DONE = bytes("\0\13grpc-status\0010");

  private final SocketChannel arena;
  private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();

  private Server(SocketChannel arena) { this.arena = arena; }

  /** Answers the arena until it ends the process. */
  public static void serve(Supplier<Bot> newBot) throws IOException {
    ServerSocketChannel listener =
        listen(System.getenv().getOrDefault("ARENA_PLAYER_ADDRESS", "127.0.0.1:50061"));
    while (true) {
      SocketChannel arena = listener.accept();
      try (arena) {
        new Server(arena).answer(new Games(newBot));
      } catch (IOException hungUp) {
        // It calls again for the next leg.
      }
    }
  }

  private static ServerSocketChannel listen(String address) throws IOException {
    String last = address.substring(address.indexOf(':') + 1);
    if (address.startsWith("unix:")) {
      return ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(last));
    }
    return ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", Integer.parseInt(last)));
  }

  private void answer(Games games) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(arena)));
    in.readFully(new byte[PREFACE_BYTES]);
    frame(SETTINGS, 0, 0, ByteBuffer.allocate(6).putShort((short) 4).putInt(WINDOW).array());
    allow(WINDOW);
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    while (true) {
      for (ByteBuffer rest = ByteBuffer.wrap(unsent.toByteArray()); rest.hasRemaining(); ) {
        arena.write(rest);
      }
      unsent.reset();
      int head = in.readInt(), kind = head & 255, flags = in.readByte(), stream = in.readInt();
      byte[] payload = new byte[head >>> 8];
      in.readFully(payload);
      if ((kind == SETTINGS || kind == PING) && (flags & ACK) == 0) {
        frame(kind, ACK, 0, kind == PING ? payload : new byte[0]);
      } else if (kind == DATA) {
        request.writeBytes(payload);
        if ((flags & END_STREAM) != 0) {
          allow(request.size());
          reply(stream, games.answer(new Message(ByteBuffer.wrap(request.toByteArray()).position(5))));
          request.reset();
        }
      }
    }
  }

  private void reply(int stream, byte[] message) throws IOException {
    byte[] body = ByteBuffer.allocate(5 + message.length).position(1).putInt(message.length).put(message).array();
    frame(HEADERS, END_HEADERS, stream, OK);
    for (int at = 0; at < body.length; at += FRAME_BYTES) {
      frame(DATA, 0, stream, Arrays.copyOfRange(body, at, Math.min(body.length, at + FRAME_BYTES)));
    }
    frame(HEADERS, END_HEADERS | END_STREAM, stream, DONE);
  }

  private void allow(int moreBytes) throws IOException {
    frame(WINDOW_UPDATE, 0, 0, ByteBuffer.allocate(4).putInt(moreBytes).array());
  }

  private void frame(int kind, int flags, int stream, byte[] payload) throws IOException {
    DataOutputStream out = new DataOutputStream(unsent);
    out.writeInt(payload.length << 8 | kind);
    out.writeByte(flags);
    out.writeInt(stream);
    out.write(payload);
  }

  private static byte[] bytes(String text) { return text.getBytes(StandardCharsets.ISO_8859_1); }
}

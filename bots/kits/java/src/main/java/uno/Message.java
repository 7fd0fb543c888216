package uno;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A protobuf message, read by the field numbers in the .proto files. */
final class Message {
  private record Part(int field, ByteBuffer bytes) {}

  private final long[] numbers = new long[32];
  private final List<Part> parts = new ArrayList<>();

  Message(ByteBuffer source) {
    ByteBuffer bytes = source.slice().order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining()) {
      int tag = (int) varint(bytes), field = tag >> 3, kind = tag & 7;
      long value = kind == 1 ? bytes.getLong() : kind == 5 ? bytes.getInt() : varint(bytes);
      if (kind == 2) {
        parts.add(new Part(field, bytes.slice(bytes.position(), (int) value)));
        bytes.position(bytes.position() + (int) value);
      } else if (field < numbers.length) {
        numbers[field] = value;
      }
    }
  }

  int number(int field) { return (int) numbers[field]; }

  long bits(int field) { return numbers[field]; }

  <T> List<T> numbers(int field, IntFunction<T> meaning) {
    List<T> found = new ArrayList<>();
    for (Part part : parts) {
      if (part.field == field) {
        for (ByteBuffer packed = part.bytes.slice(); packed.hasRemaining(); ) {
          found.add(meaning.apply((int) varint(packed)));
        }
      }
    }
    return found;
  }

  List<Message> messages(int field) {
    List<Message> found = new ArrayList<>();
    for (Part part : parts) {
      if (part.field == field) {
        found.add(new Message(part.bytes));
      }
    }
    return found;
  }

  static void writeNumber(ByteArrayOutputStream out, int number) {
    for (; number > 127; number >>= 7) {
      out.write(number & 127 | 128);
    }
    out.write(number);
  }

  static void writePart(ByteArrayOutputStream out, int field, byte[] content) {
    writeNumber(out, field << 3 | 2);
    writeNumber(out, content.length);
    out.writeBytes(content);
  }

  private static long varint(ByteBuffer bytes) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      number |= (long) (next & 127) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }
}

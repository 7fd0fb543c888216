"""Walks the fields of a protobuf message.

The SDK reads requests with this, since the protobuf package takes longer to import than a bot
takes to play a short match, and builds objects for fields that most bots never look at.
"""


class Fields:
    """After `advance`, `tag` is the field's, and `value` is its number or its length in bytes."""

    def __init__(self, data: bytes) -> None:
        self.read(data)

    def read(self, data: bytes) -> None:
        """Begins on another message, which is quicker than making another reader."""
        self.data = data
        self.at = self.tag = self.value = 0

    def advance(self) -> bool:
        if self.at >= len(self.data):
            if self.at > len(self.data):
                raise ValueError("the message is cut short")
            return False
        tag = self.data[self.at]
        if tag & 0x87 == 0 and self.at + 1 < len(self.data) and self.data[self.at + 1] < 128:
            self.tag, self.value = tag, self.data[self.at + 1]  # a small number, as most are
            self.at += 2
            return True
        self.tag = self.varint()
        wire_type = self.tag & 7
        if wire_type == 0:
            self.value = self.varint()
        elif wire_type in (1, 2, 5):
            self.value = self.varint() if wire_type == 2 else 8 if wire_type == 1 else 4
            self.at += self.value
        else:
            raise ValueError("this is no protobuf message")
        return True

    def content(self) -> bytes:
        return self.data[self.at - self.value : self.at]

    def varint(self) -> int:
        """Of at most 35 bits, which holds every number in the player's protocol."""
        number = 0
        for shift in range(0, 35, 7):
            byte = self.data[self.at]
            self.at += 1
            number |= (byte & 127) << shift
            if byte < 128:
                return number
        raise ValueError("a number in the message is too large")

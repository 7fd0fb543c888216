package uno

import "encoding/binary"

// A protobuf message, read by the field numbers in the .proto files.
type message struct {
	bits  [16]uint64
	parts []part
}

type part struct {
	field int
	bytes []byte
}

func parse(bytes []byte) *message {
	read := &message{}
	for len(bytes) > 0 {
		tag, size := binary.Uvarint(bytes)
		field, kind := int(tag>>3), tag&7
		bytes = bytes[size:]
		value, size := binary.Uvarint(bytes)
		switch kind {
		case 1:
			value, size = binary.LittleEndian.Uint64(bytes), 8
		case 2:
			read.parts = append(read.parts, part{field, bytes[size:][:value]})
			size += int(value)
		case 5:
			value, size = uint64(binary.LittleEndian.Uint32(bytes)), 4
		}
		if field < len(read.bits) {
			read.bits[field] = value
		}
		bytes = bytes[size:]
	}
	return read
}

func (read *message) number(field int) int { return int(read.bits[field]) }

func (read *message) messages(field int) (found []*message) {
	for _, part := range read.parts {
		if part.field == field {
			found = append(found, parse(part.bytes))
		}
	}
	return found
}

func numbers[Meaning ~int](read *message, field int) (found []Meaning) {
	for _, part := range read.parts {
		for rest := part.bytes; part.field == field && len(rest) > 0; {
			number, size := binary.Uvarint(rest)
			found, rest = append(found, Meaning(number)), rest[size:]
		}
	}
	return found
}

func appendPart(bytes []byte, field byte, content []byte) []byte {
	return append(binary.AppendUvarint(append(bytes, field<<3|2), uint64(len(content))), content...)
}

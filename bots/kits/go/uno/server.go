package uno

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"os"
	"strings"
)

// As much of gRPC as the arena uses: one call at a time, to one method, over plain HTTP/2.
// net/http can do that only from Go 1.24 on, which many servers lack.
const (
	data, headers, settings, ping, windowUpdate = 0, 1, 4, 6, 8
	endStream, ack, endHeaders                  = 1, 1, 4
	prefaceBytes, frameBytes, window            = 24, 16384, 1 << 30
)

var big = binary.BigEndian

// Serve answers the arena until it ends the process. It makes one bot for each game.
func Serve(newBot func() Bot) error {
	network, address := "tcp", os.Getenv("ARENA_PLAYER_ADDRESS")
	if strings.HasPrefix(address, "unix:") {
		network, address = "unix", strings.TrimPrefix(address, "unix:")
	} else if address == "" {
		address = "127.0.0.1:50061"
	}
	listener, err := net.Listen(network, address)
	for err == nil {
		var arena net.Conn
		if arena, err = listener.Accept(); err == nil {
			answerCalls(arena, games{newBot, map[int]Bot{}})
			arena.Close()
		}
	}
	return err
}

// Until the arena hangs up.
func answerCalls(arena net.Conn, games games) {
	in, out := bufio.NewReader(arena), bufio.NewWriter(arena)
	if _, err := in.Discard(prefaceBytes); err != nil {
		return
	}
	frame(out, settings, 0, 0, big.AppendUint32([]byte{0, 4}, window))
	frame(out, windowUpdate, 0, 0, big.AppendUint32(nil, window))
	var request []byte
	for head := make([]byte, 9); out.Flush() == nil; {
		if _, err := io.ReadFull(in, head); err != nil {
			return
		}
		kind, flags, stream := head[3], head[4], big.Uint32(head[5:])
		payload := make([]byte, big.Uint32(head)>>8)
		if _, err := io.ReadFull(in, payload); err != nil {
			return
		}
		switch {
		case kind == settings && flags&ack == 0:
			frame(out, settings, ack, 0, nil)
		case kind == ping && flags&ack == 0:
			frame(out, ping, ack, 0, payload)
		case kind == data:
			request = append(request, payload...)
			if flags&endStream != 0 {
				frame(out, windowUpdate, 0, 0, big.AppendUint32(nil, uint32(len(request))))
				reply(out, stream, games.answer(parse(request[5:])))
				request = nil
			}
		}
	}
}

func reply(out *bufio.Writer, stream uint32, message []byte) {
	body := append(big.AppendUint32([]byte{0}, uint32(len(message))), message...)
	frame(out, headers, endHeaders, stream, []byte("\x88\x0f\x10\x10application/grpc"))
	for ; len(body) > frameBytes; body = body[frameBytes:] {
		frame(out, data, 0, stream, body[:frameBytes])
	}
	frame(out, data, 0, stream, body)
	frame(out, headers, endHeaders|endStream, stream, []byte("\x00\x0bgrpc-status\x010"))
}

// Flush reports any error.
func frame(out *bufio.Writer, kind, flags byte, stream uint32, payload []byte) {
	head := big.AppendUint32(nil, uint32(len(payload))<<8|uint32(kind))
	out.Write(big.AppendUint32(append(head, flags), stream))
	out.Write(payload)
}

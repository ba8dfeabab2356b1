//go:build linux

package pipewire

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// The objects of a connection.
const (
	coreObject = iota
	clientObject
	nodeObject
)

// Opcodes.
const (
	coreHello        = 1
	coreSync         = 2
	corePong         = 3
	coreCreateObject = 6
	clientProperties = 2
	nodeUpdate       = 2
	nodePortUpdate   = 3
	nodeSetActive    = 4

	onDone         = 1
	onPing         = 2
	onError        = 3
	onRemoveID     = 4
	onAddMemory    = 6
	onRemoveMemory = 7

	onTransport     = 0
	onPortParam     = 7
	onPortBuffers   = 8
	onPortIO        = 9
	onSetActivation = 10
)

// Parameters: their ids, object types and properties.
const (
	paramEnumFormat = 3
	paramFormat     = 4
	paramBuffers    = 5
	paramIO         = 7
	paramReadable   = 2
	paramWritable   = 4

	formatType                                = 0x40003
	mediaType, mediaSubtype                   = 1, 2
	videoFormat, videoSize, videoRate         = 0x20001, 0x20003, 0x20004
	mediaVideo, mediaRaw                      = 2, 1
	pixelsBGRx, pixelsBGRA                    = 8, 12
	buffersType, bufferCount, bufferDataTypes = 0x40004, 1, 6
	dataInline, dataFile, dataInPool          = 1, 2, 4
	ioType, ioKind, ioSize, ioBuffers         = 0x40006, 1, 2, 1
)

const (
	maxSide    = 16384
	maxBuffers = 64
	// wantedBuffers leaves a frame alone until three newer ones have been drawn.
	wantedBuffers = 4
)

// greeting numbers the round trip that follows Hello. The portal hands over a
// connection that it has used, and all that comes before the answer is the portal's.
const greeting = 0x5acc

// announce makes a node with one input, which the session manager links to source.
func (s *Stream) announce(source uint32) error {
	const coreVersion, nodeVersion, infoChanged, flagsChanged = 3, 4, 2, 1
	properties := dictionary(
		"node.name", "saccade", "media.name", "saccade", "media.class", "Stream/Input/Video",
		"media.type", "Video", "media.category", "Capture", "media.role", "Screen",
		"node.autoconnect", "true", "node.target", strconv.FormatUint(uint64(source), 10),
		// Without these a source that has gone is replaced by a camera.
		"node.dont-reconnect", "true", "node.dont-fallback", "true")
	return errors.Join(
		s.conn.send(coreObject, coreHello, integer(coreVersion)),
		s.conn.send(coreObject, coreSync, integer(coreObject), integer(greeting)),
		s.conn.send(clientObject, clientProperties, structure(dictionary("application.name", "saccade")...)),
		s.conn.send(coreObject, coreCreateObject, text("client-node"), text("PipeWire:Interface:ClientNode"),
			integer(nodeVersion), structure(properties...), integer(nodeObject)),
		s.conn.send(nodeObject, nodeUpdate, integer(infoChanged), integer(0),
			structure(integer(1), integer(0), long(flagsChanged), long(0), integer(0), integer(0))),
		s.describePort(),
		s.conn.send(nodeObject, nodeSetActive, pod{podBool, words(1)}))
}

// describePort tells what the input takes, and the format once there is one.
func (s *Stream) describePort() error {
	const paramsAndInfo, flagsPropsAndParams = 3, 1 | 4 | 8
	params := []pod{
		object(formatType, paramEnumFormat,
			property{mediaType, id(mediaVideo)}, property{mediaSubtype, id(mediaRaw)},
			property{videoFormat, choice(choiceEnum, id(pixelsBGRx), id(pixelsBGRx), id(pixelsBGRA))},
			property{videoSize, choice(choiceRange, rectangle(1920, 1080), rectangle(1, 1), rectangle(maxSide, maxSide))},
			property{videoRate, choice(choiceRange, fraction(0, 1), fraction(0, 1), fraction(1000, 1))}),
		object(ioType, paramIO, property{ioKind, id(ioBuffers)}, property{ioSize, integer(8)}),
	}
	readable := 0
	if s.format.kind == podObject {
		readable = paramReadable
		params = append(params, s.format, object(buffersType, paramBuffers,
			property{bufferCount, choice(choiceRange, integer(wantedBuffers), integer(2), integer(wantedBuffers))},
			property{bufferDataTypes, choice(choiceFlags, integer(1<<dataInline|1<<dataFile))}))
	}
	info := structure(slices.Concat(
		[]pod{long(flagsPropsAndParams), long(0), integer(0), integer(1)},
		dictionary("port.name", "input"),
		[]pod{
			integer(4), id(paramEnumFormat), integer(paramReadable), id(paramIO), integer(paramReadable),
			id(paramFormat), integer(paramWritable | readable), id(paramBuffers), integer(readable),
		})...)
	return s.conn.send(nodeObject, nodePortUpdate,
		slices.Concat([]pod{integer(0), integer(0), integer(paramsAndInfo), integer(len(params))}, params, []pod{info})...)
}

func (s *Stream) onCore(m *message) error {
	switch m.opcode {
	case onPing:
		return s.conn.send(coreObject, corePong, m.args.next(), m.args.next())
	case onError:
		m.args.skip(3)
		return fmt.Errorf("PipeWire says %q", m.args.next().text())
	case onRemoveID:
		if m.args.word() == nodeObject {
			return errors.New("the source has gone")
		}
	case onAddMemory:
		memory := m.args.word()
		m.args.skip(1)
		s.pool.add(memory, m.file())
	case onRemoveMemory:
		s.pool.remove(m.args.word())
	}
	return nil
}

func (s *Stream) onNode(m *message) error {
	switch m.opcode {
	case onTransport:
		wake := m.file()
		if err := unix.SetNonblock(wake, true); err != nil {
			return fmt.Errorf("the node has no wake-up signal: %w", err)
		}
		m.args.skip(1)
		s.wake.Close()
		s.wake, s.activation = os.NewFile(uintptr(wake), "pipewire"), m.args.area()
		go s.follow(s.wake)
	case onPortParam:
		m.args.skip(2)
		if m.args.word() == paramFormat {
			m.args.skip(1)
			s.format, s.buffers, s.newest = m.args.next().clone(), nil, nil
			if s.format.kind == podObject && len(s.format.body) >= 8 {
				order.PutUint32(s.format.body[4:], paramFormat) // it may still be marked as one on offer
			}
			return s.describePort()
		}
	case onPortBuffers:
		m.args.skip(4)
		s.buffers, s.newest = nil, nil
		for range min(m.args.word(), maxBuffers) {
			s.buffers = append(s.buffers, readBuffer(&m.args))
		}
	case onPortIO:
		m.args.skip(3)
		if m.args.word() == ioBuffers {
			s.mailbox = m.args.area()
		}
	case onSetActivation:
		node := m.args.word()
		if old, known := s.peers[node]; known {
			closeAll(old.signal)
			delete(s.peers, node)
		}
		if signal := m.file(); signal >= 0 {
			s.peers[node] = peer{signal, m.args.area()}
		}
	}
	return nil
}

// A buffer is where a frame arrives: its pixels, and the chunk that describes them.
type buffer struct{ chunk, pixels area }

type chunk struct{ offset, size, stride, flags uint32 }

func readBuffer(r *reader) (b buffer) {
	const chunkSize, maxParts = 16, 256
	whole := r.area()
	b.chunk = area{whole.memory, whole.offset, chunkSize}
	for range min(r.word(), maxParts) { // metadata comes before the chunks
		r.skip(1)
		b.chunk.offset += uint32(padded(int(r.word())))
	}
	for plane := range min(r.word(), maxParts) {
		kind, place, _, offset, size := r.word(), r.word(), r.word(), r.word(), r.word()
		switch {
		case plane == 0 && kind == dataInPool:
			b.pixels = area{place, offset, size}
		case plane == 0 && kind == dataInline:
			b.pixels = area{whole.memory, whole.offset + place, size}
		}
	}
	return b
}

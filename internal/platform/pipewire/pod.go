//go:build linux

package pipewire

import (
	"encoding/binary"
	"slices"
)

var order = binary.NativeEndian

// A pod is a value in PipeWire's encoding: a type and a body.
type pod struct {
	kind uint32
	body []byte
}

// The types of pod.
const (
	podID        = 3
	podInt       = 4
	podLong      = 5
	podBool      = 2
	podString    = 8
	podRectangle = 10
	podFraction  = 11
	podStruct    = 14
	podObject    = 15
	podChoice    = 19
)

// The kinds of choice. The first value of each is the preferred one.
const (
	choiceRange = 1
	choiceEnum  = 3
	choiceFlags = 4
)

const podHeaderSize = 8

func words(values ...uint32) (data []byte) {
	for _, v := range values {
		data = order.AppendUint32(data, v)
	}
	return data
}

func id(v uint32) pod           { return pod{podID, words(v)} }
func integer(v int) pod         { return pod{podInt, words(uint32(v))} }
func long(v uint64) pod         { return pod{podLong, order.AppendUint64(nil, v)} }
func text(s string) pod         { return pod{podString, append([]byte(s), 0)} }
func rectangle(w, h uint32) pod { return pod{podRectangle, words(w, h)} }
func fraction(n, d uint32) pod  { return pod{podFraction, words(n, d)} }

func padded(n int) int { return (n + 7) &^ 7 }

func (p pod) appendTo(data []byte) []byte {
	data = append(append(data, words(uint32(len(p.body)), p.kind)...), p.body...)
	return append(data, make([]byte, padded(len(p.body))-len(p.body))...)
}

func structure(members ...pod) pod {
	p := pod{kind: podStruct}
	for _, member := range members {
		p.body = member.appendTo(p.body)
	}
	return p
}

// dictionary returns the members that stand for keys and values, given in turn.
func dictionary(pairs ...string) []pod {
	members := []pod{integer(len(pairs) / 2)}
	for _, s := range pairs {
		members = append(members, text(s))
	}
	return members
}

func choice(kind uint32, values ...pod) pod {
	p := pod{podChoice, words(kind, 0, uint32(len(values[0].body)), values[0].kind)}
	for _, v := range values {
		p.body = append(p.body, v.body...)
	}
	return p
}

type property struct {
	key   uint32
	value pod
}

func object(kind, param uint32, properties ...property) pod {
	p := pod{podObject, words(kind, param)}
	for _, prop := range properties {
		p.body = prop.value.appendTo(append(p.body, words(prop.key, 0)...))
	}
	return p
}

// A reader takes pods from the body of a structure. Past its end it gives zeros.
type reader struct{ rest []byte }

func (r *reader) next() pod {
	if len(r.rest) < podHeaderSize || int64(order.Uint32(r.rest)) > int64(len(r.rest)-podHeaderSize) {
		r.rest = nil
		return pod{}
	}
	size := int(order.Uint32(r.rest))
	p := pod{order.Uint32(r.rest[4:]), r.rest[podHeaderSize : podHeaderSize+size]}
	r.rest = r.rest[min(podHeaderSize+padded(size), len(r.rest)):]
	return p
}

// word reads an integer, id or file index.
func (r *reader) word() uint32 { return r.next().word(0) }

func (r *reader) skip(n int) {
	for range n {
		r.next()
	}
}

func (p pod) word(i int) uint32 {
	if len(p.body) < 4*(i+1) {
		return 0
	}
	return order.Uint32(p.body[4*i:])
}

func (p pod) text() string { return string(p.body[:max(0, len(p.body)-1)]) }

func (p pod) clone() pod { return pod{p.kind, slices.Clone(p.body)} }

// get returns an object's property; of a choice, the preferred value.
func (p pod) get(key uint32) pod {
	const objectHead, propertyHead, choiceHead = 8, 8, 16
	for r := (reader{p.body[min(objectHead, len(p.body)):]}); len(r.rest) > propertyHead; {
		found := order.Uint32(r.rest) == key
		r.rest = r.rest[propertyHead:]
		switch value := r.next(); {
		case found && value.kind == podChoice && len(value.body) >= choiceHead:
			return pod{value.word(3), value.body[choiceHead:]}
		case found:
			return value
		}
	}
	return pod{}
}

package onnx

import (
	"encoding/binary"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// An Element is a tensor's type, numbered as in onnx.proto.
type Element int64

// The element types that a Tensor can hold.
const (
	Float32 Element = 1
	Int64   Element = 7
)

const (
	irVersion = 9
	opset     = 20
)

// A Graph writes an ONNX model, for networks whose makers publish only the
// weights. Its methods take and return the names of values. The field numbers
// below are those of onnx.proto.
type Graph struct {
	fields []byte
	values int
	model  Model
}

// An Attribute is a fixed argument of an operator.
type Attribute []byte

// Int returns an attribute that is one integer.
func Int(name string, value int64) Attribute {
	return slices.Concat(text(1, name), number(3, value), number(20, 2))
}

// Ints returns an attribute that is a list of integers.
func Ints(name string, values ...int64) Attribute {
	return slices.Concat(text(1, name), number(8, values...), number(20, 7))
}

// Input declares the next input of Session.Run.
func (g *Graph) Input(element Element, shape ...int64) string {
	name := g.newName()
	var dimensions []byte
	for _, size := range shape {
		dimensions = append(dimensions, message(1, number(1, size))...)
	}
	g.add(11, text(1, name), message(2, message(1, number(1, int64(element)), message(2, dimensions))))
	g.model.Inputs = append(g.model.Inputs, name)
	return name
}

// Constant adds a tensor that is stored in the model.
func (g *Graph) Constant(t Tensor) string {
	var element, data = Float32, any(t.Floats)
	if t.Ints != nil {
		element, data = Int64, t.Ints
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, data) // cannot fail for these types
	return g.initializer(element, t.Shape, message(9, raw))
}

// External adds a float32 tensor that lies in file, within Model.WeightsDir.
func (g *Graph) External(file string, offset, length int64, shape []int64) string {
	entry := func(key, value string) []byte { return message(13, text(1, key), text(2, value)) }
	return g.initializer(Float32, shape, slices.Concat(number(14, 1),
		entry("location", file), entry("offset", strconv.FormatInt(offset, 10)), entry("length", strconv.FormatInt(length, 10))))
}

// Op applies an operator that has one output.
func (g *Graph) Op(operator string, inputs ...string) string { return g.OpWith(operator, inputs) }

// OpWith is Op with attributes.
func (g *Graph) OpWith(operator string, inputs []string, attributes ...Attribute) string {
	name := g.newName()
	node := slices.Concat(text(1, inputs...), text(2, name), text(4, operator))
	for _, attribute := range attributes {
		node = append(node, message(5, attribute)...)
	}
	g.add(1, node)
	return name
}

// Model ends the graph with the given float32 outputs.
func (g *Graph) Model(outputs ...string) Model {
	for _, name := range outputs {
		g.add(12, text(1, name), message(2, message(1, number(1, int64(Float32)))))
	}
	g.model.Outputs = outputs
	g.model.Data = slices.Concat(number(1, irVersion), message(8, number(2, opset)), message(7, text(2, "graph"), g.fields))
	return g.model
}

func (g *Graph) initializer(element Element, shape []int64, data []byte) string {
	name := g.newName()
	g.add(5, number(1, shape...), number(2, int64(element)), text(8, name), data)
	return name
}

func (g *Graph) newName() string {
	g.values++
	return "v" + strconv.Itoa(g.values)
}

func (g *Graph) add(field protowire.Number, parts ...[]byte) {
	g.fields = append(g.fields, message(field, parts...)...)
}

func message(field protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), slices.Concat(parts...))
}

func text(field protowire.Number, values ...string) (encoded []byte) {
	for _, value := range values {
		encoded = append(encoded, message(field, []byte(value))...)
	}
	return encoded
}

func number(field protowire.Number, values ...int64) (encoded []byte) {
	for _, value := range values {
		encoded = protowire.AppendVarint(protowire.AppendTag(encoded, field, protowire.VarintType), uint64(value))
	}
	return encoded
}

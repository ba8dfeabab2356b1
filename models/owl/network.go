package owl

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"saccade/internal/onnx"
)

// The dimensions of OWL-ViT B/32.
const (
	imageSide   = 768
	patchSide   = 32
	gridSide    = imageSide / patchSide
	patches     = gridSide * gridSide
	imageWidth  = 768
	textWidth   = 512
	headWidth   = 64
	layers      = 12
	queryTokens = 16
)

const (
	weightsFile    = "model.safetensors"
	maxHeaderBytes = 1 << 20
)

// A network is OWL-ViT being written as an ONNX graph. Its makers publish
// weights but no graph, so the graph points into their file, which is then
// used as downloaded.
type network struct {
	onnx.Graph
	dataStart int64
	tensors   map[string]storedTensor
	missing   string // the first weight that the file lacks
}

// A storedTensor is an entry in the header of a safetensors file.
type storedTensor struct {
	Type    string   `json:"dtype"`
	Shape   []int64  `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// buildModel returns the detector over the weights in dir. It takes an image,
// the query's tokens and the place of the last one. For each patch it gives a
// score from 0 to 1, and a box as centre and size in fractions of the image.
func buildModel(dir string) (onnx.Model, error) {
	n := &network{}
	if err := n.readHeader(filepath.Join(dir, weightsFile)); err != nil {
		return onnx.Model{}, fmt.Errorf("%s: %w", weightsFile, err)
	}
	features := n.imageFeatures(n.Input(onnx.Float32, 1, 3, imageSide, imageSide))
	query := n.queryEmbedding(n.Input(onnx.Int64, queryTokens), n.Input(onnx.Int64, 1))
	model := n.Model(n.scores(features, query), n.boxes(features))
	if n.missing != "" {
		return onnx.Model{}, fmt.Errorf("%s has no float32 tensor %s", weightsFile, n.missing)
	}
	model.WeightsDir = dir
	return model, nil
}

func (n *network) readHeader(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var length int64
	if err := binary.Read(file, binary.LittleEndian, &length); err != nil {
		return err
	}
	n.dataStart = int64(binary.Size(length)) + length
	return json.NewDecoder(io.LimitReader(file, min(length, maxHeaderBytes))).Decode(&n.tensors)
}

func (n *network) imageFeatures(pixels string) string {
	const model = "owlvit.vision_model."
	x := n.OpWith("Conv", []string{pixels, n.weight(model + "embeddings.patch_embedding.weight")}, onnx.Ints("strides", patchSide, patchSide))
	x = n.transpose(n.reshape(x, imageWidth, patches), 1, 0)
	class := n.reshape(n.weight(model+"embeddings.class_embedding"), 1, imageWidth)
	x = n.OpWith("Concat", []string{class, x}, onnx.Int("axis", 0))
	x = n.Op("Add", x, n.weight(model+"embeddings.position_embedding.weight"))
	x = n.encoder(n.layerNorm(x, model+"pre_layernorm"), model, imageWidth, "")
	x = n.layerNorm(x, model+"post_layernorm")
	rows := func(from, to int64) string { return n.Op("Slice", x, n.ints(from), n.ints(to)) }
	return n.layerNorm(n.Op("Mul", rows(1, patches+1), rows(0, 1)), "layer_norm")
}

func (n *network) queryEmbedding(tokens, last string) string {
	const model = "owlvit.text_model."
	// A token attends only to those before it, so the padding changes nothing.
	mask := make([]float32, queryTokens*queryTokens)
	for i := range mask {
		if i%queryTokens > i/queryTokens {
			mask[i] = -1e9
		}
	}
	x := n.Op("Gather", n.weight(model+"embeddings.token_embedding.weight"), tokens)
	x = n.Op("Add", x, n.weight(model+"embeddings.position_embedding.weight"))
	x = n.encoder(x, model, textWidth, n.floats(mask, queryTokens, queryTokens))
	x = n.Op("Gather", n.layerNorm(x, model+"final_layer_norm"), last)
	return n.timesTransposed(x, n.weight("owlvit.text_projection.weight"))
}

func (n *network) scores(features, query string) string {
	unit := func(x string) string { return n.Op("LpNormalization", x) }
	logits := n.timesTransposed(unit(n.linear(features, "class_head.dense0")), unit(query))
	logits = n.Op("Add", logits, n.linear(features, "class_head.logit_shift"))
	scale := n.Op("Add", n.Op("Elu", n.linear(features, "class_head.logit_scale")), n.scalar(1))
	return n.Op("Sigmoid", n.Op("Mul", logits, scale))
}

func (n *network) boxes(features string) string {
	// Each box starts out one patch in size, on its patch's bottom right corner.
	logit := func(cells int) float32 {
		p := float64(cells) / gridSide
		return float32(math.Log((p + 1e-4) / (1 - p + 1e-4)))
	}
	var prior []float32
	for i := range patches {
		prior = append(prior, logit(i%gridSide+1), logit(i/gridSide+1), logit(1), logit(1))
	}
	x := n.Op("Gelu", n.linear(features, "box_head.dense0"))
	x = n.Op("Gelu", n.linear(x, "box_head.dense1"))
	return n.Op("Sigmoid", n.Op("Add", n.linear(x, "box_head.dense2"), n.floats(prior, patches, 4)))
}

// encoder is CLIP's transformer, over rows of the given width. mask may be empty.
func (n *network) encoder(x, model string, width int64, mask string) string {
	for i := range layers {
		layer := fmt.Sprintf("%sencoder.layers.%d.", model, i)
		x = n.Op("Add", x, n.attention(n.layerNorm(x, layer+"layer_norm1"), layer+"self_attn.", width, mask))
		hidden := n.linear(n.layerNorm(x, layer+"layer_norm2"), layer+"mlp.fc1")
		hidden = n.Op("Mul", hidden, n.Op("Sigmoid", n.Op("Mul", hidden, n.scalar(1.702)))) // "quick GELU"
		x = n.Op("Add", x, n.linear(hidden, layer+"mlp.fc2"))
	}
	return x
}

func (n *network) attention(x, layer string, width int64, mask string) string {
	heads := func(projection string, order ...int64) string {
		return n.transpose(n.reshape(n.linear(x, layer+projection), -1, width/headWidth, headWidth), order...)
	}
	weights := n.Op("MatMul", heads("q_proj", 1, 0, 2), heads("k_proj", 1, 2, 0))
	weights = n.Op("Mul", weights, n.scalar(float32(1/math.Sqrt(headWidth))))
	if mask != "" {
		weights = n.Op("Add", weights, mask)
	}
	mixed := n.Op("MatMul", n.Op("Softmax", weights), heads("v_proj", 1, 0, 2))
	return n.linear(n.reshape(n.transpose(mixed, 1, 0, 2), -1, width), layer+"out_proj")
}

func (n *network) weight(name string) string {
	t := n.tensors[name]
	if t.Type != "F32" && n.missing == "" {
		n.missing = name
	}
	return n.External(weightsFile, n.dataStart+t.Offsets[0], t.Offsets[1]-t.Offsets[0], t.Shape)
}

func (n *network) linear(x, layer string) string {
	return n.timesTransposed(x, n.weight(layer+".weight"), n.weight(layer+".bias"))
}

// timesTransposed multiplies its first argument by its second transposed, and adds any third.
func (n *network) timesTransposed(arguments ...string) string {
	return n.OpWith("Gemm", arguments, onnx.Int("transB", 1))
}

func (n *network) layerNorm(x, layer string) string {
	return n.Op("LayerNormalization", x, n.weight(layer+".weight"), n.weight(layer+".bias"))
}

func (n *network) reshape(x string, shape ...int64) string {
	return n.Op("Reshape", x, n.ints(shape...))
}

func (n *network) transpose(x string, order ...int64) string {
	return n.OpWith("Transpose", []string{x}, onnx.Ints("perm", order...))
}

func (n *network) ints(values ...int64) string {
	return n.Constant(onnx.Tensor{Shape: []int64{int64(len(values))}, Ints: values})
}

func (n *network) floats(values []float32, shape ...int64) string {
	return n.Constant(onnx.Tensor{Shape: shape, Floats: values})
}

func (n *network) scalar(value float32) string { return n.floats([]float32{value}) }

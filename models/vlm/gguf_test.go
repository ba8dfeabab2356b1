//go:build llama

package vlm

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// A gguf builds a model file of random weights, in version 3 of the format.
type gguf struct {
	metadata, index, weights bytes.Buffer
	keys, tensors            uint64
}

// The format's type codes.
const (
	ggufUint32  uint32 = 4
	ggufInt32   uint32 = 5
	ggufFloat32 uint32 = 6
	ggufBool    uint32 = 7
	ggufString  uint32 = 8
	ggufArray   uint32 = 9

	ggufAlignment = 32
	width         = 32 // of every hidden layer
)

func put(out *bytes.Buffer, values ...any) {
	for _, value := range values {
		switch v := value.(type) {
		case string:
			put(out, uint64(len(v)), []byte(v))
		case []string:
			for _, text := range v {
				put(out, text)
			}
		default:
			if err := binary.Write(out, binary.LittleEndian, v); err != nil {
				panic(err)
			}
		}
	}
}

func align(out *bytes.Buffer) { out.Write(make([]byte, -out.Len()&(ggufAlignment-1))) }

func (g *gguf) set(key string, typeAndValue ...any) {
	g.keys++
	put(&g.metadata, append([]any{key}, typeAndValue...)...)
}

func (g *gguf) counts(prefix string, values map[string]uint32) {
	for key, value := range values {
		g.set(prefix+key, ggufUint32, value)
	}
}

func (g *gguf) add(shape []uint64, names ...string) {
	for _, name := range names {
		g.tensors++
		const float32Tensor = uint32(0)
		put(&g.index, name, uint32(len(shape)), shape, float32Tensor, uint64(g.weights.Len()))
		count := uint64(1)
		for _, side := range shape {
			count *= side
		}
		random := rand.New(rand.NewPCG(g.tensors, 1))
		for range count {
			put(&g.weights, float32(random.NormFloat64()/10))
		}
		align(&g.weights)
	}
}

func (g *gguf) save(t *testing.T) string {
	var out bytes.Buffer
	put(&out, []byte("GGUF"), uint32(3), g.tensors, g.keys, g.metadata.Bytes(), g.index.Bytes())
	align(&out)
	path := filepath.Join(t.TempDir(), "tiny.gguf")
	if err := os.WriteFile(path, append(out.Bytes(), g.weights.Bytes()...), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// tinyLanguageModel writes a one-block llama that speaks in ASCII characters.
func tinyLanguageModel(t *testing.T) string {
	const normal, unknown, control, rawByte = 1, 2, 3, 6
	tokens, kinds := []string{"<unk>", "<s>", "</s>", "<0x0A>", "▁"}, []int32{unknown, control, control, rawByte, normal}
	for r := '!'; r <= '~'; r++ {
		tokens, kinds = append(tokens, string(r)), append(kinds, normal)
	}
	n := uint64(len(tokens))

	var g gguf
	g.set("general.architecture", ggufString, "llama")
	g.counts("llama.", map[string]uint32{
		"context_length": 8192, "embedding_length": width, "feed_forward_length": width, "block_count": 1, "attention.head_count": 1,
	})
	g.set("llama.attention.layer_norm_rms_epsilon", ggufFloat32, float32(1e-5))
	g.set("tokenizer.ggml.model", ggufString, "llama")
	g.set("tokenizer.ggml.tokens", ggufArray, ggufString, n, tokens)
	g.set("tokenizer.ggml.token_type", ggufArray, ggufInt32, n, kinds)
	g.set("tokenizer.ggml.scores", ggufArray, ggufFloat32, n, make([]float32, n))
	g.add([]uint64{width, n}, "token_embd.weight", "output.weight")
	g.add([]uint64{width}, "output_norm.weight", "blk.0.attn_norm.weight", "blk.0.ffn_norm.weight")
	for _, part := range []string{"attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"} {
		g.add([]uint64{width, width}, "blk.0."+part+".weight")
	}
	return g.save(t)
}

// tinyProjector writes a LLaVA-style image encoder for tinyLanguageModel.
func tinyProjector(t *testing.T) string {
	const side, patch = 28, 14
	var g gguf
	g.set("general.architecture", ggufString, "clip")
	g.set("clip.projector_type", ggufString, "mlp")
	g.set("clip.has_vision_encoder", ggufBool, true)
	g.counts("clip.vision.", map[string]uint32{
		"image_size": side, "patch_size": patch, "embedding_length": width, "feed_forward_length": width,
		"projection_dim": width, "block_count": 1, "attention.head_count": 1,
	})
	g.set("clip.vision.attention.layer_norm_epsilon", ggufFloat32, float32(1e-5))
	for _, key := range []string{"clip.vision.image_mean", "clip.vision.image_std"} {
		g.set(key, ggufArray, ggufFloat32, uint64(3), []float32{0.5, 0.5, 0.5})
	}
	g.add([]uint64{patch, patch, 3, width}, "v.patch_embd.weight")
	g.add([]uint64{width, side*side/(patch*patch) + 1}, "v.position_embd.weight")
	g.add([]uint64{width}, "v.class_embd", "v.blk.0.ln1.weight", "v.blk.0.ln1.bias", "v.blk.0.ln2.weight", "v.blk.0.ln2.bias")
	for _, part := range []string{"v.blk.0.attn_q", "v.blk.0.attn_k", "v.blk.0.attn_v", "v.blk.0.attn_out", "v.blk.0.ffn_up", "v.blk.0.ffn_down", "mm.0", "mm.2"} {
		g.add([]uint64{width, width}, part+".weight")
		g.add([]uint64{width}, part+".bias")
	}
	return g.save(t)
}

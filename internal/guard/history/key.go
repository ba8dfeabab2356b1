package history

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/natefinch/atomic"

	"saccade/internal/fault"
	"saccade/internal/guard"
)

const keyBytes = 32

// A key seals entries with AES-256-GCM.
type key struct {
	// id is stored beside each entry, to tell a wrong key from a damaged entry.
	id string
	cipher.AEAD
}

func parseKey(text, source string) (*key, error) {
	text = strings.TrimSpace(text)
	secret, err := hex.DecodeString(text)
	if err != nil {
		secret, err = base64.StdEncoding.DecodeString(text)
	}
	if err != nil || len(secret) != keyBytes {
		return nil, fault.New(fault.InvalidArgument, "restore it, or make one with: openssl rand -hex 32", "%s must hold %d bytes, in hex or base64", source, keyBytes)
	}
	block, err := aes.NewCipher(secret)
	if err != nil {
		return nil, err
	}
	sealer, err := cipher.NewGCMWithRandomNonce(block)
	return &key{fmt.Sprintf("%.4x", sha256.Sum256(append([]byte("saccade history key\n"), secret...))), sealer}, err
}

// readKey returns the key in a file. If there is none, it makes one or returns nil.
func readKey(path string, create bool) (*key, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if !create {
			return nil, nil
		}
		secret := make([]byte, keyBytes)
		_, _ = rand.Read(secret) // never fails
		if err := atomic.WriteFile(path, strings.NewReader(hex.EncodeToString(secret)+"\n")); err != nil {
			return nil, err
		}
	}
	text, err := guard.ReadPrivate(path, 1024)
	if err != nil {
		return nil, err
	}
	return parseKey(text, path)
}

package textfile

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
)

// Fingerprint hashes a file, or the names in a folder. What can be read only once has none.
func Fingerprint(path string) string {
	info, err := os.Stat(path)
	if err != nil || path == Stdin || !info.Mode().IsRegular() && !info.IsDir() {
		return ""
	}
	hash := sha256.New()
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		hash.Write([]byte(entry.Name() + "\x00"))
	}
	if file, err := os.Open(path); err == nil {
		_, _ = io.Copy(hash, file) // a folder has no bytes of its own
		_ = file.Close()
	}
	return hex.EncodeToString(hash.Sum(nil))
}

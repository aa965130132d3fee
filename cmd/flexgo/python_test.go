//go:build python

package main

import "testing"

// This needs protoc and Debian's python3-grpcio, so only .ci/run asks for it.
func TestPython(t *testing.T) { runScripts(t, "testdata/python") }

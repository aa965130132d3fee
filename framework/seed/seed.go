// Package seed derives independent random streams from one number, so that
// results depend on the run's seed and never on the order in which work runs.
package seed

import "math/rand/v2"

// Derive returns the seed of the index-th stream below parent.
func Derive(parent uint64, index int) uint64 {
	return scramble(scramble(parent) + uint64(index))
}

// Rand returns the generator that a seed stands for.
func Rand(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(scramble(seed), seed))
}

// scramble is one step of SplitMix64 (Steele, Lea and Flood, 2014).
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

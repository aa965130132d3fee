package automaton

import (
	"maps"
	"slices"
)

// A tally counts keys below a known size: in an array if that is small, or else in a map.
type tally struct {
	dense  []uint32
	sparse map[int]uint32
}

func newTally(size int) tally {
	if size <= 1<<20 {
		return tally{dense: make([]uint32, size)}
	}
	return tally{sparse: make(map[int]uint32)}
}

func (t tally) add(key int, count uint32) {
	if t.sparse != nil {
		t.sparse[key] += count
	} else {
		t.dense[key] += count
	}
}

func (t tally) inOrder(yield func(key int, count uint32) bool) {
	for key, count := range t.dense {
		if count > 0 && !yield(key, count) {
			return
		}
	}
	for _, key := range slices.Sorted(maps.Keys(t.sparse)) {
		if !yield(key, t.sparse[key]) {
			return
		}
	}
}

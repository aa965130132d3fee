package merge

import "container/heap"

// The frontier is the heap of blue states, the next to be decided on top.
type frontier struct {
	heap []*state
	// shortlex orders states by their access traces instead of by frequency.
	shortlex bool
	urgency  func() float64
}

func (f *frontier) add(s, parent *state, entry outcome) {
	s.colour, s.parent, s.entry, s.urgency = blue, parent, entry, f.urgency()
	heap.Push(f, s)
}

func (f *frontier) take() *state {
	s := heap.Pop(f).(*state)
	s.colour = white
	return s
}

// raise restores the order after s has grown. It runs for nearly every trace
// of every merge, and seldom has to move anything.
func (f *frontier) raise(s *state) {
	for i := int(s.index); i > 0 && f.Less(i, (i-1)/2); i = (i - 1) / 2 {
		f.Swap(i, (i-1)/2)
	}
}

func (f *frontier) Len() int { return len(f.heap) }

func (f *frontier) Less(i, j int) bool {
	a, b := f.heap[i], f.heap[j]
	if x, y := float64(a.total)*a.urgency, float64(b.total)*b.urgency; x != y && !f.shortlex {
		return x > y
	}
	if a.parent != b.parent {
		return a.parent.index < b.parent.index
	}
	return a.entry < b.entry
}

func (f *frontier) Swap(i, j int) {
	f.heap[i], f.heap[j] = f.heap[j], f.heap[i]
	f.heap[i].index, f.heap[j].index = int32(i), int32(j)
}

func (f *frontier) Push(x any) {
	s := x.(*state)
	s.index = int32(len(f.heap))
	f.heap = append(f.heap, s)
}

func (f *frontier) Pop() any {
	s := f.heap[len(f.heap)-1]
	f.heap = f.heap[:len(f.heap)-1]
	return s
}

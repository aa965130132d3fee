package analysis

import (
	"container/heap"
	"math"

	"github.com/flexgo/flexgo/framework/automaton"
)

// A Path is a whole trace, and the probability of taking that way through a graph.
type Path struct {
	Symbols []string
	LogProb float64
}

// Likeliest returns up to n paths of a weighted graph, likeliest first. It
// searches best first, and expands no state more than n times.
func (g *Graph) Likeliest(n int) (paths []Path) {
	tree, expanded := automaton.Paths{Parent: []int32{0}, Input: automaton.Word{0}}, make([]int, len(g.States))
	for queue := (frontier{{}}); len(queue) > 0 && len(paths) < n; {
		at := heap.Pop(&queue).(lead)
		if at.ended {
			paths = append(paths, Path{g.Inputs.Spell(tree.To(at.node)), at.logProb})
			continue
		}
		if expanded[at.state]++; expanded[at.state] > n {
			continue
		}
		s := &g.States[at.state]
		if s.End > 0 {
			heap.Push(&queue, lead{node: at.node, logProb: at.logProb + math.Log(s.End/s.Total), ended: true})
		}
		for _, e := range s.Edges {
			if expanded[e.Target] < n {
				heap.Push(&queue, lead{node: int32(len(tree.Parent)), state: e.Target, logProb: at.logProb + math.Log(e.Weight/s.Total)})
				tree.Parent, tree.Input = append(tree.Parent, at.node), append(tree.Input, e.Input)
			}
		}
	}
	return paths
}

type lead struct {
	node, state int32
	logProb     float64
	ended       bool
}

type frontier []lead

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].logProb > f[j].logProb }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)        { *f = append(*f, x.(lead)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

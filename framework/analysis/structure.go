package analysis

import (
	"cmp"
	"errors"
	"slices"

	"github.com/dominikbraun/graph"
)

// A Structure lists states by what they are, each list in order.
type Structure struct {
	// Loops are the strongly connected components that have a cycle, largest first.
	Loops [][]int
	// Sinks cannot be left. From a dead state, no trace can end or be accepted.
	Sinks, Unreachable, Dead []int
}

// Structure finds the loops, sinks, and unreachable and dead states.
func (g *Graph) Structure() (s Structure, err error) {
	// The library mistakes vertex 0 for none, so states count from 1. One more vertex stands for the end.
	end := len(g.States) + 1
	forward, backward := graph.New(graph.IntHash, graph.Directed()), graph.New(graph.IntHash, graph.Directed())
	for vertex := 1; vertex <= end; vertex++ {
		err = errors.Join(err, forward.AddVertex(vertex), backward.AddVertex(vertex))
	}
	loopsOnItself := make([]bool, end)
	for i, state := range g.States {
		var targets []int
		for _, e := range state.Edges {
			targets = append(targets, int(e.Target)+1)
		}
		if loopsOnItself[i] = slices.Contains(targets, i+1); state.End > 0 || g.Outputs != nil {
			targets = append(targets, end)
		}
		// It has no parallel edges either.
		for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
			err = errors.Join(err, forward.AddEdge(i+1, target), backward.AddEdge(target, i+1))
		}
		if g.IsSink(int32(i)) {
			s.Sinks = append(s.Sinks, i)
		}
	}
	missed := func(edges graph.Graph[int, int], start int) (states []int) {
		seen := make([]bool, end+1)
		err = errors.Join(err, graph.BFS(edges, start, func(vertex int) bool { seen[vertex] = true; return false }))
		for i := range g.States {
			if !seen[i+1] {
				states = append(states, i)
			}
		}
		return states
	}
	s.Unreachable, s.Dead = missed(forward, 1), missed(backward, end)
	components, sccErr := graph.StronglyConnectedComponents(forward)
	for _, component := range components {
		for i := range component {
			component[i]--
		}
		if slices.Sort(component); len(component) > 1 || loopsOnItself[component[0]] {
			s.Loops = append(s.Loops, component)
		}
	}
	slices.SortFunc(s.Loops, func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) })
	return s, errors.Join(err, sccErr)
}

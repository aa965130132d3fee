package merge

import "github.com/flexgo/flexgo/framework/pta"

// A graph is the automaton under construction: red states, and trees that hang from them.
type graph struct {
	nodes []pta.Node
	link  []int32 // chains the nodes of a closed state; 0, the root, ends a chain
	reds  []*state
	blues frontier
	spare []*state

	spreading []branch
	folding   []Pair
}

// A branch is a state that takes in the nodes up to end.
type branch struct {
	state *state
	end   int32
}

func (g *graph) newState() *state {
	if len(g.spare) == 0 {
		block := make([]state, 256)
		for i := range block {
			g.spare = append(g.spare, &block[i])
		}
	}
	s := g.spare[len(g.spare)-1]
	g.spare = g.spare[:len(g.spare)-1]
	*s = state{edges: s.edges[:0]}
	return s
}

// addEdge gives s an edge at position i. Whatever a red state leads to is blue.
func (g *graph) addEdge(s *state, i int, e edge) {
	s.insert(i, e)
	if s.colour == red && e.target != nil {
		g.blues.add(e.target, s, e.outcome)
	}
}

// grow counts more visits to s.
func (g *graph) grow(s *state, visits uint32) {
	s.total += visits
	if s.colour == blue {
		g.blues.raise(s)
	}
}

// open gives a state its edges.
func (g *graph) open(s *state) {
	if !s.open {
		s.open = true
		g.pour(s, s.pending)
	}
}

// pour moves a chain of nodes into s, whose total already counts them.
func (g *graph) pour(s *state, chain int32) {
	for chain != 0 {
		node := chain
		chain = g.link[node]
		if s.open {
			g.spread(s, node)
		} else {
			g.link[node], s.pending = s.pending, node
		}
	}
}

// spread runs the traces below a node through the graph from s, each until it
// meets a closed state.
func (g *graph) spread(s *state, node int32) {
	top, stack := branch{s, g.nodes[node].Next}, g.spreading[:0]
	for next := node + 1; ; {
		if next == top.end {
			if len(stack) == 0 {
				break
			}
			top, stack = stack[len(stack)-1], stack[:len(stack)-1]
		}
		n := g.nodes[next]
		o := outcomeOf(n.Symbol)
		i, ok := top.state.position(o)
		if !ok {
			fresh := edge{outcome: o}
			if o >= firstSymbol {
				fresh.target = g.newState()
			}
			g.addEdge(top.state, i, fresh)
		}
		e := &top.state.edges[i]
		e.count += n.Count
		if e.target == nil {
			next++
			continue
		}
		g.grow(e.target, n.Count)
		if !e.target.open {
			g.link[next], e.target.pending = e.target.pending, next
			next = n.Next
			continue
		}
		if n.Next != top.end {
			stack = append(stack, top)
		}
		top = branch{e.target, n.Next}
		next++
	}
	g.spreading = stack
}

// promote makes a state red.
func (g *graph) promote(s *state) {
	s.colour = white
	g.open(s)
	s.colour, s.index = red, int32(len(g.reds))
	g.reds = append(g.reds, s)
	for _, e := range s.edges {
		if e.target != nil {
			g.blues.add(e.target, s, e.outcome)
		}
	}
}

// merge sends the edge that enters b to r, and folds b's tree into the graph.
func (g *graph) merge(r, b *state) {
	b.parent.edge(b.entry).target = r
	for g.folding = append(g.folding[:0], Pair{red: r, blue: b}); len(g.folding) > 0; {
		p := g.folding[len(g.folding)-1]
		g.folding = g.folding[:len(g.folding)-1]
		g.grow(p.red, p.blue.total)
		if p.blue.open {
			g.open(p.red)
			g.folding = join(p, g.folding, g.addEdge)
		} else {
			g.pour(p.red, p.blue.pending)
		}
		g.spare = append(g.spare, p.blue)
	}
}

// join adds the edges of a pair's blue state to its red state, and appends the
// pairs that must be joined in turn.
func join(p Pair, pairs []Pair, add func(s *state, i int, e edge)) []Pair {
	for _, e := range p.blue.edges {
		i, ok := p.red.position(e.outcome)
		if !ok {
			add(p.red, i, e)
			continue
		}
		p.red.edges[i].count += e.count
		if e.target != nil {
			pairs = append(pairs, Pair{Depth: p.Depth + 1, red: p.red.edges[i].target, blue: e.target})
		}
	}
	return pairs
}

// part undoes join.
func part(p Pair) {
	for _, e := range p.blue.edges {
		i, _ := p.red.position(e.outcome)
		if p.red.edges[i].count -= e.count; p.red.edges[i].count == 0 {
			p.red.remove(i)
		}
	}
}

// openAll opens every state of the tree below s.
func (g *graph) openAll(s *state) {
	for stack := []*state{s}; len(stack) > 0; {
		s, stack = stack[len(stack)-1], stack[:len(stack)-1]
		g.open(s)
		for _, e := range s.edges {
			if e.target != nil {
				stack = append(stack, e.target)
			}
		}
	}
}

// clear recycles every state.
func (g *graph) clear() {
	for i, used := 0, g.reds; i < len(used); i++ {
		for _, e := range used[i].edges {
			if e.target != nil && e.target.colour != red {
				used = append(used, e.target)
			}
		}
		g.spare = append(g.spare, used[i])
	}
	g.reds, g.blues.heap = g.reds[:0], g.blues.heap[:0]
}

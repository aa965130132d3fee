package modelfile

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/trace"
)

// DecodeDOT reads a DFA or a Mealy machine, which messages call name.
func DecodeDOT(text []byte, name string) (learn.Model, error) {
	if bytes.HasPrefix(text, []byte(PictureMark)) {
		return learn.Model{}, fmt.Errorf("%s is a picture from flexgo show, and not a model", name)
	}
	// The parser nests as deep as the braces do.
	const mostGroups = 100_000
	if bytes.Count(text, []byte("{")) > mostGroups {
		return learn.Model{}, fmt.Errorf("%s: more than the limit of %d opening braces", name, mostGroups)
	}
	// The parser wants a last comment to end its line.
	file, err := dot.ParseBytes(append(bytes.Clone(text), '\n'))
	if err != nil {
		if at := dotPosition.FindStringSubmatch(err.Error()); at != nil {
			return learn.Model{}, fmt.Errorf("%s:%s: not valid DOT, at column %s", name, at[1], at[2])
		}
		return learn.Model{}, fmt.Errorf("%s: not valid DOT: %w", name, err)
	}
	if len(file.Graphs) != 1 || !file.Graphs[0].Directed {
		return learn.Model{}, fmt.Errorf("%s: expected one digraph", name)
	}
	g := dotGraph{nodes: map[string]attributes{}}
	var machine automaton.Machine
	if err = g.read(file.Graphs[0].Stmts, attributes{}, attributes{}); err == nil {
		machine, err = g.machine()
	}
	if err != nil {
		return learn.Model{}, fmt.Errorf("%s: %w", name, err)
	}
	return learn.Model{Machine: machine}, nil
}

var dotPosition = regexp.MustCompile(`(?:line=|^)(\d+)(?:, column=|:)(\d+)`)

type attributes map[string]string

func (a attributes) with(list []*ast.Attr) attributes {
	merged := maps.Clone(a)
	for _, attr := range list {
		merged[strings.ToLower(unquote(attr.Key))] = attr.Val
	}
	return merged
}

func (a attributes) shape() string { return strings.ToLower(unquote(a["shape"])) }

func unquote(id string) string {
	if len(id) >= 2 && id[0] == '"' {
		return id[1 : len(id)-1]
	}
	return id
}

type dotEdge struct{ from, to, label string }

type dotGraph struct {
	order []string
	nodes map[string]attributes
	edges []dotEdge
}

func (g *dotGraph) node(n *ast.Node, defaults attributes) string {
	name := unquote(n.ID)
	if g.nodes[name] == nil {
		g.nodes[name], g.order = defaults, append(g.order, name)
	}
	return name
}

func (g *dotGraph) read(statements []ast.Stmt, nodeDefaults, edgeDefaults attributes) error {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.AttrStmt:
			if s.Kind == ast.NodeKind {
				nodeDefaults = nodeDefaults.with(s.Attrs)
			} else if s.Kind == ast.EdgeKind {
				edgeDefaults = edgeDefaults.with(s.Attrs)
			}
		case *ast.NodeStmt:
			name := g.node(s.Node, nodeDefaults)
			g.nodes[name] = g.nodes[name].with(s.Attrs)
		case *ast.Subgraph:
			if err := g.read(s.Stmts, nodeDefaults, edgeDefaults); err != nil {
				return err
			}
		case *ast.EdgeStmt:
			label := edgeDefaults.with(s.Attrs)["label"]
			for tail, edge := s.From, s.To; edge != nil; tail, edge = edge.Vertex, edge.To {
				from, fromNode := tail.(*ast.Node)
				to, toNode := edge.Vertex.(*ast.Node)
				if !fromNode || !toNode {
					return errors.New("an edge must join two states, not groups of them")
				}
				g.edges = append(g.edges, dotEdge{g.node(from, nodeDefaults), g.node(to, nodeDefaults), label})
			}
		}
	}
	return nil
}

// start returns the state that the start marker points at, and leaves only states and transitions.
func (g *dotGraph) start() (string, error) {
	entered := make(map[string]bool)
	for _, e := range g.edges {
		entered[e.to] = true
	}
	var starts []string
	markers := make(map[string]bool)
	g.edges = slices.DeleteFunc(g.edges, func(e dotEdge) bool {
		invisible := slices.Contains([]string{"none", "point", "plaintext", "plain"}, g.nodes[e.from].shape())
		if strings.HasPrefix(e.from, "__start") || invisible && !entered[e.from] && unquote(e.label) == "" {
			markers[e.from], starts = true, append(starts, e.to)
		}
		return markers[e.from]
	})
	g.order = slices.DeleteFunc(g.order, func(name string) bool { return markers[name] })
	if len(starts) != 1 {
		return "", fmt.Errorf("the graph needs exactly one start edge, such as __start0 -> s0, and has %d", len(starts))
	}
	return starts[0], nil
}

func (g *dotGraph) machine() (automaton.Machine, error) {
	start, err := g.start()
	if err != nil {
		return nil, err
	}
	names := trace.NewAlphabet(append([]string{start}, g.order...)...)
	for _, e := range g.edges {
		names.Add(e.to)
	}
	states, accepting := make([]state, names.Len()), false
	for i, name := range names.Names() {
		states[i].Accepting = new(g.nodes[name].shape() == "doublecircle" || unquote(g.nodes[name]["peripheries"]) == "2")
		accepting = accepting || *states[i].Accepting
	}
	isMealy := !accepting && slices.ContainsFunc(g.edges, func(e dotEdge) bool { _, _, divided := divide(e.label); return divided })

	d := decoder{alphabet: trace.NewAlphabet()}
	for _, e := range g.edges {
		inputs, output, divided := divide(e.label)
		if !isMealy {
			inputs = []string{unescape(unquote(e.label))}
			if strings.HasPrefix(e.label, "<") {
				inputs[0] = unescape(e.label[1 : len(e.label)-1])
			}
		} else if !divided {
			return nil, fmt.Errorf("the edge %s -> %s has no label of the form input/output", e.from, e.to)
		}
		s := &states[names.Add(e.from)]
		for _, input := range inputs {
			if input == "" {
				return nil, fmt.Errorf("the edge %s -> %s has no symbol", e.from, e.to)
			}
			d.alphabet.Add(input)
			s.On, s.To, s.Outputs = append(s.On, input), append(s.To, names.Add(e.to)), append(s.Outputs, output)
		}
	}
	return d.deterministic(states, isMealy, func(state int) string { return names.Name(int32(state)) })
}

var (
	lineBreak = regexp.MustCompile(`(?i)<br\s*/?>`)
	escaped   = regexp.MustCompile(`(?s)\\.|&#?\w+;`)
)

// divide splits a label "input/output", or an HTML label "input | input<br/>output".
func divide(label string) (inputs []string, output string, divided bool) {
	if strings.HasPrefix(label, "<") {
		label = label[1 : len(label)-1]
		if halves := lineBreak.Split(label, 2); len(halves) == 2 {
			for input := range strings.SplitSeq(halves[0], " | ") {
				inputs = append(inputs, unescape(input))
			}
			return inputs, unescape(halves[1]), true
		}
	}
	label = unquote(label)
	for i := 0; i < len(label); i++ {
		if label[i] == '\\' {
			i++
		} else if label[i] == '/' {
			return []string{unescape(label[:i])}, unescape(label[i+1:]), true
		}
	}
	return nil, "", false
}

func unescape(text string) string {
	if text = strings.Trim(text, " "); !strings.ContainsAny(text, `\&`) {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(s string) string {
		switch {
		case s[0] == '&':
			return html.UnescapeString(s)
		case s == `\n`:
			return "\n"
		case s == `\r`:
			return "\r"
		}
		return s[1:]
	})
}

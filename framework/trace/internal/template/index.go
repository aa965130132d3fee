package template

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// An index finds the template that fits a message. It is a tree of patterns, and is for one goroutine.
type index struct {
	nodes    []node
	literals map[edge]int32

	// These belong to one search.
	message  []token.Token
	spans    []span
	hasWords bool
	failed   map[attempt]bool
}

// A node is the beginning of some patterns. The root is node 0, so in its fields 0 stands for none.
type node struct {
	one, list, filler, phrase int32
	template                  int32 // that ends here, from 1
	hasLiterals, isWordless   bool
}

// An edge leads from a node by a word or a mark.
type edge struct {
	from int32
	text string
}

// An attempt is the search for the rest of a message, from one of its tokens, below a node.
type attempt struct {
	node, position int32
}

func newIndex(templates []Template) *index {
	x := &index{nodes: make([]node, 1), literals: make(map[edge]int32), failed: make(map[attempt]bool)}
	for number, t := range templates {
		at := int32(0)
		hasWords := false
		for element := range strings.FieldsSeq(t.Pattern) {
			at = x.child(at, element)
			hasWords = hasWords || isWordElement(element)
		}
		if x.nodes[at].template == 0 {
			x.nodes[at].template = int32(number + 1)
			x.nodes[at].isWordless = !hasWords
		}
	}
	return x
}

// IsWordless reports whether a template has nothing but marks and slots.
func IsWordless(text string) bool {
	return !slices.ContainsFunc(token.Split(nil, text), isWord)
}

// isWordElement reports whether an element of a pattern is a word. Any other is a mark, or opens with one.
func isWordElement(element string) bool {
	tokens := token.Split(nil, element)
	return element != one && len(tokens) > 0 && tokens[0].Kind != token.Mark && element != "/"
}

func isWord(t token.Token) bool { return t.Kind == token.Word }

// child returns the node that follows another by an element of a pattern, and adds it if it is new.
func (x *index) child(parent int32, element string) int32 {
	from := &x.nodes[parent]
	literal := x.literals[edge{from: parent, text: element}]
	child := &literal
	switch element {
	case one:
		child = &from.one
	case list:
		child = &from.list
	case filler:
		child = &from.filler
	case phrase:
		child = &from.phrase
	}
	if *child != 0 {
		return *child
	}
	added := int32(len(x.nodes))
	*child = added
	if literal != 0 {
		from.hasLiterals = true
		x.literals[edge{from: parent, text: element}] = added
	}
	x.nodes = append(x.nodes, node{})
	return added
}

// find returns the number of the template that fits a message, or -1, and the tokens in each of its slots.
// At each token it prefers the most particular element. The spans are valid until the next call.
func (x *index) find(message []token.Token) (int, []span) {
	x.message = message
	x.spans = x.spans[:0]
	x.hasWords = slices.ContainsFunc(message, isWord)
	if len(x.failed) > 0 {
		x.failed = make(map[attempt]bool)
	}
	return int(x.search(0, 0)) - 1, x.spans
}

// search returns the template below a node that fits the message from a position on, counted from 1, or else 0.
func (x *index) search(at int32, position int) int32 {
	n := &x.nodes[at]
	if position == len(x.message) {
		// A template with no words would otherwise take any message of its length.
		if n.template != 0 && !(n.isWordless && x.hasWords) {
			return n.template
		}
		return x.searchRuns(n, position)
	}
	t := x.message[position]
	if n.hasLiterals && !t.Kind.IsValue() {
		next := x.literals[edge{from: at, text: t.Text}]
		if next != 0 {
			found := x.search(next, position+1)
			if found != 0 {
				return found
			}
		}
	}
	if n.one != 0 && t.Kind != token.Mark {
		x.spans = append(x.spans, span{position, position + 1})
		found := x.search(n.one, position+1)
		if found != 0 {
			return found
		}
		x.spans = x.spans[:len(x.spans)-1]
	}
	return x.searchRuns(n, position)
}

// searchRuns is [index.search] for the elements that take any number of tokens.
func (x *index) searchRuns(n *node, position int) int32 {
	for _, next := range [...]int32{n.filler, n.list, n.phrase} {
		if next == 0 {
			continue
		}
		found := x.searchRun(next, position, next != n.filler, next == n.phrase)
		if found != 0 {
			return found
		}
	}
	return 0
}

// searchRun tries the runs that begin at a position, from the shortest up. It remembers what
// has failed, since several runs in one pattern would otherwise take exponential time.
func (x *index) searchRun(next int32, position int, isSlot, takesWords bool) int32 {
	before := len(x.spans)
	for end := position; end <= len(x.message); end++ {
		tried := attempt{node: next, position: int32(end)}
		if isSlot {
			x.spans = append(x.spans[:before], span{position, end})
		}
		if !x.failed[tried] {
			found := x.search(next, end)
			if found != 0 {
				return found
			}
			x.failed[tried] = true
		}
		if end < len(x.message) && !takesWords && isWord(x.message[end]) {
			break
		}
	}
	x.spans = x.spans[:before]
	return 0
}

package modelfile

import (
	"fmt"
	"strings"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/learn"
)

// Graphviz shows an escaped character as itself, and the reader takes it as part of the symbol.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "/", `\/`, "&", "&amp;", "\n", `\n`, "\r", `\r`)

// PictureMark begins a DOT file that is for looking at, and has lost some of its model.
const PictureMark = "// A picture by flexgo show."

// EscapeDOT returns text as it must stand between quotes.
func EscapeDOT(symbol string) string {
	text := dotEscapes.Replace(symbol)
	if strings.HasPrefix(text, " ") {
		text = "&#32;" + text[1:]
	}
	if strings.HasSuffix(text, " ") {
		text = text[:len(text)-1] + "&#32;"
	}
	return text
}

// encodeDOT writes a DFA or a Mealy machine as the Automata Wiki does.
func encodeDOT(model learn.Model) []byte {
	text := []byte("digraph g {\n")
	if o := model.Origin; o != nil && o.Unfinished() {
		text = fmt.Appendf(text, "label=\"unfinished hypothesis (stopped: %s)\";\n", EscapeDOT(o.Stopped))
	}
	text = append(text, "__start0 [label=\"\" shape=none];\n__start0 -> s0;\n"...)
	dfa, _ := model.Machine.(*automaton.DFA)
	for state := range model.Sizes()[0] {
		shape := "circle"
		if dfa != nil && dfa.Accepting[state] {
			shape = "doublecircle"
		}
		text = fmt.Appendf(text, "s%d [label=\"s%[1]d\" shape=%s];\n", state, shape)
	}
	table, inputs, outputs := model.Machine.(automaton.Deterministic).Table()
	if dfa != nil {
		table.Next = dfa.Next // without the state that completes it
	}
	for cell, target := range table.Next {
		label := EscapeDOT(inputs.Name(int32(cell % table.Width)))
		if dfa == nil {
			// Only the first slash divides, and other tools expect the later ones as they are.
			label += "/" + strings.ReplaceAll(EscapeDOT(outputs.Name(table.Output[cell])), `\/`, "/")
		}
		if target != automaton.Missing {
			text = fmt.Appendf(text, "s%d -> s%d [label=\"%s\"];\n", cell/table.Width, target, label)
		}
	}
	return append(text, "}\n"...)
}

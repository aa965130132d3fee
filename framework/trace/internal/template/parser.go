package template

import (
	"regexp"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A Field is a named value that a structured log has beside its message.
type Field struct {
	Name, Value string
}

// A Parser takes messages apart. It is for one goroutine.
type Parser struct {
	rules  *Rules
	tokens []token.Token
}

// NewParser returns a parser that follows the user's rules.
func NewParser(rules *Rules) *Parser { return &Parser{rules: rules} }

// escapes matches the sequences by which a program colours a terminal, as they are or as syslog spells them.
var escapes = regexp.MustCompile(`(?:\x1b|#033)\[[0-9;?]*[ -/]*[@-~]`)

// WithoutColours returns a line without the codes that colour it.
func WithoutColours(line string) string {
	if strings.IndexByte(line, 0x1b) < 0 && !strings.Contains(line, "#033[") {
		return line
	}
	return escapes.ReplaceAllLiteralString(line, "")
}

// Tokens splits a text, once the user's masks have been applied. The result is valid until the next call.
func (p *Parser) Tokens(text string) []token.Token {
	p.tokens = token.Split(p.tokens[:0], p.rules.mask(text))
	return p.tokens
}

// A Parsed message is its shape, which many share, and the values that the shape leaves out.
// Both are texts that only this package reads.
type Parsed struct {
	Shape, Values []byte
}

// Reset empties the message, and keeps its memory.
func (p *Parsed) Reset() {
	p.Shape = p.Shape[:0]
	p.Values = p.Values[:0]
}

// AppendMessage adds a message's severity, which may be empty, and its tokens.
func (p *Parser) AppendMessage(to *Parsed, severity string, tokens []token.Token) {
	to.Shape = append(append(to.Shape, severityTag), severity...)
	p.appendTokens(to, tokens)
}

// AppendField adds a field after a message. It overwrites the result of [Parser.Tokens].
func (p *Parser) AppendField(to *Parsed, field Field) {
	to.Shape = append(to.Shape, fieldTag)
	for _, c := range []byte(field.Name) {
		to.Shape = append(to.Shape, max(c, ' '))
	}
	p.appendTokens(to, p.Tokens(field.Value))
}

func (p *Parser) appendTokens(to *Parsed, tokens []token.Token) {
	for i, t := range tokens {
		to.Shape = append(to.Shape, tagOf(t.Kind, i > 0 && t.Gap != token.NoGap))
		to.Shape = token.AppendForm(to.Shape, t)
		if t.Kind == token.Measure {
			to.Shape = append(to.Shape, token.Unit(t.Text)...)
		}
		if !t.Kind.IsValue() {
			continue
		}
		if p.rules.mayShow(t) {
			to.Values = append(to.Values, t.Text...)
		}
		to.Values = append(to.Values, valueEnd)
	}
}

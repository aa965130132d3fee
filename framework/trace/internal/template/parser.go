package template

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A Field is a named value that a structured log has beside its message.
type Field struct {
	Name, Value string
}

// A Parser takes the messages of one file apart. It is for one goroutine.
type Parser struct {
	rules  *Rules
	header header.Header
	memo   memo
	masker *masker

	tokens []token.Token
	cut    header.Cut
	shape  []byte
	spans  []span
}

// NewParser returns a parser that follows the user's rules, for lines that have a header.
func NewParser(rules *Rules, h header.Header) *Parser { return &Parser{rules: rules, header: h} }

// escapes matches the sequences by which a program colours a terminal, as they are or as syslog spells them.
var escapes = regexp.MustCompile(`(?:\x1b|#033)\[[0-9;?]*[ -/]*[@-~]`)

// WithoutColours returns a line without the codes that colour it.
func WithoutColours(line string) string {
	if strings.IndexByte(line, 0x1b) < 0 && !strings.Contains(line, "#033[") {
		return line
	}
	return escapes.ReplaceAllLiteralString(line, "")
}

// A Parsed message is its shape, which many share, and the values that the shape leaves out.
// Both are texts that only this package reads.
type Parsed struct {
	Severity, Shape string
	Values          []byte

	template *Template // if the parser's masker has one that fits
}

// Parse takes a line apart. It appends the values to some that are given.
func (p *Parser) Parse(line string, values []byte) Parsed {
	line = p.rules.mask(line)
	known := p.memo.find(line)
	if known != nil {
		parsed := known.parsed
		parsed.Values = appendValues(values, line, known.values)
		return parsed
	}
	p.tokens = token.Split(p.tokens[:0], line)
	cut := &p.cut
	p.header.Cut(p.tokens, cut)
	p.shape = append(append(p.shape[:0], severityTag), cut.Severity...)
	message, t := p.masker.mask(p.rules.drop(cut.Message))
	p.addTokens(message)
	p.addHeaderWords(t)
	parsed := Parsed{Severity: cut.Severity, Shape: string(p.shape), template: t}
	if p.memo.wants() && !cut.IsNumbered && !slices.ContainsFunc(cut.Words, hasDigit) {
		parsed.Severity = strings.Clone(cut.Severity) // or else it would keep all lines around it in memory
		p.memo.keep(&memoEntry{parsed: parsed, values: slices.Clone(p.spans), digits: digitsOf(message)})
	}
	parsed.Values = appendValues(values, line, p.spans)
	return parsed
}

// headerField begins the name of a field that has words of the header.
const headerField = "header"

func isOfHeader(name string) bool { return strings.HasPrefix(name, headerField+" ") }

func hasDigit(word header.Word) bool { return strings.ContainsAny(word.Text, "0123456789") }

// addHeaderWords adds a field to the parser's shape for each field of the header that has words, unless
// the message's template, which may be nil, knows it to be open.
func (p *Parser) addHeaderWords(t *Template) {
	isOpen := false
	for i, word := range p.cut.Words {
		isFirst := i == 0 || word.Field != p.cut.Words[i-1].Field
		if isFirst {
			name := len(p.shape) + 1
			p.shape = append(append(p.shape, fieldTag), headerField+" "...)
			p.shape = strconv.AppendInt(p.shape, int64(word.Field), 10)
			isOpen = t != nil && t.detailOf(string(p.shape[name:])) <= Capitals
		}
		text := word.Text
		if isOpen && !isShouted(word.Token) {
			text = token.Wildcard
		}
		p.shape = append(append(p.shape, tagOf(token.Word, !isFirst)), text...)
	}
}

// AddFields adds to a message the values that stand beside it.
func (p *Parser) AddFields(to *Parsed, fields []Field) {
	if len(fields) == 0 {
		return
	}
	p.shape = append(p.shape[:0], to.Shape...)
	for _, field := range fields {
		p.shape = append(p.shape, fieldTag)
		for _, c := range []byte(field.Name) {
			p.shape = append(p.shape, max(c, ' '))
		}
		value := p.rules.mask(field.Value)
		if p.rules.drops(field.Name, true) {
			value = token.Wildcard
		}
		p.tokens = token.Split(p.tokens[:0], value)
		p.addTokens(appendMasked(p.tokens[:0], p.tokens, to.template.detailOf(field.Name)))
		to.Values = appendValues(to.Values, value, p.spans)
	}
	to.Shape = string(p.shape)
}

// addTokens adds some to the parser's shape, and replaces its spans with those of their values.
func (p *Parser) addTokens(tokens []token.Token) {
	p.spans = p.spans[:0]
	for i, t := range tokens {
		p.shape = append(p.shape, tagOf(t.Kind, i > 0 && t.Gap != token.NoGap))
		if !t.Kind.IsValue() {
			p.shape = append(p.shape, t.Text...)
			continue
		}
		p.shape = token.AppendForm(p.shape, t)
		if t.Kind == token.Measure {
			p.shape = append(p.shape, token.Unit(t.Text)...)
		}
		var shown span
		if p.rules.mayShow(t) {
			shown = span{int(t.Start), int(t.Start) + len(t.Text)}
		}
		p.spans = append(p.spans, shown)
	}
}

func appendValues(values []byte, text string, spans []span) []byte {
	for _, at := range spans {
		values = append(append(values, text[at.start:at.end]...), valueEnd)
	}
	return values
}

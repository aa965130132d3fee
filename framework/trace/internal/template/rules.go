package template

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// Rules are what the user knows better than the evidence. The zero value has none.
type Rules struct {
	// Masks hide what they match, or their first group.
	Masks []*regexp.Regexp
	// The values of the slots that Keep names are always part of the event, and those that Drop names never.
	Keep, Drop []string
}

// NewRules compiles the masks, and checks that no name is both kept and dropped.
func NewRules(masks, keep, drop []string) (*Rules, error) {
	rules := &Rules{Keep: keep, Drop: drop}
	for _, mask := range masks {
		compiled, err := regexp.Compile(mask)
		if err != nil {
			return nil, fmt.Errorf("mask: %w", err)
		}
		if compiled.MatchString("") {
			return nil, fmt.Errorf("the mask %q matches the empty text, and so every line", mask)
		}
		rules.Masks = append(rules.Masks, compiled)
	}
	for _, name := range keep {
		if hasName(drop, name) {
			return nil, fmt.Errorf("the field %q is in both keep_field and drop_field", name)
		}
	}
	return rules, nil
}

// Names reports whether the user keeps or drops a field.
func (r *Rules) Names(field string) bool { return hasName(r.Keep, field) || hasName(r.Drop, field) }

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// mask puts a wildcard in place of all that the masks match.
func (r *Rules) mask(text string) string {
	for _, mask := range r.Masks {
		var masked strings.Builder
		copied := 0
		for _, match := range mask.FindAllStringSubmatchIndex(text, -1) {
			if len(match) > 2 && match[2] >= 0 {
				match = match[2:]
			}
			masked.WriteString(text[copied:match[0]])
			masked.WriteString(token.Wildcard)
			copied = match[1]
		}
		if copied > 0 {
			text = masked.String() + text[copied:]
		}
	}
	return text
}

// secretKey matches the keys whose values are dropped unless the user keeps them, however often they repeat.
var secretKey = regexp.MustCompile(`(?i)(password|passwd|pwd|secret|token|api[_-]?key|authorization)$`)

// drops reports whether a field of some name is to be masked. A secret's key counts only where it is plainly one.
func (r *Rules) drops(name string, isKey bool) bool {
	return hasName(r.Drop, name) || isKey && mayBeSecret(name) && secretKey.MatchString(name) && !hasName(r.Keep, name)
}

// mayBeSecret spares most keys the regular expression, by their last letter.
func mayBeSecret(name string) bool {
	return name != "" && strings.IndexByte("dtny", name[len(name)-1]|0x20) >= 0
}

// drop masks the value after each word that names a dropped field: one token, or all that is
// in quotes. It works in place.
func (r *Rules) drop(message []token.Token) []token.Token {
	for i := 0; i+1 < len(message); i++ {
		isKey := followsKey(message[i+1:])
		if !isWord(message[i]) || !isKey && len(r.Drop) == 0 || !r.drops(message[i].Text, isKey) {
			continue
		}
		start := i + 1
		for start < len(message) && message[start].IsMark(`=:"`) && !opensQuotedValue(message, start) {
			start++
		}
		if start == len(message) {
			break
		}
		end := start + 1
		quoteEnd := endOfQuote(message, start)
		if quoteEnd > start+1 {
			start++
			end = quoteEnd
		}
		for isKey && end < len(message) && message[end].Gap == token.NoGap && !message[end].IsMark(`"',;)]}`) {
			end++ // a secret may have marks in it
		}
		message = slices.Replace(message, start, end, token.Mask(message[start].Gap))
	}
	return message
}

// followsKey reports whether some tokens make a key of the word before them, as logfmt and JSON do.
func followsKey(rest []token.Token) bool {
	return rest[0].IsMark("=") || len(rest) > 1 && rest[0].IsMark(`"`) && rest[1].IsMark(":")
}

// opensQuotedValue reports whether a token is a quote that does not just close a key of JSON.
func opensQuotedValue(message []token.Token, index int) bool {
	return message[index].IsMark(`"`) && (message[index].Gap != token.NoGap || message[index-1].Kind == token.Mark)
}

func isCode(t token.Token) bool { return t.Kind == token.Number || t.Kind == token.Code }

// mayShow reports whether an event could come to quote a value. Most values need not be held in memory.
func (r *Rules) mayShow(t token.Token) bool {
	const longestQuoted = 12
	if len(r.Keep) > 0 {
		return t.Text != token.Wildcard
	}
	return isCode(t) || (t.Kind == token.Name || t.Kind == token.Measure) && len(t.Text) <= longestQuoted
}

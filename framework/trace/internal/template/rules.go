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
			return nil, fmt.Errorf("the mask %s matches the empty text, and so every line", mask)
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

// mayShow reports whether an event could come to quote a value. Most values need not be held in memory.
func (r *Rules) mayShow(t token.Token) bool {
	const longestQuoted = 12
	if len(r.Keep) > 0 {
		return t.Text != token.Wildcard
	}
	return t.Kind == token.Code || (t.Kind == token.Name || t.Kind == token.Measure) && len(t.Text) <= longestQuoted
}

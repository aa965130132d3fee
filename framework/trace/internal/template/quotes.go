package template

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// mergeQuotes merges the clusters that differ only between quotes, if there are several.
func (l *lexicon) mergeQuotes(clusters []*cluster) []*cluster {
	unquoted := func(c *cluster) skeleton {
		return c.skeleton.masked(func(position int) bool { return l.lexemes[c.skeleton[position]].isQuoted })
	}
	var merged []*cluster
	for _, group := range groupBy(clusters, unquoted) {
		general := unquoted(group[0])
		// A quoted statement with a varying word of its own would make the others look like free text.
		isStatement := func(c *cluster) bool { return c.variants > 1 && c.skeleton.words() > general.words()+1 }
		fewest := fewNames
		if slices.ContainsFunc(group, l.quotesWordsAndValues) {
			fewest = severalWords
		}
		hasValues := vocabularyOf(group).isOpen() || len(group) >= fewest && !slices.ContainsFunc(group, isStatement)
		if general.words() > 0 && hasValues {
			merged = append(merged, merge(group, general))
		} else {
			merged = append(merged, group...)
		}
	}
	return mergeEqual(merged)
}

// quotesWordsAndValues reports whether a quoted word of the cluster is followed by a value, as in "GET /items".
func (l *lexicon) quotesWordsAndValues(c *cluster) bool {
	for position := 1; position < len(c.skeleton); position++ {
		if c.skeleton[position] == gap && l.lexemes[c.skeleton[position-1]].isQuoted {
			return true
		}
	}
	return false
}

var closingQuotes = map[string]string{`"`: `"`, "'": "'", "`": "`", "“": "”", "«": "»", "「": "」", "《": "》"}

// endOfQuote returns the index of the mark that closes a quote which opens at an index, or else that index.
func endOfQuote(message []token.Token, open int) int {
	closing := closingQuotes[message[open].Text]
	for i := open + 1; i < len(message) && closing != ""; i++ {
		if message[i].Text == closing && !message[i-1].IsMark(`\`) {
			return i
		}
	}
	return open
}

// quotesValue reports whether the text between two quotes is a value. A key of JSON is none,
// and nor is the message that a structured log quotes after the key msg.
func quotesValue(message []token.Token, open, end int) bool {
	isKey := open > 0 && message[open-1].IsMark("{,") && end+1 < len(message) && message[end+1].IsMark(":")
	key := wordBefore(message, open)
	return !isKey && !strings.EqualFold(key, "msg") && !strings.EqualFold(key, "message")
}

// wordBefore returns the word that stands before a token, with nothing but marks between them. It may be empty.
func wordBefore(message []token.Token, index int) string {
	for i := index - 1; i >= 0 && !message[i].Kind.IsValue(); i-- {
		if message[i].Kind == token.Word {
			return message[i].Text
		}
	}
	return ""
}

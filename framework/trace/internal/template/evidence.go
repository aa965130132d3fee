package template

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// rareTraces is the most traces that a rare text has.
const rareTraces = 2

// A support is the traces in which something was seen. Traces are numbered in the order in which they begin.
type support struct {
	// traces may count one trace several times, if supports were added.
	traces      int
	first, last int32
	// witnesses has the first few that differ, which is enough to tell whether the thing is rare.
	witnesses [rareTraces + 1]int32
	witnessed int8
}

// see counts a trace, unless it is the last one that was counted.
func (s *support) see(trace int32) {
	if s.traces == 0 {
		s.first = trace
	} else if trace == s.last {
		return
	}
	s.traces++
	s.first = min(s.first, trace)
	s.last = trace
	s.witness(trace)
}

func (s *support) witness(trace int32) {
	if s.isRare() && !slices.Contains(s.witnesses[:s.witnessed], trace) {
		s.witnesses[s.witnessed] = trace
		s.witnessed++
	}
}

func (s *support) add(other *support) {
	if s.traces == 0 {
		*s = *other
		return
	}
	s.traces += other.traces
	s.first = min(s.first, other.first)
	s.last = max(s.last, other.last)
	for _, trace := range other.witnesses[:other.witnessed] {
		s.witness(trace)
	}
}

func (s *support) isRare() bool { return s.witnessed <= rareTraces }

// A tally has the support of each text that a slot takes.
type tally map[string]*support

func (t tally) at(text string) *support {
	s := t[text]
	if s == nil {
		s = new(support)
		t[text] = s
	}
	return s
}

// mapped returns the tally of the texts that a function makes of these.
func (t tally) mapped(convert func(text string) string) tally {
	mapped := make(tally)
	for text, s := range t {
		mapped.at(convert(text)).add(s)
	}
	return mapped
}

// commonestFirst returns the texts.
func (t tally) commonestFirst() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int {
		return cmp.Or(cmp.Compare(t[b].traces, t[a].traces), cmp.Compare(a, b))
	})
}

// vocabulary sums up the texts, but for the empty one and a bare wildcard, which say nothing.
func (t tally) vocabulary() vocabulary {
	var all support
	for _, s := range t {
		all.add(s)
	}
	var v vocabulary
	for text, s := range t {
		if text == "" || text == token.Wildcard {
			continue
		}
		v.add(s.traces)
		if s.first > all.first+(all.last-all.first)/2 {
			v.late++
			v.lateTraces += s.traces
		}
	}
	return v
}

// quantityLimit returns 0, unless the texts are small numbers with few gaps between them. These count or
// number things, where statuses and exit codes lie far apart. It then returns the highest that is no news.
func (t tally) quantityLimit() int {
	const fewest, highestExitCode, largest = 4, 2, 99
	var numbers []int
	for text := range t {
		if number, err := strconv.Atoi(text); err == nil && number >= 0 {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) < 2 {
		return 0
	}
	lowest := slices.Min(numbers)
	highest := slices.Max(numbers)
	if len(numbers) < fewest && lowest <= highestExitCode || highest > largest || 2*len(numbers) <= highest-lowest {
		return 0
	}
	return 2 * highest
}

// areStatuses reports whether the texts are all statuses of HTTP, which needs no more evidence.
func (t tally) areStatuses() bool {
	const fewest = 3
	for text := range t {
		if text != "" && !httpStatus.MatchString(text) {
			return false
		}
	}
	return t.vocabulary().traces >= fewest
}

// httpStatus matches the usual ones of RFC 9110.
var httpStatus = regexp.MustCompile(`^(20[0-6]|30[1-478]|40[0-9]|41[0-6]|42[29]|499|50[0-4])$`)

// isSequence reports whether each of several texts gave way to the next for good, as those of a slow counter do.
func (t tally) isSequence() bool {
	const fewest = 3
	byFirst := slices.SortedFunc(maps.Values(t), func(a, b *support) int { return cmp.Compare(a.first, b.first) })
	for i := 1; i < len(byFirst); i++ {
		if byFirst[i].first < byFirst[i-1].last {
			return false
		}
	}
	return len(byFirst) >= fewest && byFirst[0].first < byFirst[len(byFirst)-1].first
}

// A vocabulary has the counts that show whether a slot still takes new texts. By Good and Turing's estimate
// (1953), the chance that the next text is new is the share of those that were seen once.
type vocabulary struct {
	size, traces int
	singles      int
	commonest    int // the traces of the commonest text
	// A text is rare if it has at most [rareTraces], and late if it first came in the second half of the log.
	rare, rareTraces int
	late, lateTraces int
}

// add counts a text that some traces have.
func (v *vocabulary) add(traces int) {
	v.size++
	v.traces += traces
	v.commonest = max(v.commonest, traces)
	if traces == 1 {
		v.singles++
	}
	if traces <= rareTraces {
		v.rare++
		v.rareTraces += traces
	}
}

// mostKeywords is more outcomes than a statement has. A larger vocabulary names things.
const mostKeywords = 32

// isOpen reports whether the texts are shown to be names, and not keywords. A word is a keyword until then.
func (v vocabulary) isOpen() bool { return v.isLarge() || v.isGrowing() }

// isLarge reports whether the texts are too many to be outcomes. Of many outcomes, one is the usual.
func (v vocabulary) isLarge() bool {
	return v.size > mostKeywords || 2*v.size > mostKeywords && 4*v.commonest < v.traces
}

// isGrowing reports whether several texts are single, rare or late, and those have a fair share of the traces.
func (v vocabulary) isGrowing() bool {
	const singleShare, rareShare, lateShare = 0.05, 0.3, 0.1
	share := func(traces int) float64 { return float64(traces) / float64(v.traces) }
	return v.singles >= fewNames && share(v.singles) >= singleShare ||
		v.rare >= fewNames && share(v.rareTraces) >= rareShare ||
		v.late >= severalWords && share(v.lateTraces) >= lateShare
}

// newShare is the highest chance of a new text at which a vocabulary counts as closed.
const newShare = 0.01

// isClosed reports whether the vocabulary is shown to have stopped growing. A value varies freely until then.
func (v vocabulary) isClosed() bool {
	const fewestRepeats = 5
	isDrifting := v.late > 1 && 3*v.late >= v.size && 10*v.lateTraces >= v.traces
	return v.traces >= fewestRepeats*v.size && float64(v.singles) <= newShare*float64(v.traces) && !isDrifting
}

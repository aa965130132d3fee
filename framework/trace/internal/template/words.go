package template

import (
	"cmp"
	"maps"
	"slices"
)

// severalWords is how many alternatives in one place make a value of it. Fewer, such as
// "opened" and "closed", are likelier to be statements of their own.
const severalWords = 5

// A choice is the clusters whose skeletons differ at one position only.
type choice struct {
	position int
	clusters []*cluster
}

// mergeWords merges the clusters that differ in one word which is a value, until there are no more.
func (l *lexicon) mergeWords(clusters []*cluster) []*cluster {
	const mostRounds = 6 // in free text, each merge shows another; [mergePhrases] is faster there
	for range mostRounds {
		choices := findChoices(clusters)
		// The place with the most alternatives is the surest value. Others may show once it is masked.
		slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(len(b.clusters), len(a.clusters)) })
		names := recurringNames(choices)
		isTaken := make(map[*cluster]bool)
		var merged []*cluster
		for _, c := range choices {
			c.clusters = slices.DeleteFunc(c.clusters, func(member *cluster) bool { return isTaken[member] })
			if len(c.clusters) < 2 || !l.isValue(c, names) {
				continue
			}
			c.clusters = c.withoutStatements()
			l.noteNames(c)
			for _, member := range c.clusters {
				isTaken[member] = true
			}
			general := c.clusters[0].skeleton.masked(func(position int) bool { return position == c.position })
			merged = append(merged, merge(c.clusters, general))
		}
		if len(merged) == 0 {
			return clusters
		}
		clusters = slices.DeleteFunc(clusters, func(c *cluster) bool { return isTaken[c] })
		clusters = mergeEqual(append(merged, clusters...))
	}
	return clusters
}

// noteNames remembers the alternatives of a choice as names, if new ones keep coming.
func (l *lexicon) noteNames(c choice) {
	if len(c.clusters) < severalWords || !vocabularyOf(c.clusters).isOpen() {
		return
	}
	for _, member := range c.clusters {
		l.isName[member.skeleton[c.position]] = true
	}
}

// findChoices returns every choice among clusters, in time that is linear in their words.
func findChoices(clusters []*cluster) []choice {
	byLength := make(map[int][]*cluster)
	for _, c := range clusters {
		byLength[len(c.skeleton)] = append(byLength[len(c.skeleton)], c)
	}
	var choices []choice
	for _, length := range slices.Sorted(maps.Keys(byLength)) {
		choices = appendChoices(choices, byLength[length])
	}
	return choices
}

// appendChoices is [findChoices] for skeletons of one length. A skeleton's hash is a sum
// over its positions, so the hash of all but one of them takes a single subtraction.
func appendChoices(choices []choice, clusters []*cluster) []choice {
	hashes := make([]uint64, len(clusters))
	for i, c := range clusters {
		for position, element := range c.skeleton {
			hashes[i] += hashOf(position, element)
		}
	}
	firsts := make(map[uint64]int, len(clusters))
	for position, element := range clusters[0].skeleton {
		if !slices.ContainsFunc(clusters, func(c *cluster) bool { return c.skeleton[position] != element }) {
			continue
		}
		clear(firsts)
		choiceOf := make(map[int]int) // by the first of its clusters
		for i, c := range clusters {
			rest := hashes[i] - hashOf(position, c.skeleton[position])
			first, isShared := firsts[rest]
			if !isShared {
				firsts[rest] = i
				continue
			}
			if _, isBegun := choiceOf[first]; !isBegun {
				choiceOf[first] = len(choices)
				choices = append(choices, choice{position: position, clusters: []*cluster{clusters[first]}})
			}
			own := &choices[choiceOf[first]]
			own.clusters = append(own.clusters, c)
		}
	}
	return choices
}

// hashOf mixes a position and an element by the finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
func hashOf(position int, element int32) uint64 {
	x := uint64(position+1)<<32 | uint64(element)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A namedWord is a word with the one before it, as in "user alice".
type namedWord struct {
	before, word int32
}

// namedWord returns the alternative that one of the choice's clusters has.
func (c choice) namedWord(member *cluster) namedWord {
	if c.position == 0 {
		return namedWord{word: member.skeleton[0]}
	}
	return namedWord{before: member.skeleton[c.position-1], word: member.skeleton[c.position]}
}

// fewNames is the least alternatives that count as names, so that true and false do not.
const fewNames = 3

// recurringNames counts the choices in which each word follows another. Words that
// are alternatives in several statements name things, such as the users of a system.
func recurringNames(choices []choice) map[namedWord]int {
	names := make(map[namedWord]int)
	for _, c := range choices {
		if len(c.clusters) < fewNames {
			break
		}
		for _, member := range c.clusters {
			names[c.namedWord(member)]++
		}
	}
	return names
}

// context returns how many words the clusters share.
func (c choice) context() int {
	if c.clusters[0].skeleton[c.position] == gap {
		return c.clusters[0].skeleton.words()
	}
	return c.clusters[0].skeleton.words() - 1
}

// withoutStatements returns the clusters, but for one that far outnumbers the rest and shares just
// a word with them. "upload complete" is no upload of a file of that name.
func (c choice) withoutStatements() []*cluster {
	all := vocabularyOf(c.clusters)
	if c.context() > 1 || all.size <= severalWords {
		return c.clusters
	}
	return slices.DeleteFunc(c.clusters, func(member *cluster) bool {
		return member.skeleton[c.position] != gap && 3*member.traces >= all.traces
	})
}

// isValue reports whether the alternatives are the values of one statement. The fewer
// words the statement has besides, the likelier it is that they are different statements.
func (l *lexicon) isValue(c choice, names map[namedWord]int) bool {
	var words vocabulary
	hasGap := false
	var recurring, assigned int
	for _, member := range c.clusters {
		own := c.namedWord(member)
		if own.word == gap {
			hasGap = true
			continue
		}
		words.add(member.traces)
		if own.before != gap && names[own] > 1 {
			recurring++
		}
		if l.lexemes[own.word].isAssigned {
			assigned++
		}
	}
	context := c.context()
	isOpen := words.isOpen()
	switch {
	case context == 0:
		return false
	case isOpen && words.size >= severalWords:
		return true
	case context == 1:
		return hasGap && words.rare == words.size
	case hasGap || isOpen && context > 2:
		return true
	}
	// A statement's first word is its verb, or the name of a function.
	return c.position > 0 && (words.size >= severalWords || assigned > fewNames || recurring >= fewNames)
}

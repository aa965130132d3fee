package template

import (
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// mergeNames merges several small clusters that differ only in words which are names elsewhere. That finds names
// of two words, and lists of names. A large cluster stays apart, since a keyword may once have been typed as a name.
func (l *lexicon) mergeNames(clusters []*cluster) []*cluster {
	nameless := func(c *cluster) skeleton {
		return c.skeleton.masked(func(position int) bool { return l.isName[c.skeleton[position]] })
	}
	var merged []*cluster
	for _, group := range groupBy(clusters, nameless) {
		general := nameless(group[0])
		all := vocabularyOf(group)
		var small, large []*cluster
		for _, c := range group {
			if severalWords*c.traces <= all.traces {
				small = append(small, c)
			} else {
				large = append(large, c)
			}
		}
		if len(small) >= severalWords && general.words() > 1 {
			merged = append(append(merged, large...), merge(small, general))
		} else {
			merged = append(merged, group...)
		}
	}
	return mergeEqual(merged)
}

// mergeTagged merges a cluster into one that has a bare value where it has a value with a word glued
// to its front, as localhost:80 is beside an address.
func (m *miner) mergeTagged(clusters []*cluster) []*cluster {
	byKey := make(map[string]*cluster, len(clusters))
	for _, c := range clusters {
		byKey[string(c.skeleton.appendKey(nil))] = c
	}
	isMerged := make(map[*cluster]bool)
	for _, c := range clusters {
		for _, tag := range m.tagsOf(c) {
			bare := c.skeleton.masked(func(position int) bool { return c.skeleton[position] == tag })
			other := byKey[string(bare.appendKey(nil))]
			if other != nil && other != c && !isMerged[other] && bare.words() > 1 {
				other.absorb(c)
				isMerged[c] = true
				break
			}
		}
	}
	return slices.DeleteFunc(clusters, func(c *cluster) bool { return isMerged[c] })
}

// tagsOf returns the words of a cluster, after its first, that a bracket or a colon glues to a value.
func (m *miner) tagsOf(c *cluster) []int32 {
	var tags []int32
	own, starts := m.skeletonOf(c.shapes[0])
	for position := 1; position+1 < len(own); position++ {
		if own[position+1] != gap || starts[position+1] != starts[position]+2 {
			continue
		}
		glue := m.shape.message[starts[position]+1 : starts[position]+3]
		if glue[0].IsMark("([{:") && glue[0].Gap == token.NoGap && glue[1].Gap == token.NoGap {
			tags = append(tags, own[position])
		}
	}
	return tags
}

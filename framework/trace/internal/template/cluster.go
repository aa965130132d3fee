package template

import (
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A cluster is the shapes that one statement may have printed.
type cluster struct {
	skeleton skeleton
	shapes   []int32
	// traces adds up those of the shapes.
	traces int
	// variants counts the skeletons that were merged into it.
	variants int
	// hasPhrase says that one of its gaps stands for any number of words.
	hasPhrase bool
}

// isRare reports whether the cluster is so small that a varying word may be all that sets it apart.
func (c *cluster) isRare() bool { return c.traces <= rareTraces }

// absorb adds the shapes of another cluster.
func (c *cluster) absorb(other *cluster) {
	c.shapes = append(c.shapes, other.shapes...)
	c.traces += other.traces
	c.variants += other.variants
	c.hasPhrase = c.hasPhrase || other.hasPhrase
}

// merge returns one cluster of several, with a skeleton that fits them all.
func merge(clusters []*cluster, general skeleton) *cluster {
	merged := &cluster{skeleton: general}
	for _, c := range clusters {
		merged.absorb(c)
	}
	return merged
}

// groupBy returns the clusters that have one key each, in the order of their first.
func groupBy(clusters []*cluster, keyOf func(c *cluster) skeleton) [][]*cluster {
	var groups [][]*cluster
	numbers := make(map[string]int, len(clusters))
	var key []byte
	for _, c := range clusters {
		key = keyOf(c).appendKey(key[:0])
		number, isKnown := numbers[string(key)]
		if !isKnown {
			number = len(groups)
			numbers[string(key)] = number
			groups = append(groups, nil)
		}
		groups[number] = append(groups[number], c)
	}
	return groups
}

// mergeEqual merges the clusters that have come to have one skeleton.
func mergeEqual(clusters []*cluster) []*cluster {
	var distinct []*cluster
	for _, group := range groupBy(clusters, func(c *cluster) skeleton { return c.skeleton }) {
		for _, other := range group[1:] {
			group[0].absorb(other)
		}
		distinct = append(distinct, group[0])
	}
	return distinct
}

// findClusters groups shapes by their statements. Shapes with the same words begin together. Clusters are then
// merged where the evidence says that they differ in a value: of one word, in quotes, or of several words.
func (m *miner) findClusters(shapes []int32) []*cluster {
	var clusters []*cluster
	byKey := make(map[string]*cluster)
	var key []byte
	for _, number := range shapes {
		own, _ := m.skeletonOf(number)
		key = own.appendKey(key[:0])
		c := byKey[string(key)]
		if c == nil {
			c = &cluster{skeleton: slices.Clone(own), variants: 1}
			byKey[string(key)] = c
			clusters = append(clusters, c)
		}
		c.shapes = append(c.shapes, number)
		c.traces += m.shapes[number].traces
	}
	clusters = m.lexicon.mergeWords(clusters)
	clusters = m.lexicon.mergeWords(m.lexicon.mergeQuotes(clusters))
	return mergePhrases(m.mergeTagged(clusters), len(m.lexicon.lexemes))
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

// skeletonOf decodes a shape into the miner's own, and returns its skeleton and the token at which each element
// begins. They are valid until the next call.
func (m *miner) skeletonOf(number int32) (skeleton, []int) {
	m.shape.decode(m.log.Shapes[number])
	m.skeleton, m.starts = m.lexicon.skeletonOf(m.shape.message, m.skeleton, m.starts)
	return m.skeleton, m.starts
}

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

// vocabularyOf returns the counts of clusters that are alternatives to one another.
func vocabularyOf(clusters []*cluster) vocabulary {
	var v vocabulary
	for _, c := range clusters {
		v.add(c.traces)
	}
	return v
}

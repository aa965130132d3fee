package template

import (
	"slices"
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
	m.lexicon = newLexicon()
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
	return mergePhrases(m.lexicon.mergeNames(m.mergeTagged(clusters)), len(m.lexicon.lexemes))
}

// skeletonOf decodes a shape into the miner's own, and returns its skeleton and the token at which each element
// begins. They are valid until the next call.
func (m *miner) skeletonOf(number int32) (skeleton, []int) {
	m.shape.decode(m.log.Shapes[number])
	m.skeleton, m.starts = m.lexicon.skeletonOf(m.shape.message, m.skeleton, m.starts)
	return m.skeleton, m.starts
}

// vocabularyOf returns the counts of clusters that are alternatives to one another.
func vocabularyOf(clusters []*cluster) vocabulary {
	var v vocabulary
	for _, c := range clusters {
		v.add(c.traces)
	}
	return v
}

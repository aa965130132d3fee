package template

import (
	"slices"
)

// mergePhrases merges the clusters that differ in values of several words, or in several values at once.
// The skeletons have numbers below the size of the lexicon.
//
// It divides the clusters again and again by the words that most of them share. On the way back, a part
// whose members are still many and small is one statement, with the words that they all have.
func mergePhrases(clusters []*cluster, lexiconSize int) []*cluster {
	d := divider{shared: make([]int32, lexiconSize), lastSeen: make([]*cluster, lexiconSize)}
	return absorbPhrases(mergeEqual(d.merge(clusters, 0)))
}

// A divider has the counts, by word, with which [mergePhrases] divides clusters. Between uses they are zero.
type divider struct {
	shared   []int32
	lastSeen []*cluster
}

func (d *divider) merge(clusters []*cluster, depth int) []*cluster {
	const deepest = 24 // keeps lines that share all but a few of their many words from taking quadratic time
	if len(clusters) < severalWords {
		return clusters
	}
	parts, common := d.divide(clusters)
	if len(parts) > 1 && depth < deepest {
		clusters = nil
		for _, part := range parts {
			clusters = append(clusters, d.merge(part, depth+1)...)
		}
	}
	return mergeFragments(clusters, common)
}

// divide groups clusters by the most shared word of each, leaving aside the common words that all have.
// Those that share no other word make one part.
func (d *divider) divide(clusters []*cluster) (parts [][]*cluster, common skeleton) {
	for _, c := range clusters {
		for _, word := range c.skeleton {
			if word != gap && d.lastSeen[word] != c {
				d.lastSeen[word] = c
				d.shared[word]++
			}
		}
	}
	all := int32(len(clusters))
	for _, word := range clusters[0].skeleton {
		if d.shared[word] == all {
			common = append(common, word)
		}
	}
	key := make(skeleton, 1)
	parts = groupBy(clusters, func(c *cluster) skeleton {
		key[0] = d.mostShared(c.skeleton, all)
		return key
	})
	for _, c := range clusters {
		for _, word := range c.skeleton {
			d.shared[word] = 0
			d.lastSeen[word] = nil
		}
	}
	return parts, common
}

// mostShared returns the word that most other clusters have too, though not all do. If there is none it returns a gap.
func (d *divider) mostShared(s skeleton, all int32) int32 {
	best := int32(gap)
	for _, word := range s {
		isBetter := d.shared[word] > d.shared[best] || d.shared[word] == d.shared[best] && word < best
		if isBetter && d.shared[word] > 1 && d.shared[word] < all {
			best = word
		}
	}
	return best
}

// A frame is the words that some clusters have in one order, and what they have between those.
type frame struct {
	anchors skeleton // with no gaps
	// These have an entry for the place before each anchor, and one for the place after the last.
	isFilled  []bool
	mostWords []int
}

func newFrame(clusters []*cluster, common skeleton) *frame {
	anchors := common
	for _, c := range clusters {
		anchors = inOrderWithin(anchors, c.skeleton)
	}
	f := &frame{anchors: anchors, isFilled: make([]bool, len(anchors)+1), mostWords: make([]int, len(anchors)+1)}
	for _, c := range clusters {
		place := 0
		words := 0
		for _, element := range c.skeleton {
			if place < len(anchors) && element == anchors[place] {
				place++
				words = 0
				continue
			}
			if element != gap {
				words++
			}
			f.isFilled[place] = true
			f.mostWords[place] = max(f.mostWords[place], words)
		}
	}
	return f
}

// inOrderWithin returns those of some words that a skeleton has in the same order.
func inOrderWithin(words, within skeleton) skeleton {
	kept := words[:0]
	for _, word := range words {
		position := slices.Index(within, word)
		if position >= 0 {
			kept = append(kept, word)
			within = within[position+1:]
		}
	}
	return kept
}

// skeleton returns the anchors, with a gap wherever some cluster has more.
func (f *frame) skeleton() skeleton {
	var general skeleton
	for place, isFilled := range f.isFilled {
		if isFilled {
			general = append(general, gap)
		}
		if place < len(f.anchors) {
			general = append(general, f.anchors[place])
		}
	}
	return general
}

// fewestFragments returns how many small clusters show that the frame is a statement. The less of it is
// fixed, the more it takes: many statements begin with "Failed to". If no number does, it returns false.
func (f *frame) fewestFragments() (int, bool) {
	const enclosed, openEnded = 2 * severalWords, 5 * severalWords
	varying := 0
	for _, words := range f.mostWords {
		if words > 0 {
			varying++
		}
	}
	opens := f.mostWords[0] == 0
	closes := f.mostWords[len(f.anchors)] == 0
	switch {
	case len(f.anchors) == 0 || len(f.anchors) < varying || !opens && len(f.anchors) <= varying:
		return 0, false
	case slices.Max(f.mostWords) == 1 && len(f.anchors) > varying, opens && closes && len(f.anchors) > 2*varying:
		return severalWords, true
	case closes && len(f.anchors) > varying:
		return enclosed, true
	}
	return openEnded, true
}

// mergeFragments merges clusters that have some words in common, if new ones keep coming.
func mergeFragments(clusters []*cluster, common skeleton) []*cluster {
	const looseShare, ownShare = 0.3, 0.1
	if len(common) == 0 {
		return clusters
	}
	fragments, statements := splitStatements(clusters, len(common))
	all := vocabularyOf(clusters)
	var loose vocabulary
	for _, c := range fragments {
		if c.isLoose() {
			loose.add(c.traces)
		}
	}
	isGrowing := loose.size >= severalWords && float64(loose.traces) >= looseShare*float64(all.traces)
	isLarge := vocabularyOf(fragments).isLarge()
	if !isGrowing && !isLarge {
		return clusters
	}
	f := newFrame(fragments, common)
	fewest, ok := f.fewestFragments()
	// Too many texts to be outcomes are names, if a good part of a statement stands around them.
	areNames := fewest == severalWords && isLarge
	if !ok || !areNames && (!isGrowing || loose.size < fewest) {
		return clusters
	}
	merged := &cluster{skeleton: f.skeleton(), hasPhrase: true}
	for _, c := range fragments {
		isCommon := !c.isLoose() && float64(c.traces) >= ownShare*float64(all.traces)
		if isCommon && c.skeleton.words() > len(f.anchors) {
			statements = append(statements, c)
		} else {
			merged.absorb(c)
		}
	}
	return append(statements, merged)
}

// splitStatements sets apart the clusters that have words of their own beside some common ones, and have kept them
// through many values. Such words say what happened. They are only part of a value if a few of them
// stand where another cluster has nothing but values, or if one stands within a phrase, as "the" does.
func splitStatements(clusters []*cluster, common int) (fragments, statements []*cluster) {
	isVaried := func(c *cluster) bool { return c.variants >= severalWords }
	isBare := func(c *cluster) bool { return isVaried(c) && c.skeleton.words() == common }
	hasBare := slices.ContainsFunc(clusters, isBare)
	for _, c := range clusters {
		own := c.skeleton.words() - common
		if !isVaried(c) || hasBare && own <= common || c.hasPhrase && own <= 1 {
			fragments = append(fragments, c)
		} else {
			statements = append(statements, c)
		}
	}
	return fragments, statements
}

// isLoose reports whether most of the cluster's texts were seen only once or twice.
func (c *cluster) isLoose() bool { return c.traces <= rareTraces*c.variants }

// absorbPhrases merges a cluster with a phrase into a more general one. A word that is common in the
// phrases, such as "the", may have put the two into different parts.
func absorbPhrases(clusters []*cluster) []*cluster {
	slices.SortStableFunc(clusters, func(a, b *cluster) int { return a.skeleton.words() - b.skeleton.words() })
	general := make(map[[2]int32][]*cluster) // by their first and last elements
	return slices.DeleteFunc(clusters, func(c *cluster) bool {
		if !c.hasPhrase {
			return false
		}
		ends := [2]int32{c.skeleton[0], c.skeleton[len(c.skeleton)-1]}
		for _, other := range general[ends] {
			if _, fits := other.skeleton.align(c.skeleton, 0, nil); fits {
				other.absorb(c)
				return true
			}
		}
		general[ends] = append(general[ends], c)
		return false
	})
}

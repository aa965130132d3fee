package merge

import (
	"errors"
	"math"
)

// ErrNaN reports a heuristic whose score is not a number.
var ErrNaN = errors.New("the heuristic gave a score that is NaN")

// choose returns the red state to merge b into, or nil to promote it. Ties go
// to a merge, and then by how often b's symbol enters each state: to the
// highest, or under randomness in proportion.
func (e *engine) choose(b *state, mustMerge bool) (*state, error) {
	var best *state
	bestScore, bestClaim := e.perturb(0), -1.0
	if mustMerge {
		bestScore = math.Inf(-1)
	}
	for _, c := range e.candidates(b) {
		r, degree := e.reds[c.red], c.edges
		if r.total == 0 {
			continue
		}
		var sum Evidence
		if e.Labelled {
			sum = e.trial(r, b)
		} else {
			sum = e.walk(r, b)
		}
		if !sum.Veto && e.concluder != nil {
			sum = e.concluder.Conclude(sum, int(degree))
		}
		switch {
		case sum.Veto:
			continue
		case math.IsNaN(sum.Score):
			return nil, ErrNaN
		case e.unjudged(b):
		case e.FirstFit && e.Randomness == 0:
			return r, nil
		case e.FirstFit:
			sum.Score = 1 / float64(c.red+1)
		}
		if score := e.perturb(sum.Score); score >= bestScore {
			if claim := e.claim(degree); score > bestScore || claim > bestClaim {
				best, bestScore, bestClaim = r, score, claim
			}
		}
	}
	return best, nil
}

// candidates lists the red states to try for b, oldest first, each with its
// in-degree on b's symbol.
func (e *engine) candidates(b *state) []entry {
	switch {
	case e.unjudged(b):
		return e.oldest(1, b) // the rule for ties decides
	case e.classifier != nil:
		return e.classmates(b)
	case e.Shortlist > 0:
		return e.oldest(e.Shortlist*int(b.total), b)
	}
	return e.oldest(len(e.reds), b)
}

func (e *engine) unjudged(b *state) bool { return int(b.total) < e.MinCount }

// oldest lists the first n red states, and those that b's symbol enters.
func (e *engine) oldest(n int, b *state) []entry {
	if e.SameSymbol {
		return e.entered[b.entry]
	}
	n, e.listed = min(n, len(e.reds)), e.listed[:0]
	for i := range n {
		e.listed = append(e.listed, entry{red: int32(i)})
	}
	for _, c := range e.entered[b.entry] {
		if int(c.red) < n {
			e.listed[c.red] = c
		} else {
			e.listed = append(e.listed, c)
		}
	}
	return e.listed
}

func (e *engine) classmates(b *state) []entry {
	e.listed = e.listed[:0]
	for _, red := range e.classes[e.class] {
		if i, ok := findEntry(e.entered[b.entry], red); ok {
			e.listed = append(e.listed, e.entered[b.entry][i])
		} else if !e.SameSymbol {
			e.listed = append(e.listed, entry{red: red})
		}
	}
	return e.listed
}

// claim is a state's strength in a tie. The highest of these draws falls to each in proportion to its degree.
func (e *engine) claim(degree int32) float64 {
	if e.Randomness == 0 {
		return float64(degree)
	}
	return float64(degree) / e.rng.ExpFloat64()
}

func (e *engine) perturb(score float64) float64 {
	if e.Randomness == 0 {
		return score
	}
	return e.randomizer.Perturb(score, e.Randomness, e.rng)
}

func (e *engine) judges(r, b *state) bool { return int(min(r.total, b.total)) >= e.MinCount }

// walk sums the evidence for a merge without making it. It goes breadth first,
// since the shallow pairs hold the most traces and so the most vetoes.
func (e *engine) walk(r, b *state) (sum Evidence) {
	if !e.judges(r, b) {
		return sum
	}
	e.pairs = append(e.pairs[:0], Pair{red: r, blue: b})
	for next := 0; next < len(e.pairs); next++ {
		p := &e.pairs[next]
		r, b, depth := p.red, p.blue, p.Depth
		e.open(r)
		e.open(b)
		evidence := e.heuristic.Judge(p)
		if evidence.Veto {
			return evidence
		}
		sum.Score += evidence.Score
		sum.Tally += evidence.Tally
		if depth == e.Depth {
			continue
		}
		for _, edge := range b.edges {
			if i, ok := r.position(edge.outcome); ok && edge.target != nil && int(edge.count) >= e.MinCount {
				if child := r.edges[i].target; child.total > 0 && e.judges(child, edge.target) {
					e.pairs = append(e.pairs, Pair{Depth: depth + 1, red: child, blue: edge.target})
				}
			}
		}
	}
	return sum
}

// trial sums the evidence for a merge by making it and taking it back.
func (e *engine) trial(r, b *state) (sum Evidence) {
	b.parent.edge(b.entry).target = r
	e.pairs = append(e.pairs[:0], Pair{red: r, blue: b})
	joined := 0
	for ; joined < len(e.pairs); joined++ {
		evidence := e.heuristic.Judge(&e.pairs[joined])
		if evidence.Veto {
			sum = evidence
			break
		}
		sum.Score += evidence.Score
		sum.Tally += evidence.Tally
		p := e.pairs[joined]
		p.red.total += p.blue.total
		e.pairs = join(p, e.pairs, (*state).insert)
	}
	for joined--; joined >= 0; joined-- {
		p := e.pairs[joined]
		p.red.total -= p.blue.total
		part(p)
	}
	b.parent.edge(b.entry).target = b
	return sum
}

// closest returns the red state under which b's outcomes are most likely.
func (e *engine) closest(b *state) *state {
	e.open(b)
	const prior = 0.5
	best, bestFit := e.reds[0], math.Inf(-1)
	for _, c := range e.oldest(len(e.reds), b) {
		r := e.reds[c.red]
		fit := -float64(b.total) * math.Log(float64(r.total)+prior*float64(len(e.entered)))
		for _, edge := range b.edges {
			fit += float64(edge.count) * math.Log(float64(r.count(edge.outcome))+prior)
		}
		if fit > bestFit {
			best, bestFit = r, fit
		}
	}
	return best
}

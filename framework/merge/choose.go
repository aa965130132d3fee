package merge

import (
	"errors"
	"math"
)

// ErrNaN reports a heuristic whose score is not a number.
var ErrNaN = errors.New("the heuristic gave a score that is NaN")

// choose returns the red state to merge b into, or nil to promote it. Ties go
// to a merge, and then to the state that b's symbol most often enters.
func (e *engine) choose(b *state, mustMerge bool) (*state, error) {
	var best *state
	bestScore, bestDegree := e.perturb(0), int32(-1)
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
		case e.FirstFit && e.Randomness == 0:
			return r, nil
		case e.FirstFit:
			sum.Score = 1 / float64(c.red+1)
		}
		if score := e.perturb(sum.Score); score > bestScore || score == bestScore && degree > bestDegree {
			best, bestScore, bestDegree = r, score, degree
		}
	}
	return best, nil
}

// candidates lists the red states to try for b, oldest first, each with its
// in-degree on b's symbol.
func (e *engine) candidates(b *state) []entry {
	entered := e.entered[b.entry]
	oldest := len(e.reds)
	switch {
	case e.SameSymbol:
		return entered
	case int(b.total) < e.MinCount && e.concluder == nil && !e.FirstFit:
		oldest = 1 // nothing is judged, so the rule for ties decides
	case e.Shortlist > 0:
		oldest = min(oldest, e.Shortlist*int(b.total))
	}
	e.listed = e.listed[:0]
	for i := range oldest {
		e.listed = append(e.listed, entry{red: int32(i)})
	}
	for _, c := range entered {
		if int(c.red) < oldest {
			e.listed[c.red] = c
		} else {
			e.listed = append(e.listed, c)
		}
	}
	return e.listed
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
	for _, c := range e.candidates(b) {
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

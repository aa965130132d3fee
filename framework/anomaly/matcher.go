package anomaly

import (
	"context"
	"math"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// A matcher finds nearest profiles, for one goroutine.
type matcher struct {
	*Counts
	own       Profile
	distances []float64
}

func (c *Counts) matcher() *matcher {
	c.compiled.Do(func() {
		c.holders, c.norms = make([][]holding, len(c.Weights)), make([]float64, len(c.Profiles))
		for i, p := range c.Profiles {
			for j, event := range p.Events {
				c.holders[event] = append(c.holders[event], holding{int32(i), level(p.Counts[j])})
				c.norms[i] += c.Weights[event] * level(p.Counts[j])
			}
		}
	})
	return &matcher{Counts: c}
}

// distancesFrom visits only the events that p has, since |x - y| = x + y - 2 min(x, y).
func (m *matcher) distancesFrom(p *Profile) []float64 {
	m.distances = append(m.distances[:0], m.norms...)
	norm := 0.0
	for i, event := range p.Events {
		x, weight := level(p.Counts[i]), m.Weights[event]
		norm += weight * x
		for _, h := range m.holders[event] {
			shared := x
			if h.level < x {
				shared = h.level
			}
			m.distances[h.profile] -= 2 * weight * shared
		}
	}
	for i := range m.distances {
		m.distances[i] += norm
	}
	return m.distances
}

// A match is a trace's nearest profile. It is valid until the next.
type match struct {
	own, usual *Profile
	distance   float64
}

func (m *matcher) nearest(symbols []trace.Symbol) match {
	const fewTraces = 5
	m.own.tally(symbols)
	best := match{own: &m.own, distance: math.Inf(1)}
	for i, distance := range m.distancesFrom(&m.own) {
		// A profile that few traces have vouches for less around it.
		if distance *= 1 + fewTraces/float64(m.Profiles[i].Traces); distance < best.distance {
			best.usual, best.distance = &m.Profiles[i], distance
		}
	}
	best.distance = max(short(best.distance), 0)
	return best
}

// rate returns the distances of traces that are over the detector's own alphabet.
func (c *Counts) rate(ctx context.Context, set *trace.Set) ([]float64, error) {
	return automaton.InBatches(ctx, set, func(b *automaton.Batch, out []float64) {
		m := c.matcher()
		for i := range out {
			out[i] = m.nearest(b.At(i)).distance
		}
	})
}

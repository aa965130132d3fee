package anomaly

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/flexgo/flexgo/framework/trace"
)

// Counts judges a trace by its distance to the nearest [Profile]:
//
//	Σ weight(e) · |log(1 + count(e)) - log(1 + usual(e))|
//
// An event weighs more if it is rare, and less if it is where normal traces differ from their nearest.
type Counts struct {
	// Weights has one for each symbol, and then one for any other.
	Weights  []float64 `json:"weights"`
	Profiles []Profile `json:"profiles"`

	compiled sync.Once
	holders  [][]holding // by symbol
	norms    []float64   // by profile: its distance from the empty trace
}

// A Profile is the event counts of some training traces.
type Profile struct {
	Events []trace.Symbol `json:"events"` // in order
	Counts []int32        `json:"counts"`
	Traces int            `json:"traces"`
	// Isolation is the distance within which a hundredth of the training traces lie.
	Isolation float64 `json:"isolation,omitempty"`
}

type holding struct {
	profile int32
	level   float64
}

func level(count int32) float64 { return math.Log1p(float64(count)) }

func (p *Profile) count(event trace.Symbol) int32 {
	if i, ok := slices.BinarySearch(p.Events, event); ok {
		return p.Counts[i]
	}
	return 0
}

// tally sets the profile to that of a trace.
func (p *Profile) tally(symbols []trace.Symbol) {
	sorted := append(p.Events[:0], symbols...)
	slices.Sort(sorted)
	p.Events, p.Counts = sorted[:0], p.Counts[:0]
	for _, s := range sorted {
		if n := len(p.Events); n > 0 && p.Events[n-1] == s {
			p.Counts[n-1]++
		} else {
			p.Events, p.Counts = append(p.Events, s), append(p.Counts, 1)
		}
	}
}

// differences yields each event whose count is not the same in both.
func differences(a, b *Profile) func(yield func(event trace.Symbol, gap float64) bool) {
	return func(yield func(trace.Symbol, float64) bool) {
		for _, event := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Events, b.Events)))) {
			if x, y := a.count(event), b.count(event); x != y && !yield(event, math.Abs(level(x)-level(y))) {
				return
			}
		}
	}
}

// mostProfiles bounds the time that judging a trace takes.
const mostProfiles = 1000

func learnCounts(set *trace.Set, rng *rand.Rand) *Counts {
	profiles, having := profilesOf(set)
	rng.Shuffle(len(profiles), func(i, j int) { profiles[i], profiles[j] = profiles[j], profiles[i] })
	slices.SortStableFunc(profiles, func(a, b Profile) int { return b.Traces - a.Traces })
	profiles = profiles[:min(len(profiles), mostProfiles)]

	// The weights decide which profile is nearest, and that decides the weights.
	const rounds = 3
	c := &Counts{Weights: slices.Repeat([]float64{1}, len(having)), Profiles: profiles}
	for range rounds {
		variation, m := make([]float64, len(having)), c.matcher()
		for i := range profiles {
			distances := m.distancesFrom(&profiles[i])
			distances[i] = math.Inf(1)
			for event, gap := range differences(&profiles[i], &profiles[slices.Index(distances, slices.Min(distances))]) {
				variation[event] += gap
			}
		}
		c = &Counts{Profiles: profiles}
		for event, traces := range having {
			rarity := math.Log(2 + float64(set.Len())/max(float64(traces), 0.5))
			c.Weights = append(c.Weights, short(rarity/(1+variation[event])))
		}
	}
	c.isolate()
	return c
}

// short keeps a number short in files.
func short(x float64) float64 { return math.Round(x*1e6) / 1e6 }

// profilesOf also returns how many traces have each symbol, and a zero for any other.
func profilesOf(set *trace.Set) (profiles []Profile, having []int) {
	having = make([]int, set.Alphabet.Len()+1)
	var index trace.Index
	var p Profile
	var key []int32
	for _, t := range set.All() {
		p.tally(t)
		key = append(append(key[:0], p.Events...), p.Counts...)
		number, isNew := index.Add(key)
		if isNew {
			profiles = append(profiles, Profile{Events: append([]int32{}, p.Events...), Counts: append([]int32{}, p.Counts...)})
		}
		profiles[number].Traces++
		for _, event := range p.Events {
			having[event]++
		}
	}
	return profiles, having
}

func (c *Counts) isolate() {
	total, order, m := 0, make([]int, len(c.Profiles)), c.matcher()
	for i, p := range c.Profiles {
		total, order[i] = total+p.Traces, i
	}
	for i := range c.Profiles {
		if 100*c.Profiles[i].Traces >= total {
			continue
		}
		distances := m.distancesFrom(&c.Profiles[i])
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
		for near, traces := 0, 0; 100*traces < total; near++ {
			traces += c.Profiles[order[near]].Traces
			c.Profiles[i].Isolation = short(distances[order[near]])
		}
	}
}

func (c *Counts) validate(symbols int) error {
	valid := len(c.Weights) == symbols+1 && slices.Min(c.Weights) >= 0 && len(c.Profiles) > 0
	for _, p := range c.Profiles {
		valid = valid && len(p.Events) == len(p.Counts) && p.Isolation >= 0 && slices.IsSorted(p.Events) &&
			(len(p.Events) == 0 || p.Events[0] >= 0 && int(slices.Max(p.Events)) < symbols && slices.Min(p.Counts) > 0)
	}
	if !valid {
		return errors.New("the detector's counts do not fit its alphabet")
	}
	return nil
}

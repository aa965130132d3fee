package anomaly

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/flexgo/flexgo/framework/trace"
)

// Precedence holds the rules that an event waits for another. An automaton would need a
// state for each way of interleaving threads to see the same.
type Precedence struct {
	// Rules has a list for each symbol.
	Rules [][]Rule `json:"rules"`
}

// A Rule says that an event never occurs more often than Awaits has so far.
type Rule struct {
	Awaits trace.Symbol `json:"awaits"`
	// Surprise is the logarithm of the odds against a breach.
	Surprise float64 `json:"surprise"`
}

// learnPrecedence takes for evidence only the times that one event came directly
// after the other. Events far apart keep their order by chance, until one day they do not.
func learnPrecedence(set *trace.Set) *Precedence {
	const mostRules, leastOdds = 32, 10
	adjacent := make(map[[2]trace.Symbol]int)
	for _, t := range set.All() {
		for i := 1; i < len(t); i++ {
			if t[i] != t[i-1] {
				adjacent[[2]trace.Symbol{t[i], t[i-1]}]++
			}
		}
	}
	p := &Precedence{Rules: make([][]Rule, set.Alphabet.Len())}
	for _, pair := range slices.SortedFunc(maps.Keys(adjacent), func(a, b [2]trace.Symbol) int {
		return cmp.Or(adjacent[b]-adjacent[a], slices.Compare(a[:], b[:]))
	}) {
		if rules := &p.Rules[pair[0]]; len(*rules) < mostRules && 2*adjacent[pair] >= leastOdds {
			*rules = append(*rules, Rule{Awaits: pair[1]})
		}
	}
	breaches, c := make([][]int32, len(p.Rules)), p.checker()
	for event, rules := range p.Rules {
		breaches[event] = make([]int32, len(rules))
	}
	for _, t := range set.All() {
		c.each(t, func(position, rule int) { breaches[t[position]][rule]++ })
	}
	for event, rules := range p.Rules {
		for i := range rules {
			support := adjacent[[2]trace.Symbol{trace.Symbol(event), rules[i].Awaits}]
			rules[i].Surprise = short(math.Log(float64(support) / (float64(breaches[event][i]) + 0.5)))
		}
		p.Rules[event] = append([]Rule{}, slices.DeleteFunc(rules, func(r Rule) bool { return r.Surprise < math.Log(leastOdds) })...)
	}
	return p
}

func (p *Precedence) validate(symbols int) error {
	if len(p.Rules) != symbols || slices.ContainsFunc(slices.Concat(p.Rules...), func(r Rule) bool { return r.Awaits < 0 || int(r.Awaits) >= symbols }) {
		return errors.New("the detector's rules do not fit its alphabet")
	}
	return nil
}

// A checker applies the rules, for one goroutine.
type checker struct {
	*Precedence
	seen []int32 // by symbol; all zero between traces
}

func (p *Precedence) checker() *checker { return &checker{p, make([]int32, len(p.Rules)+1)} }

func (c *checker) each(symbols []trace.Symbol, breached func(position, rule int)) {
	for position, event := range symbols {
		if c.seen[event]++; int(event) == len(c.Rules) {
			continue
		}
		for i, rule := range c.Rules[event] {
			if c.seen[event] > c.seen[rule.Awaits] {
				breached(position, i)
			}
		}
	}
	for _, event := range symbols {
		c.seen[event] = 0
	}
}

type breach struct {
	position int
	awaits   trace.Symbol
	surprise float64
}

func (c *checker) worst(symbols []trace.Symbol) (worst breach) {
	c.each(symbols, func(position, i int) {
		if rule := c.Rules[symbols[position]][i]; rule.Surprise > worst.surprise {
			worst = breach{position, rule.Awaits, rule.Surprise}
		}
	})
	return worst
}

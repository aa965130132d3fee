package active

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// errRevised restarts a learner that was told something wrong. The cache makes that cheap.
var errRevised = errors.New("an answer was overruled")

// A ballot counts the outputs that one word has ended in.
type ballot struct {
	votes         map[int32]int
	leader, total int32
}

func (b *ballot) add(output int32) {
	if b.votes == nil {
		b.votes, b.leader = make(map[int32]int), output
	}
	if b.votes[output], b.total = b.votes[output]+1, b.total+1; b.votes[output] > b.votes[b.leader] {
		b.leader = output
	}
}

func (b *ballot) dissent() int { return int(b.total) - b.votes[b.leader] }

// A flaky answer is one that loses by six to one. Too many others, and the word has two answers.
func (b *ballot) decided() bool { return b.votes[b.leader] >= 6*b.dissent()+2 }
func (b *ballot) hung() bool    { return b.dissent() >= 8 }

// poll asks a word outside the cache, until its last output is decided or hung, but at least the given number of times.
func (c *cache) poll(b *ballot, word Word, least int32) {
	for !b.hung() && (b.total < least || !b.decided()) {
		c.reset()
		c.at = Unknown
		var output int32
		for i, input := range word {
			output = c.step(input, func() Word { return word[:i+1] })
		}
		b.add(output)
	}
}

// vote settles a node that has had two outputs.
func (c *cache) vote(node, other int32) {
	before, word := c.Outputs[node], c.To(node)
	var b ballot
	b.add(before)
	b.add(other)
	if c.poll(&b, word, 0); b.hung() {
		c.refuseNondeterminism(word, b)
	}
	overruled := b.leader != before
	if overruled && c.isRecalled(node) && (c.seen[node] || !c.flaky) {
		Halt(c.journal.outdated(fmt.Sprintf("it now answers %s with %q and not %q", c.spell(word), c.target.Outputs.Name(b.leader), c.target.Outputs.Name(before))))
	}
	// An answer that is overruled went wrong when it was first given. Any other did just now.
	if when, early := c.firstGiven[node]; early && overruled && b.dissent() == 1 {
		c.lastFault = max(c.lastFault, when)
	} else {
		c.lastFault = c.Symbols
	}
	trusted := !c.flaky || overruled && c.seen[node]
	c.Outputs[node], c.seen[node], c.flaky, c.Outvoted = b.leader, true, true, c.Outvoted+b.dissent()
	if c.note(node); trusted {
		Halt(errRevised)
	}
}

// refuseDrift tells a system that has changed for good from a flaky one, whose faults would not all come early.
func (c *cache) refuseDrift() {
	const coincidence = 1e-4
	if c.Outvoted > 1 && math.Pow(float64(c.lastFault)/float64(c.Symbols), float64(c.Outvoted)) < coincidence {
		Halt(fmt.Errorf("the target gave %d answers early on that it never gave again, so a reset does not seem to restore its state", c.Outvoted))
	}
}

// confirm repeats a word until each of its outputs has been seen twice.
func (c *cache) confirm(node int32) {
	for n := node; n != 0; n = c.Parent[n] {
		for !c.seen[n] {
			c.repeat(n)
		}
	}
}

// refuseNondeterminism cuts parts out of a word for as long as it keeps two answers, and reports what is left.
func (c *cache) refuseNondeterminism(word Word, b ballot) {
	const tries = 24
	shorten := func(shorter Word) bool {
		var trial ballot
		if c.poll(&trial, shorter, tries); trial.hung() {
			word, b = shorter, trial
		}
		return trial.hung()
	}
	// If the budget ends this, the word so far will do.
	_ = Guard(func() {
		for size := len(word) - 1; size > 0; size = min(size-1-size/8, len(word)-1) {
			for first := len(word) - size; first >= 0 && size < len(word); first -= 1 + size/8 {
				if first+size <= len(word) {
					shorten(slices.Concat(word[:first], word[first+size:]))
				}
			}
		}
		const fewEnough = 300
		for n, shorter := range allWords(c.target.Inputs.Len(), len(word)-1) {
			if n > fewEnough || len(shorter) > 0 && shorten(slices.Clone(shorter)) {
				break
			}
		}
	})
	var answers []string
	for output, votes := range b.votes {
		answers = append(answers, fmt.Sprintf("%q (%d times)", c.target.Outputs.Name(output), votes))
	}
	slices.Sort(answers)
	Halt(fmt.Errorf("the target is not deterministic: it answers %s with %s or %s", c.spell(word), answers[0], answers[1]))
}

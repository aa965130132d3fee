package active

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Counts are the exact costs of a run.
type Counts struct {
	// Queries is the distinct words that the target was asked. An extension of the last one is not another.
	Queries int `json:"queries"`
	Resets  int `json:"resets"`
	Symbols int `json:"symbols"`
	// Counterexamples leaves out the last proposal, which has none.
	Counterexamples int `json:"counterexamples"`
	// Tests is how many tests the last hypothesis passed, if its teacher runs any.
	Tests int `json:"tests"`
}

// maxCache bounds the cache, in 32-bit words.
const maxCache = 1 << 29

var (
	errBudget = errors.New("the budget ran out")
	errMemory = fmt.Errorf("the answers exceed the limit of %d GiB; the target may not be regular", maxCache>>28)
)

// A cache stands between everyone and the target, and counts what gets through.
type cache struct {
	*tree
	Counts
	ctx          context.Context
	target       Target
	budget       int
	prefixClosed bool
	at           int32 // the node that the system has reached, or unknown
}

// answer appends the answer to a word.
func (c *cache) answer(answer, word Word) Word {
	if c.size() > maxCache {
		Halt(errMemory)
	}
	if c.target.System != nil {
		return c.outputsOf(answer, word)
	}
	node := int32(0)
	for _, input := range word {
		if c.prefixClosed && c.outputs[node] == 0 {
			return append(answer, 0)
		}
		node = c.grow(node, input)
	}
	if c.outputs[node] == unknown {
		c.record(node, c.label(word))
		c.Queries++
	}
	return append(answer, c.outputs[node])
}

func (c *cache) record(node, label int32) {
	c.outputs[node] = label
	// By Berg et al. (2005), every prefix of an accepted word is accepted.
	for c.prefixClosed && label == 1 && node != 0 {
		node = c.Parent[node]
		c.outputs[node] = 1
	}
}

func (c *cache) label(word Word) int32 {
	c.spend(1, len(word))
	accepted, err := c.target.Accepts(c.ctx, word)
	if c.check(err, word); accepted {
		return 1
	}
	return 0
}

func (c *cache) outputsOf(answer, word Word) Word {
	node, known := int32(0), 0
	reached := unknown // how far along the word the system stands
	for ; known < len(word) && c.find(node, word[known]) != 0; known++ {
		node = c.find(node, word[known])
		if answer = append(answer, c.outputs[node]); node == c.at {
			reached = known + 1
		}
	}
	if known == len(word) {
		return answer
	}
	if reached == unknown {
		c.reset()
		c.Queries, reached = c.Queries+1, 0
	}
	for _, input := range word[reached:] {
		c.step(input)
	}
	first := len(answer)
	for at := c.at; at != node; at = c.Parent[at] {
		answer = append(answer, c.outputs[at])
	}
	slices.Reverse(answer[first:])
	return answer
}

func (c *cache) reset() {
	c.spend(1, 0)
	c.check(c.target.System.Reset(c.ctx), nil)
	c.at = 0
}

// step moves the system on, and checks its output against any earlier one.
func (c *cache) step(input int32) {
	c.spend(0, 1)
	output, err := c.target.System.Step(c.ctx, input)
	if err != nil {
		c.check(err, append(c.To(c.at), input))
	}
	c.at = c.grow(c.at, input)
	if before := c.outputs[c.at]; before != unknown && before != output {
		c.changed(c.To(c.at), c.target.Outputs.Name(before), c.target.Outputs.Name(output))
	}
	c.outputs[c.at] = output
}

// repeat asks a known word again, to catch a target that changes its answers.
func (c *cache) repeat(node int32) {
	word := c.To(node)
	if c.target.System != nil {
		c.reset()
		for _, input := range word {
			c.step(input)
		}
	} else if before := c.outputs[node]; before != unknown && c.label(word) != before {
		c.changed(word, fmt.Sprint(before == 1), fmt.Sprint(before != 1))
	}
}

// audit repeats some known words.
func (c *cache) audit(words int, rng *rand.Rand) {
	for tries := 20 * words; tries > 0 && words > 0; tries-- {
		if node := rng.Int32N(int32(len(c.outputs))); c.outputs[node] != unknown {
			c.repeat(node)
			words--
		}
	}
}

func (c *cache) changed(word Word, before, after string) {
	if c.prefixClosed {
		Halt(fmt.Errorf("the target is not prefix-closed, or changed its answer to %s", c.spell(word)))
	}
	Halt(fmt.Errorf("the target changed its answer to %s from %q to %q", c.spell(word), before, after))
}

func (c *cache) alive() {
	if c.ctx.Err() != nil {
		Halt(context.Cause(c.ctx))
	}
}

func (c *cache) spend(resets, symbols int) {
	if c.budget > 0 && c.Resets+c.Symbols+resets+symbols > c.budget {
		Halt(errBudget)
	}
	c.Resets, c.Symbols = c.Resets+resets, c.Symbols+symbols
}

func (c *cache) check(err error, word Word) {
	if err != nil {
		Halt(fmt.Errorf("the target failed on %s: %w", c.spell(word), err))
	}
}

func (c *cache) spell(word Word) string {
	if len(word) == 0 {
		return "the empty word"
	}
	return fmt.Sprintf("%.300q", strings.Join(c.target.Inputs.Spell(word), " "))
}

package active

import (
	"sync"
)

// prefetch asks the unknown words of a batch on all instances at once. It does
// nothing for one instance, where a word asked in turn can stop early.
func (c *cache) prefetch(words []Word) {
	systems := c.target.Systems
	if len(systems) < 2 {
		return
	}
	var wanted []Word
	for _, word := range words {
		if !c.knows(word) && c.affords(1+len(word)) {
			c.spend(1, len(word))
			wanted, c.news = append(wanted, word), c.news+1
		}
	}
	outputs, failures := make([][]string, len(wanted)), make([]error, len(wanted))
	// The instances wait more than they work, so they are not counted as jobs.
	var running sync.WaitGroup
	for first, system := range systems[:min(len(systems), len(wanted))] {
		running.Go(func() {
			for i := first; i < len(wanted) && (i == first || failures[i-len(systems)] == nil); i += len(systems) {
				failures[i] = system.Reset(c.ctx)
				for j := 0; j < len(wanted[i]) && failures[i] == nil; j++ {
					var output string
					output, failures[i] = system.Step(c.ctx, c.target.Inputs.Name(wanted[i][j]))
					outputs[i] = append(outputs[i], output)
				}
			}
		})
	}
	running.Wait()
	for i, word := range wanted {
		c.at, c.Queries = Unknown, c.Queries+1
		c.check(failures[i], word[:len(outputs[i])])
		node := int32(0)
		for j, input := range word {
			if node = c.extend(node, input); c.Outputs[node] == Unknown {
				c.recall(node)
			}
			if !c.observe(node, c.target.Outputs.Add(outputs[i][j])) {
				break
			}
		}
	}
}

func (c *cache) knows(word Word) bool {
	node := int32(0)
	for _, input := range word {
		if node = c.Find(node, input); node == 0 || c.Outputs[node] == Unknown && !c.recall(node) {
			return false
		}
	}
	return true
}

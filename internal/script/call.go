package script

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"go.starlark.net/starlark"

	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/internal/pipeline"
)

// A call is one call of a binding: its arguments, and all that it may need from its surroundings.
type call struct {
	ctx      context.Context
	script   *Script
	pipeline *pipeline.Pipeline
	thread   *starlark.Thread
	state    *threadState

	parameters parameters
	args       starlark.Tuple
	kwargs     []starlark.Tuple

	// settings override the run's own for this call. [call.unpack] fills them from the signature's **settings.
	settings param.Values
}

func newCall(thread *starlark.Thread, parameters parameters, args starlark.Tuple, kwargs []starlark.Tuple) *call {
	state := thread.Local(threadStateKey).(*threadState)
	return &call{
		ctx:        state.ctx,
		script:     state.script,
		pipeline:   state.script.env.Pipeline,
		thread:     thread,
		state:      state,
		parameters: parameters,
		args:       args,
		kwargs:     kwargs,
	}
}

// unpack stores the arguments through pointers, one for each parameter in the order of the signature.
// An optional argument that is left out or None leaves its variable as it was. So a binding sets the defaults
// first, and uses a variable such as *int if it must know whether the argument was given.
func (c *call) unpack(targets ...any) error {
	var declared []starlark.Tuple
	c.settings = param.Values{}
	for _, kwarg := range c.kwargs {
		name := string(kwarg[0].(starlark.String))
		value := kwarg[1]
		if !c.parameters.variadic || c.parameters.has(name) {
			declared = append(declared, kwarg)
		} else if value != starlark.None {
			c.settings[name] = toSetting(value)
		}
	}
	pairs := make([]any, 0, 2*len(targets))
	for i, target := range targets {
		pairs = append(pairs, c.parameters.names[i], unpackerFor(target))
	}
	// [function.builtin] puts the function's name before every error, so UnpackArgs is given none.
	if err := starlark.UnpackArgs("", c.args, declared, pairs...); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), ": "))
	}
	return nil
}

// seed returns the seed that the script gave. If it gave none, seed takes the next from the thread's random stream.
// A given seed may be negative, as the result of hash() often is.
func (c *call) seed(given *int) uint64 {
	if given != nil {
		return uint64(*given)
	}
	return c.state.nextSeed()
}

// rng returns a random generator that starts from [call.seed].
func (c *call) rng(given *int) *rand.Rand { return seed.Rand(c.seed(given)) }

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"syscall"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/plugin"
	"github.com/flexgo/flexgo/framework/pta"
)

type judging func() merge.Evidence

func (j judging) Judge(*merge.Pair) merge.Evidence { return j() }

// serveFaults is a plugin with one component for each way of going wrong. If ONLY is set, it offers just that one.
func serveFaults() {
	var set plugin.Set
	offered := func(name string) bool { return slices.Contains([]string{"", name}, os.Getenv("ONLY")) }
	for name, fault := range map[string]func(){
		"panics":  func() { panic("out of cheese") },
		"exits":   func() { os.Exit(3) },
		"blocks":  func() { select {} },
		"stops":   func() { _ = syscall.Kill(os.Getpid(), syscall.SIGSTOP); select {} },
		"chatty":  func() { fmt.Println("on standard output") },
		"alergia": func() {},
		"nan":     func() {},
	} {
		if !offered(name) {
			continue
		}
		set.Heuristics = append(set.Heuristics, merge.Method{Name: name, Help: "faulty", New: func(param.Values, *pta.Tree) merge.Heuristic {
			fmt.Fprintln(os.Stderr, "last words")
			fault()
			return judging(func() merge.Evidence { return merge.Evidence{Score: map[bool]float64{true: math.NaN()}[name == "nan"]} })
		}})
	}
	for name, state := range map[string]automaton.State{
		"dangling":   {End: 1, Transitions: []automaton.Transition{{Target: 7, Weight: 1}}},
		"nan-weight": {End: math.NaN()},
	} {
		if offered(name) {
			set.Learners = append(set.Learners, learn.Learner{Name: name, Learn: func(_ context.Context, job learn.Job) (learn.Result, error) {
				return learn.Result{Members: []automaton.Machine{&automaton.PDFA{Alphabet: job.Tree.Alphabet, States: []automaton.State{state}}}}, nil
			}})
		}
	}
	for name, pick := range map[string]func(c ensemble.Choice) ([]int, error){
		"stray":   func(c ensemble.Choice) ([]int, error) { return slices.Repeat([]int{99}, c.Keep), nil },
		"refuses": func(ensemble.Choice) ([]int, error) { return nil, errors.New("not today") },
		"moody":   func(c ensemble.Choice) ([]int, error) { return rand.Perm(len(c.Quality))[:c.Keep], nil },
		"deaf": func(c ensemble.Choice) ([]int, error) {
			for len(c.Quality) > 100 {
				_ = rand.Int()
			}
			return []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}[:c.Keep], nil
		},
	} {
		if offered(name) {
			set.Pruners = append(set.Pruners, ensemble.Pruner{Name: name, Help: "faulty", Pick: func(_ context.Context, c ensemble.Choice) ([]int, error) { return pick(c) }})
		}
	}
	for name, learn := range map[string]func(active.Oracle, active.Job){
		"quitter":  func(active.Oracle, active.Job) {},
		"foreign":  func(o active.Oracle, _ active.Job) { o.Ask(active.Word{9}) },
		"careless": func(o active.Oracle, j active.Job) { o.Propose(&automaton.Table{Width: j.Inputs, Label: []int32{0}}) },
	} {
		if offered(name) {
			set.ActiveLearners = append(set.ActiveLearners, active.Learner{Name: name, Learn: learn})
		}
	}
	plugin.Serve(set)
}

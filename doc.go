// Package flexgo learns state machines. This package is only a map of the others,
// with examples; none of them needs a subprocess.
//
//   - framework/trace reads traces, and framework/pta builds their prefix tree.
//   - framework/learn runs a passive learner, such as those of plugins/alergia.
//   - framework/ensemble compares and prunes members, with plugins/pruners.
//   - framework/anomaly learns a detector.
//   - framework/active runs an active learner, such as those of plugins/lstar.
//   - framework/automaton holds the machines, and framework/modelfile saves and loads them.
//   - framework/merge and framework/plugin are what a plugin's author needs.
package flexgo

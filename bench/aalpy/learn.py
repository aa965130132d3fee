"""Times one AALpy learner on a DFA in flexgo's JSON, and prints the seconds."""

import json
import sys
import time

from aalpy.automata import Dfa
from aalpy.learning_algs import run_KV, run_Lstar
from aalpy.oracles import PerfectKnowledgeEqOracle
from aalpy.SULs import AutomatonSUL


def read_dfa(path: str) -> Dfa:
    with open(path, encoding="utf-8") as file:
        states = json.load(file)["states"]
    return Dfa.from_state_setup(
        {
            f"s{i}": (s["accepting"], {a: f"s{t}" for a, t in zip(s["on"], s["to"])})
            for i, s in enumerate(states)
        }
    )


def main(algorithm: str, path: str) -> None:
    target = read_dfa(path)
    inputs = target.get_input_alphabet()
    system = AutomatonSUL(read_dfa(path))
    teacher = PerfectKnowledgeEqOracle(inputs, system, target)
    learn = {"rivest-schapire": run_Lstar, "kearns-vazirani": run_KV}[algorithm]

    started = time.perf_counter()
    model = learn(inputs, system, teacher, "dfa", cex_processing="rs", print_level=0)
    seconds = time.perf_counter() - started
    if model.size != target.size:
        sys.exit(f"AALpy learned {model.size} of {target.size} states")
    print(seconds)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])

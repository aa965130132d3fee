"""Times one flexgo learner through its plugin, and prints the seconds."""

ALGORITHM = param("algorithm", "")
PATH = param("path", "")

def main():
    target = models.read(PATH)
    active.learn(generate.dfa(2), algorithm = ALGORITHM)  # starts the plugin
    started = clock()
    run = active.learn(target, algorithm = ALGORITHM)
    seconds = clock() - started
    if run["states"] != target.states:
        fail("flexgo learned %d of %d states" % (run["states"], target.states))
    print(seconds)

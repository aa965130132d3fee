"""Mines a log with Drain3's defaults, and prints how many templates it has."""

import sys
import time

from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig

# Drain3 is quadratic where each line makes a new cluster.
# Stopping it can only flatter its time.
LONGEST_SECONDS = 30


def main(path: str) -> None:
    miner = TemplateMiner(config=TemplateMinerConfig())
    started = time.perf_counter()
    with open(path, encoding="utf-8", errors="replace") as log:
        for number, line in enumerate(log):
            miner.add_log_message(line.rstrip())
            if number % 1000 == 0 and time.perf_counter() - started > LONGEST_SECONDS:
                break
    print(len(miner.drain.clusters))


if __name__ == "__main__":
    main(sys.argv[1])

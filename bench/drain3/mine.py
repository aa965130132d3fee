"""Mines the templates of a log with Drain3's defaults, and prints how many there are."""

import sys

from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig


def main(path: str) -> None:
    miner = TemplateMiner(config=TemplateMinerConfig())
    with open(path, encoding="utf-8", errors="replace") as log:
        for line in log:
            miner.add_log_message(line.rstrip())
    print(len(miner.drain.clusters))


if __name__ == "__main__":
    main(sys.argv[1])

"""Fail if modules import one another in a circle, counting imports in functions and for types.

Run as `python -m scripts.circles`. import-linter's own contract treats a folder as one module, so
it would refuse a registry that imports the games which its package serves.
"""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp


def main() -> None:
    graph = grimp.build_graph("brink", "referee", "solver", cache_dir=None)
    importers = {name: graph.find_modules_that_directly_import(name) for name in graph.modules}
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        _, circle = error.args
        sys.exit(f"An import circle: {' -> '.join(circle)}")


if __name__ == "__main__":
    main()

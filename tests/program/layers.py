"""The source keeps the order of folders in docs/architecture.md, and no files include each other."""

import re
import unittest
from graphlib import TopologicalSorter

from support import ROOT

SOURCE = ROOT / "src"


def includes():
    """Each module, which is a header with its C file, and the others that it includes."""
    uses = {}
    for path in SOURCE.rglob("*.[ch]"):
        module = path.relative_to(SOURCE).with_suffix("").as_posix()
        found = re.findall(r'#include "(.*)\.h"', path.read_text(encoding="utf-8"))
        uses.setdefault(module, set()).update(set(found) - {module})
    return uses


class Layers(unittest.TestCase):
    def test_a_folder_uses_only_those_above_it(self):
        table = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").split("\n## ")[0]
        order = re.findall(r"^\| `(\w+)` \|", table, re.M)
        self.assertEqual(set(order), {path.name for path in SOURCE.iterdir()})
        for module, used in includes().items():
            for other in used:
                self.assertLessEqual(*(order.index(name.split("/")[0]) for name in (other, module)), f"{module} uses {other}")

    def test_there_are_no_circles(self):
        uses = includes()
        self.assertEqual(set(TopologicalSorter(uses).static_order()), set(uses))


if __name__ == "__main__":
    unittest.main()

"""The tests that are run again on other devices, and under sanitizers."""
import fnmatch
import os

import lit.formats
import lit.Test


def read_rows(name):
    """The lines of a list beside this file, without comments."""
    path = os.path.join(os.path.dirname(__file__), name)
    with open(path, encoding="utf-8") as rows:
        return [row.strip() for row in rows
                if row.strip() and not row.startswith("#")]


class EndToEndTests(lit.formats.ShTest):
    def __init__(self, driver):
        super().__init__()
        self.patterns = read_rows("end-to-end.txt")
        excuses = (row.split(maxsplit=2) for row in read_rows("excused.txt"))
        self.excused = {test: why for who, test, why in excuses
                        if who == driver}

    def getTestsForPath(self, suite, path, *configs):
        if any(fnmatch.fnmatch("/".join(path), pattern)
               for pattern in self.patterns):
            yield from super().getTestsForPath(suite, path, *configs)

    def execute(self, test, lit_config):
        why = self.excused.get("/".join(test.path_in_suite))
        if why:
            return lit.Test.Result(lit.Test.UNSUPPORTED, why)
        return super().execute(test, lit_config)

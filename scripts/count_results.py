"""Prints the closing line of a test run from lit's JSON report."""
import json
import sys
from collections import Counter


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as report:
        codes = Counter(test["code"] for test in json.load(report)["tests"])
    passed = codes.pop("PASS", 0)
    skipped = codes.pop("UNSUPPORTED", 0) + codes.pop("SKIPPED", 0)
    codes.pop("EXCLUDED", 0)
    line = f"{passed} passed, {sum(codes.values())} failed"
    print(f"{line}, {skipped} skipped" if skipped else line)


if __name__ == "__main__":
    main()

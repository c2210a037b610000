"""Writes a program of random kernels that checks them against the host.

Usage: random_kernels.py SEED COUNT > program.cpp

Every kernel is free of undefined behaviour and of races, so its output is
fixed. See differential.h for the names that the kernels use.
"""
import random
import sys

VARIABLES = ["a", "b", "c", "d", "e"]
# The same in the whole work-group, so they may decide about barriers.
UNIFORM = ["u", "v"]
SLOTS = 8
GROUP_SHAPES = [(1, 1, 1), (1, 1, 7), (1, 1, 16), (1, 1, 64), (1, 1, 100),
                (1, 1, 128), (1, 4, 16), (1, 8, 8), (1, 5, 3), (1, 2, 64),
                (2, 3, 5), (2, 2, 32), (3, 20, 1)]


class Kernel:
    def __init__(self, rng):
        self.rng = rng
        self.names = 0
        self.counters = []
        self.in_scope = []

    def pick(self, *choices):
        """Evaluates one of the choices."""
        choice = self.rng.choice(choices)
        return choice() if callable(choice) else choice

    def number(self):
        return self.pick("0u", "1u", "2u", "3u", "4u", "7u", "8u", "15u",
                         "16u", "31u", "32u", "63u", "64u", "100u",
                         "0xfffffff0u", "0x7ffffff8u", "0xffffffffu",
                         lambda: f"{self.rng.getrandbits(32)}u")

    def counter(self):
        self.counters.append(f"i{len(self.counters)}")
        return self.counters[-1]

    def label(self):
        self.names += 1
        return f"label{self.names}"

    def uniform(self):
        # `same[lid]` is uniform, but the compiler cannot know.
        return self.pick(*UNIFORM, "group", "m.parameter", "m.same[lid]",
                         self.number,
                         lambda: f"({self.uniform()} + {self.uniform()})",
                         lambda: f"({self.uniform()} >> 1)")

    def index(self):
        """Nearly linear in the id, and often out of bounds or wrapping."""
        def inner():
            return self.index()
        return self.pick(
            "gid", "gid", "lid", "x", "lane", *self.in_scope, self.uniform,
            lambda: f"({inner()} + {self.uniform()})",
            lambda: f"({inner()} - {self.number()})",
            lambda: f"({self.number()} - {inner()})",
            lambda: f"({inner()} * {self.rng.randint(2, 5)}u)",
            lambda: f"({inner()} {self.pick('&', '|', '^')} {self.number()})",
            lambda: f"({inner()} >> {self.rng.randint(1, 6)})",
            lambda: f"({inner()} {self.pick('/', '%')} "
                    f"{self.pick('16u', '64u', '3u', '96u', 'm.divisor')})",
            lambda: f"std::min({inner()}, {self.uniform()})")

    def load(self):
        at = self.index()
        return self.pick(
            f"({at} < Words ? m.in[{at}] : 5u)",
            f"(int({at}) >= 0 && int({at}) < int(Words) ? m.in[int({at})] "
            ": 6u)",
            f"({at} < Words * 4 ? m.bytes()[{at}] : 7u)",
            f"({at} < Words / 3 ? m.triples()[{at}].x ^ m.triples()[{at}].z "
            ": 8u)",
            f"m.in[{at} % Words]",
            lambda: f"m.in[{self.value(1)} % Words]")

    def neighbours(self):
        """Several loads in one block, near each other."""
        array = self.pick("m.in", "m.in", "m.bytes()")
        start = self.pick("lid", "lid", "lid * 2", "lid * 7",
                          lambda: f"{self.value(0)} % 900")
        offsets = self.rng.sample(range(9), self.rng.randint(2, 7))
        return "(" + " + ".join(f"{array}[{start} + {offset}] * {offset + 1}u"
                                for offset in offsets) + ")"

    def value(self, depth=3):
        if depth == 0:
            return self.pick(*VARIABLES, *VARIABLES, self.index, self.uniform)

        def inner():
            return self.value(depth - 1)
        return self.pick(
            inner, inner, self.load, self.neighbours,
            lambda: f"({inner()} {self.rng.choice('+-*&|^')} {inner()})",
            lambda: f"({inner()} + {inner()})",
            lambda: f"({inner()} {self.pick('<<', '>>')} ({inner()} & 31))",
            lambda: f"({self.condition(depth - 1)} ? {inner()} : {inner()})",
            lambda: self.pick("divide", "remainderOf", "divideSigned",
                              "divideWide", "viaFloat", "viaStruct")
            + f"({inner()}, {inner()})",
            lambda: f"unsigned({self.pick('int8_t', 'uint16_t')}({inner()}))",
            lambda: f"{self.pick('array', 'small')}[{inner()} % 6]",
            lambda: f"pairs[{inner()} % 3].{self.pick('low', 'high')}")

    def condition(self, depth=1):
        return self.pick(
            lambda: f"({self.value(depth)} & 1)",
            lambda: f"({self.value(depth)} % 5 != 0)",
            lambda: f"({self.index()} {self.pick('<', '>', '==', '>=')} "
                    f"{self.uniform()})",
            lambda: f"(int({self.index()}) < int({self.number()}))",
            lambda: f"({self.uniform()} & 1)",
            lambda: f"({self.uniform()} & 2)",
            lambda: f"({self.condition(0)} {self.pick('&&', '||')} "
                    f"{self.condition(0)})")

    def simple(self):
        target = self.rng.choice(VARIABLES)
        slot = self.rng.randrange(SLOTS)
        return self.pick(
            lambda: f"{target} = {self.value()};",
            lambda: f"{target} += {self.value()};",
            lambda: f"{target} = {self.neighbours()};",
            lambda: f"for (unsigned k = 0, at = {self.value(0)} % 900; "
                    f"k < m.divisor; ++k) {target} = {target} * 3 + "
                    "m.in[at + k];",
            lambda: f"{target} = {self.index()};",
            lambda: f"{target} = {self.number()};",
            lambda: f"{self.pick('array', 'small')}[{self.value(1)} % 6] = "
                    f"{self.value(1)};",
            lambda: f"pairs[{self.value(0)} % 3] = "
                    f"pairs[{self.value(0)} % 3];",
            lambda: f"bump({self.condition(0)} ? &array[{self.value(0)} % 6] "
                    f": &array[1], {self.value(0)});",
            lambda: f"m.rows[{slot} * m.items + gid] += {self.value(2)};",
            lambda: f"m.fields[gid * 3 + {slot % 3}] = {self.value(1)}; "
                    f"m.fields[gid * 3 + {(slot + 1) % 3}] = {target};",
            lambda: f"w.add(m.totals[{self.pick('0', self.index)} % 4], "
                    f"{self.value(1)});")

    def loop(self, bound, body):
        i = self.counter()
        start = self.pick("0", "0", "lane") if bound == self.value else "0"
        limit = f"{start} + {bound() if bound != self.value else bound(0)} % 4"
        self.in_scope.append(i)
        text = body()
        self.in_scope.pop()
        return self.pick(
            f"for ({i} = {start}; {i} < {limit}; ++{i}) {{ {text} }}",
            f"{i} = {start}; do {{ {text} }} while (++{i} < {limit});")

    def tangle(self, depth, jumps):
        """Labels with jumps among them, which makes irreducible loops."""
        labels = [self.label() for _ in range(self.rng.randint(2, 3))]
        jumps = jumps + [f"if (fuel && fuel--) goto {to};" for to in labels]
        text = f"if {self.condition()} goto {labels[-1]};"
        for label in labels:
            text += (f" {label}: {self.block(depth - 1, jumps)} "
                     f"if {self.condition()} {{ {self.rng.choice(jumps)} }}")
        return text

    def statement(self, depth, jumps):
        def block(more=()):
            return self.block(depth - 1, jumps + list(more))

        def loop_body():
            return block(["break;", "continue;"])

        def skip():
            out = self.label()
            return f"{block([f'goto {out};'] * 2)} {out}:;"

        def switch():
            cases = " ".join(f"case {n}: {block()} {self.pick('break;', '')}"
                             for n in self.rng.sample(range(5), 3))
            chooser = self.pick(self.uniform, lambda: self.value(1))
            return f"switch ({chooser} % 5) {{ {cases} default: {block()} }}"

        def jump():
            if not jumps:
                return self.simple()
            return (f"if {self.condition()} {{ {self.simple()} "
                    f"{self.rng.choice(jumps)} }}")

        if depth <= 0:
            return self.pick(self.simple, self.simple, jump)
        return self.pick(
            self.simple, jump, skip, switch,
            lambda: f"if {self.condition()} {{ {block()} }}",
            lambda: f"if {self.condition()} {{ {block()} }} "
                    f"else {{ {block()} }}",
            lambda: self.loop(self.value, loop_body),
            lambda: self.loop(self.uniform, loop_body),
            lambda: self.tangle(depth, jumps))

    def block(self, depth, jumps):
        return " ".join(self.statement(self.rng.randint(0, max(depth, 0)),
                                       jumps)
                        for _ in range(self.rng.randint(1, 2)))

    def collective(self):
        target = self.rng.choice(VARIABLES)
        scope = self.pick("Sub", "Work")
        return self.pick(
            lambda: f"w.local[lid] = {self.value(1)}; w.barrier(); "
                    f"{target} += w.local[{self.index()} % size]; "
                    "w.barrier();",
            "w.barrier();",
            lambda: f"{target} ^= w.template "
                    f"{self.pick('sum', 'maximum', 'sumBefore')}<{scope}>("
                    f"{self.value(1)});",
            lambda: f"{target} += w.template broadcast<{scope}>("
                    f"{self.value(1)}, {self.uniform()});",
            lambda: f"{target} += w.template any<{scope}>("
                    f"{self.condition()});",
            lambda: f"{target} += w.shuffle({self.value(1)}, {self.index()});",
            lambda: f"u += w.template sum<Work>({self.value(0)}) % 3;")

    def converged(self, depth, jumps=()):
        """Code that the whole work-group runs together."""
        def inner(more=()):
            return self.converged(depth - 1, (*jumps, *more))

        choices = [self.collective, lambda: self.block(2, []),
                   lambda: f"v = {self.uniform()};"]
        if jumps:
            choices.append(lambda: f"if ({self.uniform()} & 1) "
                                   + self.rng.choice(jumps))
        if depth > 0:
            choices += [
                lambda: f"if ({self.uniform()} & 1) {{ {inner()} }} "
                        f"else {{ {inner()} }}",
                lambda: self.loop(self.uniform,
                                  lambda: inner(["break;", "continue;"]))]
        return " ".join(self.pick(*choices)
                        for _ in range(self.rng.randint(1, 3)))

    def text(self, name, in_groups):
        together = self.converged(2) if in_groups else ""
        apart = " ".join(self.statement(3, ["return;"]) for _ in range(2))
        counters = "".join(f", {i} = 0" for i in self.counters)
        return f"""
struct {name} {{
  template <class W> void operator()(W &w, const Memory &m) const {{
    unsigned gid = w.globalId(), lid = w.localId(), x = w.fastestId();
    unsigned lane = w.lane(), group = w.group(), size = w.groupSize();
    unsigned a = gid, b = m.in[gid % Words], c = 1, d = lane, e = group;
    unsigned u = group, v = m.parameter, fuel = 5{counters};
    unsigned array[6] = {{1, 2, a, b}};
    uint8_t small[6] = {{}};
    Pair pairs[3] = {{{{1, a}}, {{2, b}}, {{3, 4}}}};
    {together}
    m.rows[gid] += a + 3 * b + 5 * c + 7 * d + 11 * e;
    {apart}
    m.rows[m.items + gid] += a + 3 * b + 5 * c + 7 * d + 11 * e + array[b % 6];
  }}
}};"""


def main():
    first_seed, count = int(sys.argv[1]), int(sys.argv[2])
    print('#include "differential.h"')
    checks = []
    for seed in range(first_seed, first_seed + count):
        rng = random.Random(seed)
        in_groups = rng.random() < 0.7
        print(Kernel(rng).text(f"Seed{seed}", in_groups))
        shape = rng.choice(GROUP_SHAPES)
        dimensions = max(1, len(shape) - next(
            (at for at, size in enumerate(shape) if size != 1), 2))
        sizes = ", ".join(map(str, shape[-dimensions:]))
        checks.append(f"  {'checkNdRange' if in_groups else 'checkRange'}"
                      f"<Seed{seed}>({seed}, sycl::range({sizes}));")
    print("int main() {", *checks, "  return Failures != 0;", "}", sep="\n")


if __name__ == "__main__":
    main()

"""Turns declarations of built-in functions into code that calls each.

Usage: call_everything.py < PREPROCESSED-HEADER
"""
import re
import sys

ASIDE = re.compile(r"image|sampler|reserve_id|queue|ndrange|clk_event"
                   r"|profiling|get_fence|get_work_dim|printf")
ATTRIBUTE = re.compile(r"__attribute__ *\(\(\w+(\([^()]*\))?\)\)")
DECLARATION = re.compile(r"([\w ]+?) +(\w+) *\(([^()]*)\)")
KEYWORDS = {"const", "volatile", "unsigned", "__global", "__local",
            "__private", "__constant", "__generic", "global", "local"}


def type_of(parameter):
    if "*" in parameter:
        return parameter[:parameter.rindex("*") + 1]
    words = parameter.split()
    named = len([word for word in words if word not in KEYWORDS]) > 1
    return " ".join(words[:-1] if named else words)


print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
text = " ".join(line.strip() for line in sys.stdin if not line.startswith("#"))
calls = 0
for statement in text.split(";"):
    found = DECLARATION.fullmatch(ATTRIBUTE.sub("", statement).strip())
    if not found or "overloadable" not in statement:
        continue
    if ASIDE.search(found[0].replace("enqueued", "")):
        continue
    result, name, parameters = found.groups()
    types = [type_of(each) for each in parameters.split(",")
             if each.strip() not in ("", "void")]
    names = [f"a{index}" for index in range(len(types))]
    signature = ", ".join(map(" ".join, zip(types, names))) or "void"
    calls += 1
    print(f"{result} call{calls}({signature}) "
          f"{{ return {name}({', '.join(names)}); }}")
assert calls > 9000, calls

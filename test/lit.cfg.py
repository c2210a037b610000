"""Runs every test under this folder with the tools of one build."""
import os
import shlex

import lit.formats

config = globals()["config"]
source_dir = os.path.dirname(__file__)
inputs = os.path.join(source_dir, "Inputs")

config.name = "Lanewise"
config.test_format = lit.formats.ShTest()
# A kernel that never ends must fail its test, not stall the run.
lit_config = globals()["lit_config"]
lit_config.maxIndividualTestTime = 240
config.suffixes = [".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = source_dir
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join([
    os.path.join(config.build_dir, "bin"),
    config.llvm_tools_dir,
    inputs,
    config.environment["PATH"],
])
config.environment["SYCL_CACHE_DIR"] = os.path.join(
    config.test_exec_root, "cache")

passes = os.path.join(config.build_dir, "lib", "LanewisePasses.so")
config.substitutions += [
    ("%cxx", f"lanewise++ -O2 -Wall -Werror -I{shlex.quote(inputs)}"),
    ("%opt", f"opt -S -load-pass-plugin {shlex.quote(passes)}"),
    ("%build", config.build_dir),
    ("%root", os.path.dirname(source_dir)),
]

with open("/proc/cpuinfo", encoding="ascii") as cpuinfo:
    config.available_features |= {"avx2", "avx512vl"} & set(
        cpuinfo.read().split())

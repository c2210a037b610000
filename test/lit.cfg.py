"""Runs every test under this folder with the tools of one build.

  --param device=cuda:0  Runs the end-to-end tests on that device instead
  --param require=all    Stops if a tool is missing, rather than skipping tests
"""
import os
import shlex
import shutil
import subprocess
import sys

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
    ("%libclc", "/usr/lib/clc/nvptx64--.bc"),
    ("%to-spirv", "clang --target=spirv64 -cl-std=CL3.0 -O1 -c"),
    ("%build", config.build_dir),
    ("%root", os.path.dirname(source_dir)),
]

with open("/proc/cpuinfo", encoding="ascii") as cpuinfo:
    config.available_features |= {"avx2", "avx512vl"} & set(
        cpuinfo.read().split())

# OpenCL drivers are loaded only where a test names one.
config.environment["ONEAPI_DEVICE_SELECTOR"] = "native_cpu:*"
config.environment["OCL_ICD_VENDORS"] = os.path.join(inputs, "no-drivers")
config.environment["POCL_CACHE_DIR"] = os.path.join(
    config.test_exec_root, "cache", "pocl")
drivers = {
    driver: {
        "OCL_ICD_VENDORS": f"{config.build_dir}/conda/{driver}/etc/OpenCL/"
                           "vendors",
        "ONEAPI_DEVICE_SELECTOR": "opencl:0",
    }
    for driver in ("intel-opencl", "pocl")
}
# It needs a newer oneTBB and libstdc++ than a program would otherwise load.
drivers["intel-opencl"]["LD_LIBRARY_PATH"] = (
    f"{config.build_dir}/conda/intel-opencl/lib")
# Otherwise it compiles each kernel again for each local size.
drivers["pocl"]["POCL_WORK_GROUP_SPECIALIZATION"] = "0"
config.substitutions += [
    (f"%on-{driver}",
     shlex.join(["env", *(f"{key}={value}" for key, value in setup.items())]))
    for driver, setup in drivers.items()
]

present = {driver: os.path.isdir(setup["OCL_ICD_VENDORS"])
           for driver, setup in drivers.items()}
for tool in ("ocloc", "spirv-val"):
    present[tool] = bool(shutil.which(tool, path=config.environment["PATH"]))
present["spirv-translator"] = any(
    shutil.which(f"llvm-spirv-{version}", path=config.environment["PATH"])
    for version in range(19, 23))
present["sanitizer-builds"] = os.path.exists(
    f"{config.build_dir}/address/bin/fuzz-parsers")
for name, is_present in present.items():
    if is_present:
        config.available_features.add(name)
    elif lit_config.params.get("require") == "all":
        lit_config.fatal(f"{name} is missing; scripts/test installs it")
# Many systems keep perf from ordinary users.
if shutil.which("perf") and subprocess.run(
        ["perf", "stat", "--event=cpu-clock", "true"],
        capture_output=True).returncode == 0:
    config.available_features.add("perf")
for tool in ("icpx", "ptxas", "compute-sanitizer"):
    if shutil.which(tool):
        config.available_features.add(tool)
if icpx := shutil.which("icpx"):
    config.substitutions.append(
        ("%dpcpp", os.path.dirname(os.path.dirname(icpx))))

sanitizers = {"address": "address,undefined", "thread": "thread"}
driver = config.variant if config.variant in drivers else None
device = "opencl:0" if driver else lit_config.params.get("device")
backend = device.split(":")[0] if device else "native_cpu"
config.available_features.add(f"device-{backend}")
if device or config.variant:
    sys.path.append(inputs)
    from end_to_end import EndToEndTests
    config.name += f" on {config.variant or device}"
    config.test_format = EndToEndTests(config.variant or backend)
    config.test_exec_root = os.path.join(
        config.build_dir, "test", "on", config.variant or backend)
if config.variant in sanitizers:
    config.unsupported = not present["sanitizer-builds"]
    config.substitutions.insert(0, (
        "%cxx", f"%cxx -fsanitize={sanitizers[config.variant]} "
        "-fno-sanitize-recover=all -gline-tables-only "
        f"--start-no-unused-arguments -Wl,-rpath,%build/lib-{config.variant} "
        "--end-no-unused-arguments"))
    # LLVM's allocators are inline, and only Lanewise's copies would poison.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
if device:
    config.environment["ONEAPI_DEVICE_SELECTOR"] = device
    del config.environment["OCL_ICD_VENDORS"]
if driver:
    config.environment.update(drivers[driver])
    config.unsupported = not present[driver]
# What SYCL leaves open, and these devices do otherwise than the native CPU.
if driver == "intel-opencl":
    config.substitutions.insert(0, ("%cxx", "%cxx -DDEVICE_SPLITS_ROWS"))
if driver == "pocl":
    config.available_features.add("no-fp16")
    config.substitutions.insert(0, ("%cxx", "%cxx -DDEVICE_LACKS_FP16"))

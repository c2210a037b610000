// The flags that lanewise++ adds to Clang's.

include "llvm/Option/OptParser.td"

// Each of these asks for what Lanewise does anyway, or tunes a step that it
// does not have.
def needless : OptionGroup<"needless">;
class Needless<string name> : Flag<["-"], name>, Group<needless>;
// DPC++'s other flags.
def unsupported : OptionGroup<"unsupported">;

def help : Flag<["--", "-"], "help">, HelpText<"Print this help">;
def version : Flag<["--"], "version">, HelpText<"Print the version">;

def fsycl : Needless<"fsycl">, HelpText<"Accepted, and always implied">;

def default_size : Joined<["-"], "fsycl-default-sub-group-size=">,
  MetaVarName<"<size>">,
  HelpText<"primary, automatic or a number, for kernels and SYCL_EXTERNAL functions that state no size">;
def : Separate<["-"], "fsycl-default-sub-group-size">, Alias<default_size>;

def targets : CommaJoined<["-"], "fsycl-targets=">, MetaVarName<"<targets>">,
  HelpText<"Build ahead of time for native_cpu, spir64, nvidia_gpu_sm_NN, amd_gpu_gfxNNN or intel_gpu_NAME">;

def backend : Separate<["-"], "Xsycl-target-backend">, MetaVarName<"<options>">,
  HelpText<"Options for compiling device code">;
def backend_for : JoinedAndSeparate<["-"], "Xsycl-target-backend=">,
  MetaVarName<"<target> <options>">, HelpText<"The same, for one target">;
def : Separate<["-"], "Xs">, Alias<backend>, MetaVarName<"<options>">,
  HelpText<"Short for -Xsycl-target-backend">;
def backend_joined : Joined<["-"], "Xs">;

def linker : Separate<["-"], "Xsycl-target-linker">, MetaVarName<"<options>">,
  HelpText<"Options for linking device code">;
def linker_for : JoinedAndSeparate<["-"], "Xsycl-target-linker=">,
  MetaVarName<"<target> <options>">, HelpText<"The same, for one target">;

def syclbin : Joined<["-"], "fsyclbin=">, MetaVarName<"<state>">,
  HelpText<"Write a SYCLBIN file in the input, object or executable state">;
def : Flag<["-"], "fsyclbin">, Alias<syclbin>, AliasArgs<["executable"]>,
  HelpText<"Short for -fsyclbin=executable">;

def no_pch : Flag<["-"], "fno-lanewise-pch">,
  HelpText<"Do not precompile the SYCL headers">;

def code_split : Joined<["-"], "fsycl-device-code-split=">;
def sycl_std : Joined<["-"], "sycl-std=">;
def gcc_toolchain : Joined<["--"], "gcc-toolchain=">;

// Intel's names for Clang's flags.
def fp_model : Joined<["-"], "fp-model=">;
def : Separate<["-"], "fp-model">, Alias<fp_model>;
def qopenmp : Flag<["-"], "qopenmp">;
def : Flag<["-"], "fiopenmp">, Alias<qopenmp>;
def xhost : Flag<["-"], "xHost">;

foreach feature = ["unnamed-lambda", "id-queries-fit-in-int", "rdc",
                   "early-optimizations", "dead-args-optimization",
                   "allow-device-image-dependencies"] in {
  def : Needless<"fsycl-" # feature>;
  def : Needless<"fno-sycl-" # feature>;
}
def : Needless<"lsycl">;
def : Needless<"fsycl-device-code-split">;
def : Needless<"fno-sycl-instrument-device-code">;
def : Flag<["--"], "offload-new-driver">, Group<needless>;
def : Joined<["-"], "fsycl-max-parallel-link-jobs=">, Group<needless>;

foreach prefix = ["fsycl", "fno-sycl", "Xsycl", "fintelfpga", "qmkl"] in
  def : Joined<["-"], prefix>, Group<unsupported>;

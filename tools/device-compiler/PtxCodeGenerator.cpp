// Portable IR to an image for NVIDIA GPUs.
#include "formats/PtxImage.h"
#include "llvm-passes/nvptx/Pipeline.h"
#include "tools/device-compiler/CodeGenerator.h"

#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

cl::opt<std::string> MathLibrary("math-library", cl::cat(compilerOptions()),
                                 cl::desc("libdevice or libclc, for PTX"));
cl::opt<bool> AddWideIds("add-wide-ids", cl::cat(compilerOptions()),
                         cl::desc("Add a PTX module built for wide ids"));

/// libdevice is the quicker, but comes only with the CUDA toolkit.
std::string findMathLibrary() {
  if (!MathLibrary.empty())
    return MathLibrary;
  if (auto Path = sys::Process::GetEnv("LANEWISE_PTX_MATH_LIBRARY"))
    return *Path;
  std::string Toolkit =
      sys::Process::GetEnv("CUDA_PATH").value_or("/usr/local/cuda");
  for (const std::string &Path : std::initializer_list<std::string>{
           Toolkit + "/nvvm/libdevice/libdevice.10.bc",
           "/usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc",
           "/usr/lib/clc/nvptx64--.bc", "/usr/share/clc/nvptx64--.bc"})
    if (sys::fs::exists(Path))
      return Path;
  return "";
}

Expected<std::unique_ptr<TargetMachine>>
createMachine(const CodeRequest &Request) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  Triple System("nvptx64-nvidia-cuda");
  std::string Problem;
  const llvm::Target *Nvptx = TargetRegistry::lookupTarget(System, Problem);
  if (!Nvptx)
    return createStringError(Problem);
  // Without the suffix of sm_90a, the code also runs on later GPUs. Those past
  // sm_90 need later PTX, which LLVM chooses.
  unsigned Capability = Request.Device.computeCapability();
  return std::unique_ptr<TargetMachine>(Nvptx->createTargetMachine(
      System, "sm_" + utostr(Capability), Capability <= 90 ? "+ptx78" : "",
      TargetOptions(), std::nullopt, std::nullopt,
      Request.OptimizationLevel ? CodeGenOptLevel::Aggressive
                                : CodeGenOptLevel::Less));
}

} // namespace

Error generatePtx(Module &M, const CodeRequest &Request) {
  auto Machine = createMachine(Request);
  if (!Machine)
    return Machine.takeError();
  SmallString<0> Text;
  raw_svector_ostream Out(Text);
  auto Generate = [&](Module &Kernels, bool WideIds) {
    LaunchFacts Launch = Request.Launch;
    Launch.WideIds |= WideIds;
    lowerForNvptx(Kernels, **Machine,
                  {.MathLibrary = findMathLibrary(),
                   .Launch = Launch,
                   .Optimize = Request.OptimizationLevel != 0});
    if (Request.Emit == Output::Llvm) {
      Out << Kernels;
      return;
    }
    emitCode(Kernels, **Machine, Out, CodeGenFileType::AssemblyFile);
    Out << PtxModuleEnd;
  };
  std::unique_ptr<Module> Wide = AddWideIds ? CloneModule(M) : nullptr;
  Generate(M, /*WideIds=*/false);
  if (Wide)
    Generate(*Wide, /*WideIds=*/true);
  return writeOutput(Request.OutputPath,
                     [&](raw_ostream &File) { File << Text; });
}

} // namespace lanewise

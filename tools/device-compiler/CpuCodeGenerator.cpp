// Portable IR to a native CPU image.
#include "llvm-passes/cpu/Pipeline.h"
#include "tools/device-compiler/CodeGenerator.h"

#include "lld/Common/Driver.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/TargetSelect.h"

#include <sys/mman.h>

LLD_HAS_DRIVER(elf)

using namespace llvm;

namespace lanewise {
namespace {

Expected<std::unique_ptr<TargetMachine>>
createCpuMachine(const Cpu &For, unsigned OptimizationLevel) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  Triple System("x86_64-unknown-linux-gnu");
  std::string Problem;
  const llvm::Target *X86 = TargetRegistry::lookupTarget(System, Problem);
  if (!X86)
    return createStringError(Problem);
  // The features come from the list alone: a virtual machine may hide some that
  // the CPU's name implies. The name only tunes the code.
  return std::unique_ptr<TargetMachine>(X86->createTargetMachine(
      System, "x86-64", For.Features, TargetOptions(), Reloc::PIC_,
      std::nullopt, *CodeGenOpt::getLevel(std::max(1U, OptimizationLevel))));
}

/// Hoisting thousands of constants out of the work-item loop gains nothing, and
/// takes time that grows with the square of the kernel's size.
void keepHugeKernelsQuick(Module &M) {
  constexpr unsigned HugeInstructions = 10000;
  if (any_of(M, [](Function &F) {
        return F.getInstructionCount() > HugeInstructions;
      }))
    cl::getRegisteredOptions()["disable-machine-licm"]->addOccurrence(0, "",
                                                                      "true");
}

bool hasUndefinedSymbol(StringRef Code) {
  auto Object = cantFail(object::ObjectFile::createELFObjectFile({Code, ""}));
  return any_of(Object->symbols(), [](const object::SymbolRef &Symbol) {
    return cantFail(Symbol.getFlags()) & object::SymbolRef::SF_Undefined;
  });
}

/// Writes the shared object whole or not at all.
Error emitCpuImage(Module &M, TargetMachine &Machine, const std::string &Path) {
  // A file in memory leaves nothing behind if this process is killed.
  int Object = memfd_create("kernel.o", MFD_CLOEXEC);
  if (Object < 0)
    return errorCodeToError(errnoAsErrorCode());
  SmallString<0> Code;
  raw_svector_ostream Stream(Code);
  emitCode(M, Machine, Stream, CodeGenFileType::ObjectFile);
  raw_fd_ostream Out(Object, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << Code;

  std::string ObjectPath = "/proc/self/fd/" + std::to_string(Object);
  // The program has the sanitizer's runtime.
  bool IsSanitized = any_of(M, [](const Function &F) {
    return F.getName().starts_with(SanitizerPrefix);
  });
  SmallVector<const char *> Arguments = {"ld.lld",
                                         "-shared",
                                         "--threads=1",
                                         IsSanitized ? "-zundefs" : "-zdefs",
                                         "--eh-frame-hdr",
                                         "--build-id",
                                         "--no-rosegment",
                                         "-znorelro",
                                         "-o",
                                         Path.c_str(),
                                         ObjectPath.c_str()};
  // Reading the libraries' symbols takes as long as generating a small kernel.
  if (hasUndefinedSymbol(Code))
    Arguments.append({"--as-needed", LANEWISE_KERNEL_LIBRARIES});
  if (lld::lldMain(Arguments, outs(), errs(), {{lld::Gnu, &lld::elf::link}})
          .retCode != 0)
    return createStringError("cannot link the native image");
  return Error::success();
}

} // namespace

Error generateCpuCode(Module &M, const CodeRequest &Request) {
  auto Machine = createCpuMachine(Request.Processor, Request.OptimizationLevel);
  if (!Machine)
    return Machine.takeError();
  lowerForCpu(M, **Machine,
              {.Tune = Request.Processor.Name,
               .Launch = Request.Launch,
               .OptimizationLevel = Request.OptimizationLevel});
  keepHugeKernelsQuick(M);
  if (Request.Emit == Output::Native)
    return emitCpuImage(M, **Machine, Request.OutputPath);
  return writeOutput(Request.OutputPath, [&](raw_fd_ostream &Out) {
    if (Request.Emit == Output::Llvm)
      Out << M;
    else
      emitCode(M, **Machine, Out, CodeGenFileType::AssemblyFile);
  });
}

} // namespace lanewise

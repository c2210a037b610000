// Portable IR to a native CPU image.
#include "llvm-passes/cpu/Pipeline.h"
#include "tools/device-compiler/CodeGenerator.h"

#include "lld/Common/Driver.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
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

/// Writes the shared object whole or not at all.
Error emitCpuImage(Module &M, TargetMachine &Machine, const std::string &Path) {
  // A file in memory leaves nothing behind if this process is killed.
  int Object = memfd_create("kernel.o", MFD_CLOEXEC);
  if (Object < 0)
    return errorCodeToError(errnoAsErrorCode());
  raw_fd_ostream Out(Object, /*shouldClose=*/true);
  emitCode(M, Machine, Out, CodeGenFileType::ObjectFile);
  Out.flush();

  std::string ObjectPath = "/proc/self/fd/" + std::to_string(Object);
  const char *Arguments[] = {"ld.lld",
                             "-shared",
                             "--threads=1",
                             "--no-undefined",
                             "--eh-frame-hdr",
                             "--build-id",
                             "--no-rosegment",
                             "-znorelro",
                             "-o",
                             Path.c_str(),
                             ObjectPath.c_str(),
                             "--as-needed",
                             LANEWISE_KERNEL_LIBRARIES};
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
               .LocalSize = Request.LocalSize,
               .WideIds = Request.WideIds,
               .OptimizationLevel = Request.OptimizationLevel});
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

#include "runtime/program/Program.h"

#include "device-build/Trace.h"
#include "runtime/program/CpuLoader.h"
#include "runtime/program/OrFail.h"

using namespace llvm;

namespace lanewise {

static void checkOptions(const BuildPlan &Plan) {
  for (const auto &[Module, Options] : Plan.Inputs)
    trace("compile options of " + Module->SourceFile + ": " + Options);
  trace("link options: " + Plan.LinkOptions);
  orFail(sycl::errc::build, Plan.checkOptions());
}

ConstantValues constantsFor(ArrayRef<const CodeModule *> Modules,
                            const SpecializationValues &Values) {
  ConstantValues Constants;
  for (const CodeModule *Each : Modules) {
    const LoadedModule &Module = asLoaded(*Each);
    Constants.insert(Module.FixedConstants.begin(),
                     Module.FixedConstants.end());
    for (const auto &[Id, Symbol] : Module.ConstantSymbols)
      for (const auto &[GivenId, Bytes] : Values)
        if (GivenId == Id)
          Constants[Symbol] = Bytes;
  }
  return Constants;
}

Program::Program(std::vector<const CodeModule *> Linked,
                 const ConstantValues &Constants,
                 std::shared_ptr<FastLink> Binder)
    : Modules(std::move(Linked)), Constants(Constants),
      Exports(exportsOf(Modules)), Binder(std::move(Binder)) {
  for (const CodeModule *Each : Modules)
    Owners.push_back(asLoaded(*Each).shared_from_this());
  for (const KernelRecord &Record : module().Kernels)
    Kernels.emplace_back(*this, Record);
}

Program &Program::specialized(const SpecializationValues &Values) {
  ConstantValues Wanted = constantsFor(Modules, Values);
  if (Wanted == Constants)
    return *this;
  std::lock_guard Guard(Lock);
  std::unique_ptr<Program> &Result = Specializations[Wanted];
  if (!Result)
    Result = std::make_unique<Program>(Modules, Wanted);
  return *Result;
}

const BuildPlan &Program::planFor(const CodeLoader &Loader) {
  std::lock_guard Guard(Lock);
  auto Found = Plans.find(&Loader);
  if (Found == Plans.end())
    Found = Plans.emplace(&Loader, planBuild(Modules, Constants, Loader)).first;
  return Found->second;
}

void Program::check(Device &Where, const KernelRecord &Record) const {
  if (auto Reason = whyUnsupported(module(), Record, Exports, Where))
    fail(sycl::errc::kernel_not_supported,
         "kernel '" + Record.SourceName + "' cannot run on " +
             Where.loader().target().Name + ": " + *Reason);
  orFail(sycl::errc::invalid, Exports.calleesOf(module(), Record));
}

std::optional<LoadedKernel> Program::findNative(CodeLoader &Loader,
                                                const KernelRecord &Record,
                                                bool WideIds) {
  // Only an nd-range kernel can see its sub-group size.
  bool NeedsPrimarySize =
      !Record.Size.isNumber() && Record.Form == KernelForm::NdRange;
  auto Candidates =
      to_vector_of<const NativeCode *>(make_pointer_range(Prebuilt));
  for (const NativeCode &Native : module().Natives)
    if (!Native.IsLinkable || module().Imports.empty())
      Candidates.push_back(&Native);

  const BuildPlan &Plan = planFor(Loader);
  for (const NativeCode *Native : Candidates) {
    if (!fits(*Native, Plan, Loader, NeedsPrimarySize))
      continue;
    LoadedImage &Image = load(Loader, *Native);
    if (auto Code = WideIds ? Image.wideKernel(Record) : Image.kernel(Record)) {
      trace("kernel '" + Record.SourceName + "' uses the native image for " +
            builtFor(*Native));
      return Code;
    }
  }

  if (!Binder || module().Imports.empty() || WideIds)
    return std::nullopt;
  if (&Loader != &cpuLoader())
    trace("fast link: kernel '" + Record.SourceName +
          "' is built from portable IR instead: only the CPU binds images");
  else if (const CpuKernel *Code = Binder->bind(Plan, Exports, Record))
    return describeCpuKernel(*Code);
  return std::nullopt;
}

LoadedImage &Program::load(CodeLoader &Loader, const NativeCode &Native) {
  const BuildPlan &Plan = planFor(Loader);
  std::lock_guard Guard(Lock);
  std::unique_ptr<LoadedImage> &Image = Loaded[{&Loader, &Native}];
  if (!Image)
    Image = Loader.load({Native.Image.Code, ""}, Plan);
  return *Image;
}

void Program::buildNow(Device &Where, ArrayRef<unsigned> Indices) {
  CodeLoader &Loader = Where.loader();
  const BuildPlan &Plan = planFor(Loader);
  checkOptions(Plan);
  SmallVector<const KernelRecord *> Missing;
  for (unsigned Index : Indices) {
    const KernelRecord &Record = module().Kernels[Index];
    check(Where, Record);
    if (!findNative(Loader, Record, /*WideIds=*/false))
      Missing.push_back(&Record);
  }
  if (Missing.empty())
    return;

  CompileJob Job = makeJob(Plan, Loader);
  for (const KernelRecord *Record : Missing)
    Job.Kernels.push_back(Record->Symbol);
  BuiltCode Code = buildCached(Job);
  std::unique_ptr<LoadedImage> Image = Loader.load(Code, Plan);
  std::vector<BuiltKernel> Built;
  for (const KernelRecord *Record : Missing)
    if (std::optional<LoadedKernel> Found = Image->kernel(*Record))
      Built.push_back({Record->Symbol, Found->SubGroupSize});
  Prebuilt.push_back(makeNativeCode(Job, Code.Bytes, std::move(Built)));
  Loaded[{&Loader, &Prebuilt.back()}] = std::move(Image);
}

LoadedKernel Program::findCode(Device &Where, const KernelRecord &Record,
                               std::array<uint64_t, 3> LocalSize, bool WideIds,
                               ArrayRef<ClosureWord> Known,
                               unsigned LongDimensions) {
  check(Where, Record);
  CodeLoader &Loader = Where.loader();
  const BuildPlan &Plan = planFor(Loader);
  checkOptions(Plan);
  std::optional<LoadedKernel> Code = findNative(Loader, Record, WideIds);
  if (!Code) {
    CompileJob Job = makeJob(Plan, Loader);
    Job.Kernels = {Record.Symbol};
    Job.LocalSize = LocalSize;
    Job.ClosureWords = Known;
    Job.LongDimensions = LongDimensions;
    Job.WideIds = WideIds;
    trace("kernel '" + Record.SourceName + "' uses the portable IR of " +
          module().SourceFile + ", built for " + builtFor(Job) +
          (WideIds ? " with wide ids" : ""));
    Code = Loader.load(buildCached(Job), Plan)->kernel(Record);
  }
  if (!Code)
    fail(sycl::errc::build,
         "the device compiler left out the kernel '" + Record.SourceName + "'");
  trace("kernel '" + Record.SourceName + "' has sub-group size " +
        Twine(Code->SubGroupSize) + " (asked for " + Record.Size.str() + ")");
  return *Code;
}

} // namespace lanewise

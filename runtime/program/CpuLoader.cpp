#include "runtime/program/CpuLoader.h"

#include "runtime/program/CpuTarget.h"
#include "runtime/program/DeviceGlobals.h"

namespace lanewise {
namespace {

class CpuImage final : public LoadedImage {
public:
  explicit CpuImage(CpuLibrary Library) : Library(Library) {}

  std::optional<LoadedKernel> kernel(const KernelRecord &Record) override {
    if (const CpuKernel *Code = Library.kernel(Record.Symbol))
      return describeCpuKernel(*Code);
    return std::nullopt;
  }

private:
  CpuLibrary Library;
};

class CpuLoader final : public CodeLoader {
public:
  const Target &target() const override { return cpuTarget().Device; }

  void describeDevice(CompileJob &Job) const override {
    Job.Processor = cpuTarget().Processor;
  }

  bool runs(const NativeCode &Native) const override {
    return Native.Image.Target == target().Name &&
           cpuTarget().Processor.canRun(Native.Processor);
  }

  std::unique_ptr<LoadedImage> load(const BuiltCode &Code,
                                    const BuildPlan &Plan) override {
    return std::make_unique<CpuImage>(loadWithGlobals(Code, Plan));
  }
};

} // namespace

CodeLoader &cpuLoader() {
  static CpuLoader Only;
  return Only;
}

LoadedKernel describeCpuKernel(const CpuKernel &Code) {
  return {&Code, Code.SubGroupSize, CpuMaxWorkGroupSize,
          Code.ScratchBytesPerVector / Code.VectorWidth};
}

} // namespace lanewise

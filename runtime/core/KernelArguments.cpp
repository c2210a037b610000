// Packs what `set_arg` was given into a kernel's closure.
#include "runtime/core/CommandGroup.h"
#include "runtime/core/Errors.h"

using namespace llvm;
using sycl::errc;

namespace lanewise {
namespace {

[[noreturn]] void refuse(const KernelRecord &Record, errc Code,
                         const Twine &Reason) {
  fail(Code, "kernel '" + Record.SourceName + "' " + Reason);
}

void checkForm(const KernelRecord &Record, KernelForm Form, int Dimensions) {
  if (!Record.IsFreeFunction)
    refuse(Record, errc::invalid,
           "is a lambda or a function object, so it cannot be launched as a "
           "sycl::kernel");
  if (Record.IsImported && Form != KernelForm::NdRange)
    refuse(Record, errc::invalid,
           "is from OpenCL C or SPIR-V, so it cannot be launched over a plain "
           "range; use an nd_range");
  if (Record.Form == KernelForm::SingleTask && Form != Record.Form)
    refuse(Record, errc::invalid, "must be launched with single_task");
  if (!Record.IsImported &&
      (Form != Record.Form || int(Record.Dimensions) != Dimensions))
    refuse(Record, errc::invalid,
           "must be launched with an nd_range<" + Twine(Record.Dimensions) +
               ">");
}

} // namespace

void CommandGroup::packArgument(const KernelRecord &Record, size_t Index,
                                char *Closure) {
  const Argument &Given = Arguments[Index];
  const ArgumentRecord &Wanted = Record.Arguments[Index];
  auto Refuse = [&](const Twine &Reason) {
    refuse(Record, errc::kernel_argument, Reason);
  };
  auto Pack = [&](const void *Value, size_t Bytes) {
    if (Bytes != Wanted.Size)
      Refuse("takes " + Twine(Wanted.Size) + " bytes as argument " +
             Twine(Index) + ", and was given " + Twine(Bytes));
    std::memcpy(Closure + Wanted.Offset, Value, Bytes);
  };

  if (Wanted.Kind == ArgumentKind::Removed)
    return;
  if (!Given.Value)
    Refuse("was not given argument " + Twine(Index));
  bool IsLocal = Wanted.Kind == ArgumentKind::LocalPointer;
  if (Record.IsImported && IsLocal != Given.LocalBytes.has_value())
    Refuse(Twine(IsLocal ? "takes" : "does not take") +
           " a local_accessor as argument " + Twine(Index));
  if (IsLocal) {
    uint64_t Offset = Local.reserve(*Given.LocalBytes, CpuMemoryAlignment);
    Pack(&Offset, sizeof Offset);
  } else if (Wanted.Kind == ArgumentKind::GlobalPointer && Given.Buffer) {
    Pack(&*Given.Buffer, sizeof(void *));
  } else {
    Pack(Given.Value, Given.Bytes);
  }
}

void CommandGroup::packArguments(KernelLaunch &Launch,
                                 const PendingKernel &Pending) {
  const KernelRecord &Record = Launch.Which->record();
  checkForm(Record, Launch.Form, Pending.Shape.dimensions);
  if (Arguments.size() > Record.Arguments.size())
    refuse(Record, errc::kernel_argument,
           "has no argument " + Twine(Arguments.size() - 1));
  Arguments.resize(Record.Arguments.size());

  auto *Closure = static_cast<char *>(
      command().allocate(Record.ClosureSize, CpuMemoryAlignment));
  if (Record.IsImported) {
    uint32_t Dimensions = Pending.Shape.dimensions;
    std::memcpy(Closure, &Dimensions, sizeof Dimensions);
    // Its local accessors give only their sizes, so each argument gets a block.
    Local.clear();
  }
  for (size_t Index = 0; Index != Arguments.size(); ++Index)
    packArgument(Record, Index, Closure);
  Launch.Closure = Closure;
  Launch.ClosureBytes = Record.ClosureSize;
}

} // namespace lanewise

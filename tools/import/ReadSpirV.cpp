#include "device-build/ChildProcess.h"
#include "tools/import/FrontEnds.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/Endian.h"

#include <sys/resource.h>

using namespace llvm;

namespace lanewise {
namespace {

/// The translator takes much for granted: it reads a module that was cut short
/// as a smaller one, and sizes tables by what the header claims.
Error checkFraming(StringRef Bytes) {
  constexpr size_t HeaderWords = 5;
  constexpr uint32_t OpEntryPoint = 15, OpFunction = 54, OpFunctionEnd = 56;
  auto Damaged = [](const Twine &Reason) {
    return createStringError("the SPIR-V module is damaged: " + Reason);
  };
  if (detectFormat(Bytes) != ImageFormat::SpirV)
    return createStringError("the bytes are not a little-endian SPIR-V module");
  size_t Words = Bytes.size() / 4;
  if (Bytes.size() % 4 || Words <= HeaderWords)
    return Damaged("it is cut short");

  auto Word = [&](size_t Index) {
    return support::endian::read32le(Bytes.data() + 4 * Index);
  };
  DenseSet<uint64_t> Undefined;
  bool IsInFunction = false, HasFunction = false;
  for (size_t Next = HeaderWords, Length; Next != Words; Next += Length) {
    Length = Word(Next) >> 16;
    uint32_t Opcode = Word(Next) & 0xffff;
    if (!Length || Length > Words - Next)
      return Damaged("the instruction at byte " + Twine(4 * Next) +
                     " has a wrong length");
    if (Opcode == OpEntryPoint && Length > 2)
      Undefined.insert(Word(Next + 2));
    if (Opcode == OpFunction && Length > 2)
      Undefined.erase(Word(Next + 2));
    if (Opcode == OpFunction || Opcode == OpFunctionEnd)
      HasFunction |= IsInFunction = Opcode == OpFunction;
  }
  if (IsInFunction || !HasFunction || !Undefined.empty())
    return Damaged("a function is missing or has no end");
  return Error::success();
}

/// Damage can also make it loop or allocate without end, or dump core. The
/// limits are inherited, and grow with the module.
void limitResources(size_t ModuleBytes) {
  auto Limit = [](auto Resource, rlim_t Value) {
    rlimit Current;
    getrlimit(Resource, &Current);
    Current.rlim_cur = Current.rlim_max = std::min(Current.rlim_cur, Value);
    setrlimit(Resource, &Current);
  };
  rlim_t Mebibytes = ModuleBytes >> 20;
  Limit(RLIMIT_CPU, 20 * (1 + Mebibytes));
  Limit(RLIMIT_DATA, (2048 + 256 * Mebibytes) << 20);
  Limit(RLIMIT_CORE, 0);
}

} // namespace

Expected<std::unique_ptr<Module>> readSpirV(const ImportJob &Job,
                                            LLVMContext &Context) {
  if (Error Failure = checkFraming(Job.Source))
    return Failure;
  Expected<FileHandle> Input = FileHandle::inMemory(Job.Source);
  if (!Input)
    return Input.takeError();
  limitResources(Job.Source.size());
  Expected<ChildResult> Translator = runChild(
      Job.Helper, {"-r", "--spirv-target-env=CL2.0", Input->path(), "-o", "-"},
      *Input);
  if (!Translator)
    return Translator.takeError();
  if (!Translator->Failure.empty())
    return createStringError(
        "the SPIR-V module is damaged or unsupported: " + Job.Helper + " " +
        Translator->Failure + "\n" + Translator->Log);
  auto Spir = parseBitcodeFile({Translator->Output, "SPIR-V"}, Context);
  if (Spir)
    (*Spir)->setSourceFileName("a SPIR-V module");
  return Spir;
}

} // namespace lanewise

#include "llvm-passes/host/Reporter.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace lanewise {
namespace {

SourcePosition positionOf(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  const DISubprogram *Subprogram = I.getFunction()->getSubprogram();
  if (!Subprogram)
    return {};
  const bool HasLine = Location && Location->getLine();
  const DIFile *File = HasLine ? Location->getFile() : Subprogram->getFile();
  SmallString<128> Path(File->getFilename());
  sys::path::make_absolute(File->getDirectory(), Path);
  if (HasLine)
    return {Path.str().str(), Location->getLine(), Location->getColumn()};
  return {Path.str().str(), Subprogram->getLine(), 1};
}

std::string nameOf(const Function &F) {
  std::string Name = demangle(F.getName());
  // The demangler gives up on some generic lambdas.
  if (Name == F.getName() && F.getSubprogram())
    return F.getSubprogram()->getName().str();
  return Name;
}

} // namespace

void Reporter::report(Severity Level, const SourcePosition &Where,
                      const Twine &Message) {
  Failed |= Level == Severity::Error;
  emit(Level, Where, Message.str());
}

bool Reporter::report(Severity Level, const Instruction &Cause, CallChain Chain,
                      const Twine &Message) {
  SmallVector<const Instruction *> Frames{&Cause};
  append_range(Frames, reverse(Chain));
  auto IsUserCode = [&](const Instruction *Frame) {
    SourcePosition Where = positionOf(*Frame);
    return Where.Line && !isInLibrary(Where);
  };
  auto *Blamed = find_if(Frames, IsUserCode);
  if (Blamed == Frames.end())
    Blamed = Frames.begin();

  SourcePosition Where = positionOf(**Blamed);
  std::string Line = (Twine(int(Level)) + Where.File + Twine(Where.Line)).str();
  if (Where.Line && !ReportedLines.insert(Line).second)
    return false;

  report(Level, Where, Message);
  if (*Blamed != &Cause && positionOf(Cause).Line)
    report(Severity::Note, positionOf(Cause),
           "that happens here, in '" + nameOf(*Cause.getFunction()) + "'");
  for (const Instruction *Call : make_range(Blamed + 1, Frames.end()))
    if (IsUserCode(Call))
      report(Severity::Note, positionOf(*Call),
             "called by '" + nameOf(*Call->getFunction()) + "'");
  if (std::optional<FunctionFacts> Root =
          factsOf(*Frames.back()->getFunction()))
    report(Severity::Note, Root->Position, "in " + describe(*Root));
  return true;
}

void Reporter::emit(Severity Level, const SourcePosition &Where,
                    const std::string &Message) {
  constexpr const char *Labels[] = {"error", "warning", "remark", "note"};
  errs() << positionPrefix(Where) << Labels[int(Level)] << ": " << Message
         << '\n';
}

std::string describe(const FunctionFacts &Facts) {
  const char *Kind = Facts.Kernel       ? "kernel"
                     : Facts.IsExternal ? "SYCL_EXTERNAL function"
                                        : "function";
  return (Kind + Twine(" '") + Facts.Name + "'").str();
}

std::string positionPrefix(const SourcePosition &Where) {
  if (!Where.Line)
    return "";
  return (Where.File + ":" + Twine(Where.Line) + ":" + Twine(Where.Column) +
          ": ")
      .str();
}

} // namespace lanewise

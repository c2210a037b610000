// Diagnostics about device code, at the user's source lines.
#pragma once

#include "llvm-passes/host/FunctionFacts.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/Twine.h"

namespace llvm {
class CallBase;
class Instruction;
} // namespace llvm

namespace lanewise {

enum class Severity { Error, Warning, Remark, Note };

/// The calls that lead from a kernel or a SYCL_EXTERNAL function to some other
/// function, outermost first.
using CallChain = llvm::ArrayRef<const llvm::CallBase *>;

/// Prints plain text. Inside Clang, a subclass uses its diagnostics.
class Reporter {
public:
  virtual ~Reporter() = default;

  void report(Severity Level, const SourcePosition &Where,
              const llvm::Twine &Message);

  /// Reports at the innermost line of user code that leads to `Cause`, then
  /// notes the chain. One mistake often breaks several rules, so a line gets
  /// only its first report; returns whether this was it.
  bool report(Severity Level, const llvm::Instruction &Cause, CallChain Chain,
              const llvm::Twine &Message);

  bool hasFailed() const { return Failed; }

protected:
  virtual void emit(Severity Level, const SourcePosition &Where,
                    const std::string &Message);
  virtual bool isInLibrary(const SourcePosition &) { return false; }

private:
  llvm::StringSet<> ReportedLines;
  bool Failed = false;
};

/// `kernel 'Name'`, or the same for a SYCL_EXTERNAL or an ordinary function.
std::string describe(const FunctionFacts &Facts);

/// `file:line:column: `, or as much of it as is known.
std::string positionPrefix(const SourcePosition &Where);

} // namespace lanewise

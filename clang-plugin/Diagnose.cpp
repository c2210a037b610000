#include "clang-plugin/Diagnose.h"

#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace lanewise {
namespace {

unsigned diagnosticId(DiagnosticsEngine &Engine, Severity Level) {
  switch (Level) {
  case Severity::Error:
    return Engine.getCustomDiagID(DiagnosticsEngine::Error, "%0");
  case Severity::Warning:
    // A plugin cannot add a warning group, and users need one to switch off.
    return diag::warn_fe_backend_plugin;
  case Severity::Remark:
    return Engine.getCustomDiagID(DiagnosticsEngine::Remark, "%0");
  case Severity::Note:
    return Engine.getCustomDiagID(DiagnosticsEngine::Note, "%0");
  }
  llvm_unreachable("unknown severity");
}

} // namespace

void diagnose(DiagnosticsEngine &Engine, Severity Level, SourceLocation Where,
              const Twine &Message) {
  Engine.Report(Where, diagnosticId(Engine, Level)) << Message.str();
}

SourcePosition positionOf(SourceLocation Where, const SourceManager &Sources) {
  PresumedLoc Presumed = Sources.getPresumedLoc(Sources.getFileLoc(Where));
  if (Presumed.isInvalid())
    return {};
  return {Presumed.getFilename(), Presumed.getLine(), Presumed.getColumn()};
}

SourceLocation ClangReporter::locate(const SourcePosition &Where) const {
  OptionalFileEntryRef File =
      Sources.getFileManager().getOptionalFileRef(Where.File);
  if (!File || !Where.Line)
    return {};
  return Sources.translateFileLineCol(*File, Where.Line,
                                      std::max(Where.Column, 1u));
}

void ClangReporter::emit(Severity Level, const SourcePosition &Where,
                         const std::string &Message) {
  // `#line` and prefix maps can name a file that Clang has not read.
  SourceLocation Location = locate(Where);
  diagnose(Sources.getDiagnostics(), Level, Location,
           (Location.isValid() ? "" : positionPrefix(Where)) + Message);
}

bool ClangReporter::isInLibrary(const SourcePosition &Where) {
  SourceLocation Location = locate(Where);
  return Location.isValid() && Sources.isInSystemHeader(Location);
}

} // namespace lanewise

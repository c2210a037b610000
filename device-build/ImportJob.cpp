#include "device-build/ImportJob.h"

#include "device-build/ChildProcess.h"
#include "formats/RecordCodec.h"
#include "formats/Syclbin.h"

using namespace llvm;

namespace lanewise {

template <typename Codec> void fields(Codec &Code, ImportJob &Job) {
  Code(Job.Language, Job.Source, Job.Headers, Job.Flags, Job.RegisteredNames,
       Job.Helper);
}

namespace {

struct StoredResult : ImportResult {
  /// A SYCLBIN file with the image, or empty.
  std::string File;
};

template <typename Codec> void fields(Codec &Code, StoredResult &Result) {
  Code(Result.File, Result.Log, Result.HasBadFlag, Result.ReadsFiles);
}

} // namespace

std::string ImportJob::encode() const {
  return RecordWriter::encode(*this).Bytes;
}

Expected<ImportJob> ImportJob::decode(StringRef Bytes) {
  ImportJob Job;
  if (Error Failure = RecordReader::decode(Bytes, Job))
    return Failure;
  return Job;
}

std::string ImportResult::encode() const {
  return RecordWriter::encode(
             StoredResult{
                 *this,
                 Image ? writeSyclbin({BundleState::Object, {{*Image}}}) : ""})
      .Bytes;
}

Expected<ImportResult> ImportResult::decode(StringRef Bytes) {
  StoredResult Result;
  if (Error Failure = RecordReader::decode(Bytes, Result))
    return Failure;
  if (Result.File.empty())
    return Result;
  Expected<Syclbin> File = readSyclbin(Result.File);
  if (!File)
    return File.takeError();
  if (File->Modules.size() != 1 || File->Modules[0].size() != 1)
    return createStringError("an import has one image");
  Result.Image = std::move(File->Modules[0][0]);
  return Result;
}

Expected<ImportResult> runImport(const std::string &Tool,
                                 const ImportJob &Job) {
  Expected<FileHandle> Input = FileHandle::inMemory(Job.encode());
  if (!Input)
    return Input.takeError();
  Expected<ChildResult> Child = runChild(Tool, Input->path(), *Input);
  if (!Child)
    return Child.takeError();
  if (Child->Failure.empty() && !Child->Output.empty())
    return ImportResult::decode(Child->Output);
  return createStringError(
      "lanewise-import " +
      (Child->Failure.empty() ? "ended without a result" : Child->Failure) +
      "; the input may be damaged\n" + Child->Log);
}

} // namespace lanewise

// A libFuzzer program for each of Lanewise's parsers:
//
//   fuzz-parsers --parser=NAME [LIBFUZZER-OPTION]... CORPUS...
//
// Where a format has a writer, what was read must survive a round trip.
#include "device-build/KernelCache.h"
#include "formats/CodeSummary.h"
#include "formats/FileTable.h"
#include "formats/NativeSummary.h"
#include "formats/Syclbin.h"
#include "offload-wrapper/Unwrap.h"
#include "runtime/core/DeviceFilter.h"
#include "targets/BuildOptions.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace lanewise;

namespace {

void require(bool Holds) {
  if (!Holds)
    std::abort();
}

void readRecords(const DeviceImage &Image) {
  consumeError(readSummary(Image).takeError());
  if (hasNativeSummary(Image))
    consumeError(readNativeSummary(Image).takeError());
}

void syclbin(StringRef Bytes) {
  std::optional<Syclbin> Read = expectedToOptional(readSyclbin(Bytes));
  if (!Read)
    return;
  for (const AbstractModule &Module : Read->Modules)
    for_each(Module, readRecords);
  require(cantFail(readSyclbin(writeSyclbin(*Read))).Modules.size() ==
          Read->Modules.size());
}

void properties(StringRef Text) {
  DeviceImage Image;
  if (errorToBool(parsePropertySets(Text).moveInto(Image.Properties)))
    return;
  readRecords(Image);
  std::string Printed = printPropertySets(Image.Properties);
  require(printPropertySets(cantFail(parsePropertySets(Printed))) == Printed);
}

void table(StringRef Text) {
  consumeError(parseNameList(Text).takeError());
  if (auto Rows = expectedToOptional(parseFileTable(Text)))
    require(cantFail(parseFileTable(printFileTable(*Rows))).size() ==
            Rows->size());
}

void options(StringRef Text) {
  for (BuildStage Stage : {BuildStage::Compile, BuildStage::Link})
    consumeError(parseBuildOptions(Text, Stage).takeError());
}

void selector(StringRef Text) {
  constexpr auto Backend = sycl::backend::opencl;
  if (auto Filter = expectedToOptional(DeviceFilter::parse(Text)))
    require(Filter->mayAllow(Backend) ||
            !Filter->allows(Backend, sycl::info::device_type::gpu, 0));
}

/// The input is both an entry and the file that holds the cache's limit.
void cache(StringRef Bytes) {
  static const KernelCache Cache(*KernelCache::defaultRoot());
  constexpr StringLiteral Key = "key";
  consumeError(Cache.store(Key, "code"));
  for (StringRef Name : {"/key.so", "/limit"}) {
    std::error_code Failure;
    raw_fd_ostream(Cache.folder() + Name.str(), Failure) << Bytes;
    require(!Failure);
  }
  std::optional<KernelCache::Entry> Entry = expectedToOptional(Cache.load(Key));
  if (!Entry)
    return;
  cantFail(Cache.store(Key, Entry->Code));
  require(cantFail(Cache.load(Key)).File->getBuffer() == Bytes);
}

void object(StringRef Bytes) {
  if (auto Images = expectedToOptional(unwrapElf({Bytes, "input"})))
    for_each(*Images, readRecords);
}

constexpr std::pair<StringLiteral, void (*)(StringRef)> Parsers[] = {
    {"syclbin", syclbin}, {"properties", properties}, {"table", table},
    {"options", options}, {"selector", selector},     {"cache", cache},
    {"object", object}};

void (*Parse)(StringRef);

} // namespace

extern "C" int LLVMFuzzerInitialize(int *Count, char ***Arguments) {
  for (StringRef Argument : ArrayRef(*Arguments, *Count))
    for (auto [Name, Parser] : Parsers)
      if (Argument == ("--parser=" + Name).str())
        Parse = Parser;
  if (Parse)
    return 0;
  errs() << "give --parser= and one of:";
  for (StringRef Name : make_first_range(Parsers))
    errs() << ' ' << Name;
  errs() << '\n';
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char *Bytes, size_t Size) {
  Parse({Bytes, Size});
  return 0;
}

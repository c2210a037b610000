// There are two layers. The first holds the SYCL header, and serves every file
// that is built with the same flags. The second holds the standard headers that
// a file includes besides, and is quick to build.
//
// A PCH is right for a file if the flags that could change it are the same, the
// headers in it are unchanged and not hidden by the file's include folders, and
// they never mention a macro that the file or its command line defines.
#include "tools/driver/PrecompiledHeader.h"

#include "clang-plugin/HeaderUse.h"
#include "device-build/KernelCache.h"
#include "device-build/Trace.h"
#include "formats/DeviceImage.h"
#include "tools/driver/IncludePrefix.h"

#include "clang/Options/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/xxhash.h"

using namespace clang::options;
using namespace llvm;

namespace lanewise {
namespace {

/// With less, each PCH would push the last one out.
constexpr uint64_t SmallestUsefulCache = 128 << 20;

bool isAnyOf(const opt::Arg &A, std::initializer_list<ID> Options) {
  return any_of(Options, [&](ID Id) { return A.getOption().matches(Id); });
}

/// Whether a flag is about this one file, its outputs or its messages.
bool leavesHeadersAlone(const opt::Arg &A) {
  // The flags that name gcov's files have no ID of their own.
  return A.getSpelling().starts_with("-coverage-") ||
         isAnyOf(A, {OPT_INPUT,
                     OPT_x,
                     OPT_o,
                     OPT_Action_Group,
                     OPT_W_Group,
                     OPT_R_Group,
                     OPT_w,
                     OPT_v,
                     OPT_main_file_name,
                     OPT_dumpdir,
                     OPT_dependency_file,
                     OPT_MT,
                     OPT_MP,
                     OPT_sys_header_deps,
                     OPT_fdebug_compilation_dir_EQ,
                     OPT_fcoverage_compilation_dir_EQ,
                     OPT_split_dwarf_file,
                     OPT_split_dwarf_output,
                     OPT_ftime_trace_EQ,
                     OPT_fcolor_diagnostics,
                     OPT_fmessage_length_EQ,
                     OPT_dwarf_debug_flags,
                     OPT_record_command_line,
                     OPT_mllvm});
}

/// The C and C++ libraries are known to read these, so they go into the PCH
/// without first building one that lacks them.
bool configuresHeaders(StringRef Macro) {
  return Macro.starts_with("_") || Macro.starts_with("SYCL_") ||
         Macro == "NDEBUG";
}

/// A compile job's flags, by what they mean for a PCH.
struct Job {
  std::string Source;
  IncludeFolders Folders;
  /// Those that the PCH is built with.
  std::vector<std::string> Flags;
  /// The other `-D` and `-U` flags, and the names in them.
  std::vector<std::string> MacroFlags, Macros;
  /// The names in every `-D`.
  std::vector<std::string> Defined;
  bool HasRelativeFolder = false;
};

Expected<Job> readJob(ArrayRef<const char *> Arguments,
                      const Installation &Paths) {
  unsigned MissingIndex, MissingCount;
  const opt::InputArgList List = clang::getDriverOptTable().ParseArgs(
      Arguments, MissingIndex, MissingCount, opt::Visibility(CC1Option));
  const opt::Arg *Action = List.getLastArg(OPT_Action_Group);
  if (!Action || List.getLastArgValue(OPT_x) != "c++" ||
      !isAnyOf(*Action, {OPT_emit_obj, OPT_S, OPT_emit_llvm, OPT_emit_llvm_bc,
                         OPT_fsyntax_only}))
    return createStringError("the job does not compile C++ source");

  Job Result;
  Result.Source = List.getLastArgValue(OPT_INPUT);
  for (const opt::Arg *A : List) {
    if (isAnyOf(*A, {OPT_include, OPT_include_pch, OPT_imacros, OPT_fmodules,
                     OPT_H, OPT_Wsystem_headers, OPT_ivfsoverlay, OPT_verify,
                     OPT_working_directory, OPT_debug_info_macro}))
      return createStringError("of '" + A->getAsString(List) + "'");
    if (leavesHeadersAlone(*A))
      continue;
    if (isAnyOf(*A, {OPT_I, OPT_iquote})) {
      // Clang ignores a -I of a system folder.
      if (!sys::fs::equivalent(A->getValue(), Paths.IncludeFolder))
        (isAnyOf(*A, {OPT_I}) ? Result.Folders.Any : Result.Folders.Quoted)
            .push_back(A->getValue());
      continue;
    }
    if (isAnyOf(*A, {OPT_clang_i_Group, OPT_I_Group}) && A->getNumValues())
      Result.HasRelativeFolder |= sys::path::is_relative(A->getValue());

    std::vector<std::string> *Flags = &Result.Flags;
    if (isAnyOf(*A, {OPT_D, OPT_U})) {
      StringRef Name = getToken(A->getValue(), "=(").first;
      Result.Defined.push_back(Name.str());
      if (!configuresHeaders(Name)) {
        Result.Macros.push_back(Name.str());
        Flags = &Result.MacroFlags;
      }
    }
    opt::ArgStringList Words;
    A->render(List, Words);
    append_range(*Flags, Words);
  }
  return Result;
}

/// A PCH, and the record of what it depends on.
struct Layer {
  std::string Path;
  std::string Record;

  bool has(StringRef Tag, StringRef Text) const {
    return StringRef(Record).contains(("\n" + Tag + Text + "\n").str());
  }

  std::vector<StringRef> all(StringRef Tag) const {
    std::vector<StringRef> Texts;
    for (StringRef Line : split(Record, '\n')) {
      if (Line.starts_with(IdentifierTag))
        break;
      if (Line.consume_front(Tag))
        Texts.push_back(Line);
    }
    return Texts;
  }
};

/// A file that is gone when this is, even if the driver is interrupted.
struct TemporaryFile {
  TemporaryFile() {
    std::ignore = sys::fs::createTemporaryFile("lanewise-pch", "", Path);
    Remover.setFile(Path);
    sys::RemoveFileOnSignal(Path);
  }

  SmallString<128> Path;
  FileRemover Remover;
};

class LayerCache {
public:
  LayerCache(StringRef Root, const Job &Compile, const Installation &Paths)
      : Cache(Root), Compile(Compile), Paths(Paths) {}

  /// The layer that has `Includes` on top of `Below`, if there is one.
  Expected<Layer> get(StringRef Includes, const Layer *Below) {
    std::vector<std::string> Flags = Compile.Flags;
    if (Below)
      append_values(Flags, "-include-pch", Below->Path);
    SmallString<128> Folder;
    if (Compile.HasRelativeFolder)
      std::ignore = sys::fs::current_path(Folder);
    const std::string Key = contentHash(
        join_items('\0', "pch", stampOf(Paths.Clang), stampOf(Paths.Plugin),
                   Folder.str(), Includes, join(Flags, StringRef("\0", 1))));

    Expected<Layer> Found = load(Key);
    if (!Found) {
      trace("building a precompiled header, because " +
            toString(Found.takeError()));
      if (Error Failure = build(Key, Flags, Includes))
        return Failure;
      Found = load(Key);
    }
    if (!Found)
      return Found.takeError();
    for (StringRef Folder :
         concat<const std::string>(Compile.Folders.Quoted, Compile.Folders.Any))
      for (StringRef Header : Found->all(HeaderTag))
        if (sys::fs::is_regular_file(Folder + "/" + Header))
          return createStringError("'" + Folder + "' has its own <" + Header +
                                   ">");
    return Found;
  }

private:
  // A record starts with the key of its PCH. That key is a hash of the PCH, so
  // racing builds cannot pair one's record with another's PCH.
  Expected<Layer> load(StringRef Key) const {
    Expected<KernelCache::Entry> Record = Cache.load(Key);
    if (!Record)
      return Record.takeError();
    Layer Found{"", Record->Code.str()};
    for (StringRef Line : Found.all(FileTag))
      if (auto [Stamp, Path] = Line.split(' '); stampOf(Path) != Stamp)
        return createStringError("'" + Path + "' has changed");
    Expected<KernelCache::Entry> Header =
        Cache.load(StringRef(Found.Record).split('\n').first);
    if (!Header)
      return Header.takeError();
    Found.Path = Header->StablePath;
    if (Found.Path.empty())
      return createStringError("others can change the path to the cache");
    return Found;
  }

  /// Building would cost more than it saves if the result could not be kept.
  Error checkCache() const {
    if (Cache.limit() < SmallestUsefulCache)
      return createStringError("the cache's limit is too small");
    const std::string Probe = contentHash("pch probe");
    if (Error Failure = Cache.store(Probe, ""))
      return Failure;
    Expected<KernelCache::Entry> Stored = Cache.load(Probe);
    if (Stored && Stored->StablePath.empty())
      return createStringError("others can change the path to the cache");
    return Stored.takeError();
  }

  Error build(StringRef Key, ArrayRef<std::string> Flags,
              StringRef Includes) const {
    if (Error Failure = checkCache())
      return Failure;
    TemporaryFile Source, Header, Record;
    if (Error Failure = writeToOutput(Source.Path, [&](raw_ostream &Out) {
          Out << Includes;
          return Error::success();
        }))
      return Failure;

    // Read from standard input, the source appears in no dependency file.
    const std::string RecordArgument = (HeaderUseArgument + Record.Path).str();
    SmallVector<StringRef> Command{Paths.Clang, "-cc1"};
    append_range(Command, Flags);
    Command.append({"-emit-pch", "-fpch-instantiate-templates",
                    "-fno-pch-timestamp", "-plugin-arg-lanewise",
                    RecordArgument, "-o", Header.Path, "-x", "c++-header",
                    "-"});
    if (sys::ExecuteAndWait(Paths.Clang, Command, std::nullopt,
                            {Source.Path.str(), "", ""}))
      return createStringError("the headers alone do not compile");

    auto HeaderBytes = MemoryBuffer::getFile(Header.Path);
    auto RecordText = MemoryBuffer::getFile(Record.Path);
    if (!HeaderBytes || !RecordText)
      return createStringError("Clang's output cannot be read");
    const StringRef Bytes = (*HeaderBytes)->getBuffer();
    const std::string HeaderKey =
        contentHash(Key.str() + utohexstr(xxh3_64bits(Bytes)));
    if (Error Failure = Cache.store(HeaderKey, Bytes))
      return Failure;
    return Cache.store(Key,
                       HeaderKey + "\n" + (*RecordText)->getBuffer().str());
  }

  KernelCache Cache;
  const Job &Compile;
  const Installation &Paths;
};

/// The first of the macros that the layer mentions, or null.
const std::string *findMentioned(const Layer &Built,
                                 ArrayRef<std::string> Macros) {
  const auto *Found = find_if(
      Macros, [&](StringRef Macro) { return Built.has(IdentifierTag, Macro); });
  return Found == Macros.end() ? nullptr : Found;
}

Expected<std::string> stackLayers(StringRef Root, Job Compile,
                                  const IncludePrefix &Prefix,
                                  const Installation &Paths) {
  LayerCache Cache(Root, Compile, Paths);
  SmallVector<Layer, 2> Layers;
  std::string Includes = ("#include <" + SyclHeader + ">\n").str();
  while (!Includes.empty()) {
    Expected<Layer> Next =
        Cache.get(Includes, Layers.empty() ? nullptr : &Layers.back());
    if (!Next)
      return Next.takeError();
    if (const std::string *Macro = findMentioned(*Next, Prefix.Macros))
      return createStringError("the headers mention the macro '" + *Macro +
                               "'");
    // A macro of the command line can be built into another PCH.
    if (findMentioned(*Next, Compile.Macros)) {
      append_range(Compile.Flags, Compile.MacroFlags);
      Compile.Macros.clear();
      return stackLayers(Root, Compile, Prefix, Paths);
    }

    Includes.clear();
    if (Layers.empty())
      for (const std::string &Header : Prefix.StandardHeaders)
        if (!Next->has(HeaderTag, Header))
          Includes += "#include <" + Header + ">\n";
    Layers.push_back(std::move(*Next));
  }
  return Layers.back().Path;
}

} // namespace

Expected<std::string> precompiledHeaderFor(ArrayRef<const char *> Arguments,
                                           const Installation &Paths) {
  Expected<Job> Compile = readJob(Arguments, Paths);
  if (!Compile)
    return Compile.takeError();
  std::optional<IncludePrefix> Prefix =
      readIncludePrefix(Compile->Source, Compile->Folders, Compile->Defined);
  if (!Prefix)
    return createStringError("the file does not start by including <" +
                             SyclHeader + ">");
  std::optional<std::string> Root = KernelCache::defaultRoot();
  if (!Root)
    return createStringError("there is no cache folder");
  return stackLayers(*Root, *Compile, *Prefix, Paths);
}

} // namespace lanewise

#include "runtime/program/SourceOptions.h"

#include "runtime/program/OrFail.h"
#include "targets/BuildOptions.h"
#include "targets/Limits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

[[noreturn]] void refuse(StringRef Option, StringRef Reason) {
  fail(sycl::errc::invalid, "the build option '" + Option + "' " + Reason);
}

bool startsWithAny(StringRef Word, std::initializer_list<StringRef> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Word.starts_with(P); });
}

bool isValidAt(BuildStage Stage, StringRef Option) {
  return !errorToBool(parseBuildOptions(Option, Stage).takeError());
}

/// Device code is always built from unoptimised IR, so Clang is not told -O0.
void addClangFlag(std::vector<std::string> &Flags, StringRef Option) {
  if (Option == "-g")
    append_values(Flags, "-debug-info-kind=constructor", "-dwarf-version=5");
  else if (!startsWithAny(Option,
                          {"-O", "-f", "-cl-opt-disable",
                           "-cl-denorms-are-zero", "-cl-no-subgroup-ifp"}))
    Flags.push_back(Option.str());
}

/// The code is built once for all the devices, so it sees what they share.
std::string extensionFlag(ArrayRef<sycl::device> Devices) {
  std::string Flag = "-cl-ext=-all";
  for (auto List : {openCLFeatures, openCLExtensions})
    for (StringRef Name : List(Devices.front()))
      if (all_of(Devices, [&](const sycl::device &Device) {
            return is_contained(List(Device), Name);
          }))
        Flag += ",+" + Name.str();
  return Flag;
}

SourceOptions sortOpenCLOptions(ArrayRef<std::string> Words, bool Links) {
  SourceOptions Sorted;
  for (size_t Next = 0; Next < Words.size();) {
    std::string Option = Words[Next++];
    if (Option == "-D" || Option == "-I") {
      if (Next == Words.size())
        refuse(Option, "needs a value");
      Option += Words[Next++];
    }
    if (startsWithAny(Option, {"-D", "-I"})) {
      Sorted.Flags.push_back(Option);
      continue;
    }
    if (Option == "-create-library" || Option == "-enable-link-options")
      refuse(Option, "is for libraries, which cannot be built");
    if (!isValidAt(BuildStage::Compile, Option))
      refuse(Option, "is not one of OpenCL's");
    addClangFlag(Sorted.Flags, Option);
    Sorted.Compile = appendOptions(Sorted.Compile, Option);
    if (Links && isValidAt(BuildStage::Link, Option))
      Sorted.Link = appendOptions(Sorted.Link, Option);
  }
  return Sorted;
}

/// Only those that leave the driver's output as it is.
SourceOptions checkSyclOptions(std::vector<std::string> Words) {
  for (size_t Next = 0; Next < Words.size();) {
    StringRef Option = Words[Next++];
    if (is_contained({"-D", "-U", "-I", "-include", "-isystem", "-iquote",
                      "-Xs", "-Xsycl-target-backend", "-Xsycl-target-linker"},
                     Option)) {
      if (Next++ == Words.size())
        refuse(Option, "needs a value");
    } else if (!startsWithAny(Option, {"-D", "-U", "-I", "-O", "-W", "-R", "-w",
                                       "-f", "-g", "-std=", "-Xs", "-pedantic",
                                       "-sycl-std="}) ||
               startsWithAny(
                   Option, {"-fsyclbin", "-fsycl-targets", "-fsyntax-only"})) {
      refuse(Option, "does not apply to SYCL source");
    }
  }
  return {{}, std::move(Words)};
}

} // namespace

SourceOptions sortOptions(SourceLanguage Language,
                          ArrayRef<std::string> Options,
                          ArrayRef<sycl::device> Devices, bool Links) {
  std::string Text = join(Options, " ");
  orFail(sycl::errc::invalid, limits::OptionBytes.check(Text.size()));
  std::vector<std::string> Words = splitOptions(Text);
  if (Language == SourceLanguage::Sycl)
    return checkSyclOptions(std::move(Words));
  SourceOptions Sorted = sortOpenCLOptions(Words, Links);
  if (Language == SourceLanguage::SpirV)
    Sorted.Flags.clear();
  else
    Sorted.Flags.push_back(extensionFlag(Devices));
  return Sorted;
}

} // namespace lanewise

// Runs lanewise-import, which turns OpenCL C, SPIR-V or SYCL source into an
// image of portable IR.
#pragma once

#include "formats/DeviceImage.h"

#include <map>

namespace lanewise {

enum class SourceLanguage : uint32_t { OpenCL, SpirV, Sycl };

struct ImportJob {
  SourceLanguage Language = SourceLanguage::OpenCL;
  std::string Source;
  /// The text of each header, by its name.
  std::map<std::string, std::string> Headers;
  /// For Clang's front end, or in SYCL for `lanewise++`.
  std::vector<std::string> Flags;
  /// C++ expressions that name kernels.
  std::vector<std::string> RegisteredNames;
  /// The path of the translator or of `lanewise++`, if the language needs one.
  std::string Helper;

  /// The form that the tool reads.
  std::string encode() const;
  static llvm::Expected<ImportJob> decode(llvm::StringRef Bytes);
};

struct ImportResult {
  /// Without an image, the log says why there is none.
  std::optional<DeviceImage> Image;
  std::string Log;
  /// The failure lies with one of the job's flags.
  bool HasBadFlag = false;
  /// Whether it depends on files besides the job's, so that it cannot be kept.
  bool ReadsFiles = false;

  /// The form that the tool writes.
  std::string encode() const;
  static llvm::Expected<ImportResult> decode(llvm::StringRef Bytes);
};

/// In an imported image, the symbol of the kernel for each registered name.
inline constexpr char RegisteredKernelsSet[] = "SYCL/registered kernels";
/// The bytes that each program-scope variable starts with, or none for zeros.
inline constexpr char InitialValuesSet[] = "Lanewise/initial values";

/// Fails only if the tool does, not if the source is wrong.
llvm::Expected<ImportResult> runImport(const std::string &Tool,
                                       const ImportJob &Job);

} // namespace lanewise

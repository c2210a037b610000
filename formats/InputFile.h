#pragma once

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace lanewise {

/// Opens a file that the user has named. A large one is mapped and not read, so
/// that a limit can refuse it at no cost. A device might never end.
inline llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
openInputFile(const llvm::Twine &Path) {
  using llvm::sys::fs::file_type;
  file_type Type = llvm::sys::fs::get_file_type(Path);
  if (Type == file_type::character_file || Type == file_type::block_file)
    return std::make_error_code(std::errc::operation_not_supported);
  return llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
}

} // namespace lanewise

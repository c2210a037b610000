// The way from each language to an image. Each adds its messages to the
// result's log, and leaves the image out if it fails.
#pragma once

#include "device-build/ImportJob.h"

#include "llvm/IR/Module.h"

namespace lanewise {

/// Runs Clang in this process. Null after an error.
std::unique_ptr<llvm::Module> compileOpenCL(const ImportJob &Job,
                                            llvm::LLVMContext &Context,
                                            ImportResult &Result);

/// Runs SPIRV-LLVM-Translator.
llvm::Expected<std::unique_ptr<llvm::Module>>
readSpirV(const ImportJob &Job, llvm::LLVMContext &Context);

/// Runs `lanewise++`, whose plugin makes the image.
llvm::Error compileSycl(const ImportJob &Job, ImportResult &Result);

} // namespace lanewise

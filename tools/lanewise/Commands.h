// The commands of the `lanewise` tool. One that fails prints no report.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace lanewise {

llvm::Error showDevices(bool AsJson);

/// Also extracts the images, unless the folder's name is empty.
llvm::Error inspect(llvm::StringRef Path, llvm::StringRef ExtractTo,
                    bool AsJson);

llvm::Error manageCache(bool Clear, std::optional<llvm::StringRef> Limit,
                        bool AsJson);

} // namespace lanewise

#include "device-build/Trace.h"

#include <cstdio>
#include <cstdlib>

namespace lanewise {

void trace(const llvm::Twine &Message) {
  llvm::StringRef Setting = std::getenv("LANEWISE_TRACE");
  if (!Setting.empty() && Setting != "0")
    std::fprintf(stderr, "lanewise: %s\n", Message.str().c_str());
}

} // namespace lanewise

#include "device-build/KernelCache.h"
#include "tools/lanewise/Commands.h"
#include "tools/lanewise/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanewise {

static Expected<uint64_t> parseSize(StringRef Text) {
  StringRef Digits = Text;
  size_t Unit = Text.empty() ? StringRef::npos
                             : StringRef("KMGT").find(toUpper(Text.back()));
  uint64_t Scale = 1;
  if (Unit != StringRef::npos) {
    Digits = Text.drop_back();
    Scale <<= 10 * (Unit + 1);
  }
  uint64_t Number = 0;
  if (Digits.getAsInteger(10, Number) || Number > INT64_MAX / Scale)
    return createStringError("'" + Text +
                             "' is not a size such as 1000, 500M or 2G");
  return Number * Scale;
}

Error manageCache(bool Clear, std::optional<StringRef> Limit, bool AsJson) {
  std::optional<std::string> Root = KernelCache::defaultRoot();
  if (!Root)
    return createStringError(
        "there is no cache: set SYCL_CACHE_DIR, XDG_CACHE_HOME or HOME");
  KernelCache Cache(*Root);
  if (Limit) {
    Expected<uint64_t> Bytes = parseSize(*Limit);
    if (Error Failure = Bytes ? Cache.setLimit(*Bytes) : Bytes.takeError())
      return Failure;
  }
  if (Clear)
    if (Error Failure = Cache.shrinkTo(0))
      return Failure;

  Report::print(AsJson, [&](Report &Out) {
    auto [Entries, Bytes] = Cache.usage();
    Out.text("folder", Cache.folder());
    Out.field("entries", Entries);
    Out.field("bytes", Bytes);
    Out.field("limit", Cache.limit());
  });
  return Error::success();
}

} // namespace lanewise

// The line structure that tables, name lists and property files share.
#pragma once

#include "targets/Limits.h"

#include <vector>

namespace lanewise {

struct TextLine {
  llvm::StringRef Text;
  size_t Number;
};

/// The lines that are not blank, without line ends or a byte-order mark.
inline llvm::Expected<std::vector<TextLine>> textLines(llvm::StringRef Text) {
  if (llvm::Error Excess = limits::TextBytes.check(Text.size()))
    return Excess;
  if (llvm::Error Excess = limits::TextLines.check(Text.count('\n')))
    return Excess;
  std::vector<TextLine> Lines;
  Text.consume_front("\xEF\xBB\xBF");
  for (size_t Number = 1; !Text.empty(); ++Number) {
    llvm::StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    if (!Line.trim().empty())
      Lines.push_back({Line.rtrim('\r'), Number});
  }
  return Lines;
}

} // namespace lanewise

// The line structure that tables, name lists and property files share.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace lanewise {

struct TextLine {
  llvm::StringRef Text;
  size_t Number;
};

/// The lines that are not blank, without line ends or a byte-order mark.
inline std::vector<TextLine> textLines(llvm::StringRef Text) {
  std::vector<TextLine> Lines;
  Text.consume_front("\xEF\xBB\xBF");
  for (size_t Number = 1; !Text.empty(); ++Number) {
    llvm::StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    Line.consume_back("\r");
    if (!Line.trim().empty())
      Lines.push_back({Line, Number});
  }
  return Lines;
}

} // namespace lanewise

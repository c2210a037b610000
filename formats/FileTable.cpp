#include "formats/FileTable.h"

#include "formats/TextLines.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Enough to count the cells of any line that was meant as a row.
constexpr int MaxCells = 100;

using Column = std::string FileTableRow::*;

Expected<SmallVector<Column>> parseColumns(StringRef Header) {
  if (!Header.consume_front("[") || !Header.consume_back("]"))
    return createStringError("the first line must name the columns, as in "
                             "[Code|Properties|Symbols]");
  SmallVector<Column> Columns;
  for (StringRef Name : split(Header, '|')) {
    Column Named = StringSwitch<Column>(Name)
                       .Case("Code", &FileTableRow::Code)
                       .Case("Properties", &FileTableRow::Properties)
                       .Case("Symbols", &FileTableRow::Symbols)
                       .Case("Manifest", &FileTableRow::Manifest)
                       .Default(nullptr);
    if (!Named || is_contained(Columns, Named))
      return createStringError("unknown or repeated column '" + Name + "'");
    Columns.push_back(Named);
  }
  if (!is_contained(Columns, &FileTableRow::Code))
    return createStringError("the table has no Code column");
  return Columns;
}

} // namespace

Expected<std::vector<FileTableRow>> parseFileTable(StringRef Text) {
  std::vector<TextLine> Lines;
  if (Error Failure = textLines(Text).moveInto(Lines))
    return Failure;
  auto Columns = parseColumns(Lines.empty() ? "" : Lines[0].Text.trim());
  if (!Columns)
    return Columns.takeError();
  if (Error Excess = limits::Images.check(Lines.size() - 1))
    return Excess;
  std::vector<FileTableRow> Rows;
  for (auto [Line, Number] : drop_begin(Lines)) {
    SmallVector<StringRef> Cells;
    Line.split(Cells, '|', /*MaxSplit=*/MaxCells);
    if (Cells.size() != Columns->size())
      return createStringError("line " + Twine(Number) + ": expected " +
                               Twine(Columns->size()) + " cells, found " +
                               Twine(Cells.size()));
    FileTableRow &Row = Rows.emplace_back();
    for (auto [Member, Cell] : zip(*Columns, Cells))
      Row.*Member = Cell;
    if (Row.Code.empty())
      return createStringError("line " + Twine(Number) +
                               ": the Code cell is empty");
  }
  return Rows;
}

std::string printFileTable(ArrayRef<FileTableRow> Rows) {
  std::string Text = "[Code|Properties|Symbols|Manifest]\n";
  for (const FileTableRow &Row : Rows)
    Text +=
        join_items('|', Row.Code, Row.Properties, Row.Symbols, Row.Manifest) +
        '\n';
  return Text;
}

Expected<std::vector<std::string>> parseNameList(StringRef Text) {
  auto Lines = textLines(Text);
  if (!Lines)
    return Lines.takeError();
  std::vector<std::string> Names;
  for (const TextLine &Line : *Lines)
    Names.push_back(Line.Text.trim().str());
  return Names;
}

std::string printNameList(ArrayRef<std::string> Names) {
  std::string Text;
  for (const std::string &Name : Names)
    Text += Name + '\n';
  return Text;
}

} // namespace lanewise

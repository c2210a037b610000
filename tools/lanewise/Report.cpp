#include "tools/lanewise/Report.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanewise {

static void printPlain(const json::Value &Value) {
  if (const json::Array *Items = Value.getAsArray())
    for_each(*Items, printPlain);
  else if (std::optional<StringRef> Text = Value.getAsString())
    outs() << (Text->empty() ? "" : " ") << *Text;
  else
    outs() << ' ' << Value;
}

void Report::print(bool AsJson, function_ref<void(Report &)> Body) {
  if (!AsJson) {
    Report Text(nullptr);
    return Body(Text);
  }
  json::OStream Json(outs(), /*IndentSize=*/2);
  Report Structured(&Json);
  Json.object([&] { Body(Structured); });
  outs() << '\n';
}

raw_ostream &Report::startLine(StringRef Key) {
  if (std::exchange(StartsElement, false))
    outs().indent(Indent - 2) << "- ";
  else
    outs().indent(Indent);
  return outs() << Key << ':';
}

void Report::heading(StringRef Key, function_ref<void()> Body) {
  startLine(Key) << '\n';
  SaveAndRestore Deeper(Indent, Indent + 2);
  Body();
}

void Report::field(StringRef Key, json::Value Value) {
  if (Json)
    return Json->attribute(validText(Key), Value);
  startLine(Key);
  printPlain(Value);
  outs() << '\n';
}

void Report::text(StringRef Key, StringRef Value) {
  field(Key, validText(Value));
}

void Report::object(StringRef Key, function_ref<void()> Body) {
  Json ? Json->attributeObject(validText(Key), Body) : heading(Key, Body);
}

void Report::list(StringRef Key, function_ref<void()> Body) {
  Json ? Json->attributeArray(Key, Body) : heading(Key, Body);
}

void Report::element(function_ref<void()> Body) {
  if (Json)
    return Json->object(Body);
  SaveAndRestore Deeper(Indent, Indent + 2);
  StartsElement = true;
  Body();
}

} // namespace lanewise

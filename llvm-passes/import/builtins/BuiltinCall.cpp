#include "llvm-passes/import/builtins/BuiltinCall.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Reads `<length><characters>`; empty if that is not next.
StringRef consumeIdentifier(StringRef &Text) {
  size_t Length = 0;
  if (Text.consumeInteger(10, Length) || Length > Text.size())
    return {};
  StringRef Identifier = Text.take_front(Length);
  Text = Text.drop_front(Length);
  return Identifier;
}

unsigned elementBytes(StringRef Type) {
  if (Type.starts_with("Dh") || Type.starts_with("DF16_"))
    return 2;
  unsigned Bytes = 1;
  for (StringRef Codes : {"ach", "st", "ijf", "lmd"}) {
    if (!Type.empty() && Codes.contains(Type.front()))
      return Bytes;
    Bytes *= 2;
  }
  return 0;
}

} // namespace

std::optional<MangledName> MangledName::parse(StringRef Symbol) {
  bool IsInLibrary = Symbol.consume_front("_ZN6opencl");
  if (!IsInLibrary && !Symbol.consume_front("_Z"))
    return std::nullopt;
  MangledName Parsed{consumeIdentifier(Symbol)};
  if (Parsed.Name.empty() || (IsInLibrary && !Symbol.consume_front("E")))
    return std::nullopt;

  constexpr StringLiteral PointersAndQualifiers = "PRKVr";
  while ((Symbol = Symbol.ltrim(PointersAndQualifiers)).consume_front("U"))
    if (StringRef Qualifier = consumeIdentifier(Symbol);
        Qualifier.consume_front("AS"))
      Qualifier.getAsInteger(10, Parsed.Space);
  if (Symbol.consume_front("Dv") && !Symbol.consumeInteger(10, Parsed.Width))
    Symbol.consume_front("_");
  Parsed.ElementBytes = elementBytes(Symbol);
  Parsed.IsUnsigned = Symbol.find_first_of("htjm") == 0;
  return Parsed;
}

unsigned widthOf(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

} // namespace lanewise

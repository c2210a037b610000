#include "formats/PropertySet.h"

#include "formats/TextLines.h"

#include "llvm/Support/Endian.h"

using namespace llvm;

namespace lanewise {
namespace {

// The alphabet is Base64's, but the bits go lowest first and nothing is padded.
constexpr StringLiteral Alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string encode(StringRef Bytes) {
  std::string Text;
  unsigned Pending = 0, Bits = 0;
  for (unsigned char Byte : Bytes) {
    Pending |= Byte << Bits;
    for (Bits += 8; Bits >= 6; Bits -= 6, Pending >>= 6)
      Text += Alphabet[Pending % 64];
  }
  if (Bits)
    Text += Alphabet[Pending];
  return Text;
}

Expected<ByteArray> decode(StringRef Text) {
  std::string Bytes;
  unsigned Pending = 0, Bits = 0;
  for (char Character : Text) {
    size_t Digit = Alphabet.find(Character);
    if (Digit == StringRef::npos)
      return createStringError("a byte array has a character outside A-Z, a-z, "
                               "0-9, + and /");
    Pending |= Digit << Bits;
    if ((Bits += 6) >= 8) {
      Bytes += char(Pending);
      Pending >>= 8;
      Bits -= 8;
    }
  }
  return ByteArray::fromStored(Bytes);
}

Error parseProperty(StringRef Line, PropertySet &Set) {
  auto [KeyAndType, Value] = Line.rsplit('|');
  auto [Key, Type] = KeyAndType.rsplit('=');
  if (Key.empty() || Type.empty() || Value.empty())
    return createStringError("expected '[set]' or 'key=type|value'");
  if (Type == "1") {
    uint32_t Number = 0;
    if (Value.getAsInteger(10, Number))
      return createStringError("'" + Value +
                               "' is not an unsigned 32-bit integer");
    Set[Key.str()] = Number;
    return Error::success();
  }
  if (Type != "2")
    return createStringError("unknown property type '" + Type + "'");
  Expected<ByteArray> Array = decode(Value);
  if (!Array)
    return Array.takeError();
  Set[Key.str()] = std::move(*Array);
  return Error::success();
}

template <typename T>
const T *findValue(const PropertySet &Set, StringRef Key) {
  auto Found = Set.find(Key.str());
  return Found == Set.end() ? nullptr : std::get_if<T>(&Found->second);
}

} // namespace

std::string ByteArray::stored() const {
  std::string Stored(sizeof Bits, '\0');
  support::endian::write64le(Stored.data(), Bits);
  return Stored + Bytes;
}

Expected<ByteArray> ByteArray::fromStored(StringRef Stored) {
  if (Stored.size() < sizeof Bits)
    return createStringError("a byte array lacks its bit count");
  ByteArray Array{Stored.drop_front(sizeof Bits).str(),
                  support::endian::read64le(Stored.data())};
  if (Array.Bits > Array.Bytes.size() * 8)
    return createStringError("a byte array is shorter than its bit count");
  return Array;
}

const PropertySet &findSet(const PropertySets &Sets, StringRef Name) {
  static const PropertySet &Empty = *new PropertySet;
  auto Found = Sets.find(Name.str());
  return Found == Sets.end() ? Empty : Found->second;
}

std::optional<uint32_t> findInteger(const PropertySet &Set, StringRef Key) {
  const auto *Number = findValue<uint32_t>(Set, Key);
  return Number ? std::optional(*Number) : std::nullopt;
}

std::optional<StringRef> findBytes(const PropertySet &Set, StringRef Key) {
  const auto *Array = findValue<ByteArray>(Set, Key);
  return Array ? std::optional<StringRef>(Array->Bytes) : std::nullopt;
}

std::vector<std::string> keysOf(const PropertySet &Set) {
  return {Set.keys().begin(), Set.keys().end()};
}

void addNames(PropertySets &Sets, StringRef Name, ArrayRef<std::string> Names) {
  if (Names.empty())
    return;
  PropertySet &Set = Sets[Name.str()];
  for (const std::string &Key : Names)
    Set[Key] = 1u;
}

Expected<PropertySets> parsePropertySets(StringRef Text) {
  auto Lines = textLines(Text);
  if (!Lines)
    return Lines.takeError();
  PropertySets Sets;
  PropertySet *Open = nullptr;
  for (auto [Line, Number] : *Lines) {
    if (Line.starts_with("[") && Line.ends_with("]")) {
      Open = &Sets[Line.drop_front().drop_back().str()];
      continue;
    }
    if (Error Failure = Open ? parseProperty(Line, *Open)
                             : createStringError("expected '[set]'"))
      return createStringError("line " + Twine(Number) + ": " +
                               toString(std::move(Failure)));
  }
  return Sets;
}

std::string printPropertySets(const PropertySets &Sets) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (const auto &[Name, Set] : Sets) {
    Out << '[' << Name << "]\n";
    for (const auto &[Key, Value] : Set) {
      if (const auto *Array = std::get_if<ByteArray>(&Value))
        Out << Key << "=2|" << encode(Array->stored()) << '\n';
      else
        Out << Key << "=1|" << std::get<uint32_t>(Value) << '\n';
    }
  }
  return Text;
}

} // namespace lanewise

// The encoding of our own records inside byte-array properties. Numbers are
// ULEB128; strings and lists have their length in front.
//
// A record type lists its fields once, in a `fields(Codec &, Record &)` that
// serves both directions.
#pragma once

#include "formats/PropertySet.h"

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"

#include <map>

namespace lanewise {

template <typename T>
concept RecordScalar = std::is_integral_v<T> || std::is_enum_v<T>;

class RecordWriter {
public:
  template <typename... Fields> void operator()(Fields &...Each) {
    (field(Each), ...);
  }

  template <typename Record> static ByteArray encode(Record Value) {
    RecordWriter Writer;
    Writer(Value);
    return {std::move(Writer.Bytes)};
  }

private:
  void number(uint64_t Value) { llvm::encodeULEB128(Value, Out); }

  template <RecordScalar T> void field(T &Value) { number(uint64_t(Value)); }
  template <typename Record> void field(Record &Value) { fields(*this, Value); }

  void field(std::string &Text) {
    number(Text.size());
    Out << Text;
  }

  template <typename T> void field(std::vector<T> &List) {
    number(List.size());
    for (T &Item : List)
      field(Item);
  }

  template <typename T> void field(std::map<std::string, T> &Table) {
    number(Table.size());
    for (std::pair<std::string, T> Row : Table)
      (*this)(Row.first, Row.second);
  }

  std::string Bytes;
  llvm::raw_string_ostream Out{Bytes};
};

class RecordReader {
public:
  template <typename... Fields> void operator()(Fields &...Each) {
    (field(Each), ...);
  }

  template <typename Record>
  static llvm::Error decode(std::optional<llvm::StringRef> Bytes,
                            Record &Value) {
    RecordReader Reader(Bytes.value_or(""));
    Reader(Value);
    bool Complete = Reader.Data.eof(Reader.Position);
    if (llvm::errorToBool(Reader.Position.takeError()) || !Complete)
      return llvm::createStringError("a record is damaged");
    return llvm::Error::success();
  }

private:
  explicit RecordReader(llvm::StringRef Bytes)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8) {}

  uint64_t number() { return Data.getULEB128(Position); }

  template <RecordScalar T> void field(T &Value) { Value = T(number()); }
  template <typename Record> void field(Record &Value) { fields(*this, Value); }

  void field(std::string &Text) {
    Text = Data.getBytes(Position, number()).str();
  }

  // The list grows only while there are bytes, whatever its length claims.
  template <typename T> void field(std::vector<T> &List) {
    for (uint64_t Left = number(); Left && Position; --Left)
      field(List.emplace_back());
  }

  template <typename T> void field(std::map<std::string, T> &Table) {
    for (uint64_t Left = number(); Left && Position; --Left) {
      std::string Key;
      field(Key);
      field(Table[Key]);
    }
  }

  llvm::DataExtractor Data;
  llvm::DataExtractor::Cursor Position{0};
};

/// Fails unless the set's `version` is the one that this release writes.
inline llvm::Error checkVersion(const PropertySet &Set, uint32_t Supported) {
  uint32_t Version = findInteger(Set, "version").value_or(0);
  if (Version == Supported)
    return llvm::Error::success();
  return llvm::createStringError(
      "the image has format version " + llvm::Twine(Version) +
      ", but this release of Lanewise reads version " + llvm::Twine(Supported));
}

} // namespace lanewise

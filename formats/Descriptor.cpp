#include "formats/Descriptor.h"

#include <cstring>

using namespace llvm;

namespace lanewise {
namespace {

static_assert(sizeof(RawDescriptor) == 32 && sizeof(RawImage) == 96 &&
              sizeof(RawEntry) == 32 && sizeof(RawPropertySet) == 24 &&
              sizeof(RawProperty) == 32);

/// After its first failure it reads only empty values.
class DescriptorReader {
public:
  /// Without a space, it reads this process's memory.
  explicit DescriptorReader(const AddressSpace *Space) : Space(Space) {
    if (!Space)
      return;
    // Structures may be shared, so a small file could describe a huge result.
    Budget = 1 << 20;
    for (auto [Address, Bytes] : Space->Regions)
      Budget += 64 * Bytes.size();
  }

  void readTable(RawRange Table) {
    for (uint64_t Address : array<uint64_t>(Table))
      for (const RawDescriptor &Descriptor :
           array<RawDescriptor>({Address, Address + sizeof(RawDescriptor)}))
        read(Descriptor);
  }

  void read(const RawDescriptor &Descriptor) {
    if (Descriptor.Version != DescriptorVersion)
      return fail("unknown descriptor version " + Twine(Descriptor.Version));
    uint64_t End = Descriptor.Images + Descriptor.ImageCount * sizeof(RawImage);
    for (const RawImage &Image : array<RawImage>({Descriptor.Images, End}))
      read(Image);
  }

  Expected<std::vector<DeviceImage>> finish() {
    if (!Failure.empty())
      return createStringError(Failure);
    return std::move(Images);
  }

private:
  void fail(const Twine &Message) {
    if (Failure.empty())
      Failure = Message.str();
  }

  /// The bytes from an address to the end of its region.
  StringRef from(uint64_t Address) const {
    if (!Space)
      return {reinterpret_cast<const char *>(Address), PTRDIFF_MAX};
    auto Region = Space->Regions.upper_bound(Address);
    if (Region == Space->Regions.begin())
      return {};
    --Region;
    return Region->second.substr(Address - Region->first);
  }

  StringRef bytes(RawRange Range) {
    uint64_t Size = Range.End - Range.Begin;
    StringRef Rest = from(Range.Begin);
    if (Size > Rest.size())
      fail("a descriptor points outside the file");
    else if (Size > Budget)
      fail("the descriptors refer to far more data than the file holds");
    if (!Failure.empty())
      return {};
    Budget -= Size;
    return Rest.take_front(Size);
  }

  std::string text(uint64_t Address) {
    StringRef Rest = from(Address);
    if (!Address || !Failure.empty())
      return {};
    uint64_t Length = Rest.empty() ? 0 : strnlen(Rest.data(), Rest.size());
    return bytes({Address, Address + Length + 1}).take_front(Length).str();
  }

  template <typename T> std::vector<T> array(RawRange Range) {
    StringRef Bytes = bytes(Range);
    if (Bytes.size() % sizeof(T))
      fail("an array in a descriptor ends inside an element");
    if (Bytes.empty() || !Failure.empty())
      return {};
    std::vector<T> Items(Bytes.size() / sizeof(T));
    auto *Copy = reinterpret_cast<char *>(Items.data());
    std::memcpy(Copy, Bytes.data(), Bytes.size());
    if (Space)
      for (auto Next = Space->Relocations.lower_bound(Range.Begin);
           Next != Space->Relocations.end() &&
           Next->first <= Range.End - sizeof(uint64_t);
           ++Next)
        std::memcpy(Copy + (Next->first - Range.Begin), &Next->second,
                    sizeof(uint64_t));
    return Items;
  }

  PropertyValue value(const RawProperty &Property) {
    if (Property.Type == PropertyType::Integer)
      return uint32_t(Property.IntegerOrSize);
    if (Property.Type != PropertyType::Bytes)
      fail("unknown property type " + Twine(uint32_t(Property.Type)));
    Expected<ByteArray> Array = ByteArray::fromStored(
        bytes({Property.Bytes, Property.Bytes + Property.IntegerOrSize}));
    if (Array)
      return std::move(*Array);
    fail(toString(Array.takeError()));
    return 0u;
  }

  void read(const RawImage &Raw) {
    if (Raw.Version != ImageVersion)
      return fail("unknown image version " + Twine(Raw.Version));
    if (Raw.Format > ImageFormat::Compressed)
      return fail("unknown image format " + Twine(unsigned(Raw.Format)));
    DeviceImage &Image = Images.emplace_back();
    Image.Target = text(Raw.Target);
    Image.Format = Raw.Format;
    Image.CompileOptions = text(Raw.CompileOptions);
    Image.LinkOptions = text(Raw.LinkOptions);
    Image.Code = SharedBytes::borrow(bytes(Raw.Code));
    Image.Manifest = SharedBytes::borrow(bytes(Raw.Manifest));
    for (const RawEntry &Entry : array<RawEntry>(Raw.Entries))
      Image.Entries.push_back(text(Entry.Name));
    for (const RawPropertySet &Named :
         array<RawPropertySet>(Raw.PropertySets)) {
      PropertySet &Set = Image.Properties[text(Named.Name)];
      for (const RawProperty &Property : array<RawProperty>(Named.Properties))
        Set[text(Property.Key)] = value(Property);
    }
  }

  const AddressSpace *Space;
  uint64_t Budget = UINT64_MAX;
  std::vector<DeviceImage> Images;
  std::string Failure;
};

} // namespace

Expected<std::vector<DeviceImage>> readDescriptors(const AddressSpace &Space,
                                                   RawRange Table) {
  DescriptorReader Reader(&Space);
  Reader.readTable(Table);
  return Reader.finish();
}

Expected<std::vector<DeviceImage>>
readDescriptor(const RawDescriptor &Descriptor) {
  DescriptorReader Reader(nullptr);
  Reader.read(Descriptor);
  return Reader.finish();
}

} // namespace lanewise

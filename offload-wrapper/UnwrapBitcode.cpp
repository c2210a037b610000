// Lays out the constants that a module's descriptors reach as a loader would.
#include "offload-wrapper/Unwrap.h"

#include "formats/Descriptor.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

#include <cstring>
#include <deque>

using namespace llvm;

namespace lanewise {
namespace {

class ConstantLayout {
public:
  explicit ConstantLayout(const DataLayout &Layout) : Layout(Layout) {}

  RawRange place(const GlobalVariable &Global) {
    uint64_t Begin = addressOf(Global);
    while (!Unwritten.empty()) {
      const GlobalVariable *Next = Unwritten.pop_back_val();
      std::string &Bytes = Storage.emplace_back(sizeOf(*Next), '\0');
      write(*Next->getInitializer(), Bytes.data());
      Space.Regions[Addresses[Next]] = Bytes;
    }
    return {Begin, Begin + sizeOf(Global)};
  }

  AddressSpace Space;

private:
  /// A zeroed global has no bytes in the file that would bound its size.
  uint64_t sizeOf(const GlobalVariable &Global) const {
    uint64_t Size = Layout.getTypeAllocSize(Global.getValueType());
    return isa<ConstantDataSequential>(Global.getInitializer()) ||
                   Size <= MaxStructureBytes
               ? Size
               : 0;
  }

  uint64_t addressOf(const GlobalVariable &Global) {
    auto [Entry, IsNew] = Addresses.try_emplace(&Global, NextAddress);
    if (IsNew && sizeOf(Global)) {
      NextAddress += sizeOf(Global);
      Unwritten.push_back(&Global);
    }
    return Entry->second;
  }

  uint64_t pointer(const Constant &Pointer) {
    APInt Offset(Layout.getIndexTypeSizeInBits(Pointer.getType()), 0);
    const auto *Base =
        dyn_cast<GlobalVariable>(Pointer.stripAndAccumulateConstantOffsets(
            Layout, Offset, /*AllowNonInbounds=*/true));
    if (!Base || !Base->hasInitializer())
      return 0;
    return addressOf(*Base) + Offset.getZExtValue();
  }

  void write(const Constant &Value, char *Out) {
    Type *Kind = Value.getType();
    if (const auto *Data = dyn_cast<ConstantDataSequential>(&Value)) {
      llvm::copy(Data->getRawDataValues(), Out);
    } else if (const auto *Record = dyn_cast<ConstantStruct>(&Value)) {
      const StructLayout *Fields = Layout.getStructLayout(Record->getType());
      for (auto [Index, Field] : enumerate(Record->operand_values()))
        write(*cast<Constant>(Field), Out + Fields->getElementOffset(Index));
    } else if (isa<ConstantArray>(Value)) {
      uint64_t Stride = Layout.getTypeAllocSize(Kind->getArrayElementType());
      for (auto [Index, Item] : enumerate(Value.operand_values()))
        write(*cast<Constant>(Item), Out + Index * Stride);
    } else if (Kind->isPointerTy() || isa<ConstantInt>(Value)) {
      uint64_t Bits = Kind->isPointerTy()
                          ? pointer(Value)
                          : cast<ConstantInt>(Value).getLimitedValue();
      std::memcpy(
          Out, &Bits,
          std::min<uint64_t>(sizeof Bits, Layout.getTypeStoreSize(Kind)));
    }
  }

  static constexpr uint64_t MaxStructureBytes = 64 << 20;

  const DataLayout &Layout;
  DenseMap<const GlobalVariable *, uint64_t> Addresses;
  SmallVector<const GlobalVariable *> Unwritten;
  std::deque<std::string> Storage;
  uint64_t NextAddress = 1;
};

} // namespace

Expected<std::vector<DeviceImage>> unwrapBitcode(MemoryBufferRef File) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> Host = getLazyBitcodeModule(File, Context);
  if (!Host)
    return Host.takeError();
  // Not the module's own: the wrapper's output need not have one.
  DataLayout HostLayout("e-i64:64");
  ConstantLayout Layout(HostLayout);
  std::vector<DeviceImage> Images;
  for (const GlobalVariable &Global : (*Host)->globals()) {
    if (Global.getSection() != DescriptorSection || !Global.hasInitializer())
      continue;
    RawRange Table = Layout.place(Global);
    Expected<std::vector<DeviceImage>> Found =
        readDescriptors(Layout.Space, Table);
    if (!Found)
      return Found.takeError();
    for (DeviceImage &Image : *Found) {
      Image.Code = Image.Code.copy();
      Image.Manifest = Image.Manifest.copy();
      Images.push_back(std::move(Image));
    }
  }
  return Images;
}

} // namespace lanewise

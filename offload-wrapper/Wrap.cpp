#include "offload-wrapper/Wrap.h"

#include "formats/Compression.h"
#include "formats/Descriptor.h"
#include "targets/Limits.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Before every constructor of the user's, and after every destructor.
constexpr int RegistrationPriority = 1;

class Wrapper {
public:
  Wrapper(Module &Host, const WrapOptions &Options)
      : Host(Host), Options(Options), Builder(Host.getContext()),
        Null(ConstantPointerNull::get(Builder.getPtrTy())) {}

  GlobalVariable *wrap(ArrayRef<DeviceImage> Images) {
    SmallVector<Constant *> Wrapped;
    for (const DeviceImage &Image : Images)
      Wrapped.push_back(image(Image));
    GlobalVariable *Descriptor = global(
        record({Builder.getInt16(DescriptorVersion),
                Builder.getInt16(Images.size()),
                array(Wrapped, "device_images").Begin, Null, Null}),
        Options.DescriptorName.empty() ? "descriptor" : Options.DescriptorName);
    if (!Options.DescriptorName.empty()) {
      Descriptor->setLinkage(GlobalValue::ExternalLinkage);
      Descriptor->setDSOLocal(false);
    }

    GlobalVariable *Index = global(Descriptor, "index");
    // A section must have the same flags with and without -fPIC.
    Index->setConstant(false);
    keep(Index, DescriptorSection, Align(8));
    appendToUsed(Host, Kept);
    if (Options.Register) {
      appendToGlobalCtors(
          Host,
          caller("sycl.descriptor_reg", "__sycl_register_lib", Descriptor),
          RegistrationPriority);
      appendToGlobalDtors(
          Host,
          caller("sycl.descriptor_unreg", "__sycl_unregister_lib", Descriptor),
          RegistrationPriority);
    }
    return Descriptor;
  }

private:
  struct Range {
    Constant *Begin, *End;
  };

  GlobalVariable *global(Constant *Value, StringRef Name) {
    auto *Global = new GlobalVariable(
        Host, Value->getType(), /*isConstant=*/true,
        GlobalValue::InternalLinkage, Value, ".sycl_offloading." + Name);
    GlobalValue::SanitizerMetadata Unchecked;
    Unchecked.NoAddress = Unchecked.NoHWAddress = true;
    Global->setSanitizerMetadata(Unchecked);
    return Global;
  }

  void keep(GlobalVariable *Global, StringRef Section, Align Alignment) {
    Global->setSection(Section);
    Global->setAlignment(Alignment);
    Kept.push_back(Global);
  }

  Range whole(GlobalVariable *Global) {
    return {Global, ConstantExpr::getGetElementPtr(
                        Global->getValueType(), Global, Builder.getInt64(1))};
  }

  Constant *record(ArrayRef<Constant *> Fields) {
    return ConstantStruct::getAnon(Fields);
  }

  Range array(ArrayRef<Constant *> Items, StringRef Name) {
    if (Items.empty())
      return {Null, Null};
    auto *Type = ArrayType::get(Items[0]->getType(), Items.size());
    return whole(global(ConstantArray::get(Type, Items), Name));
  }

  GlobalVariable *bytes(StringRef Bytes, StringRef Name) {
    return global(ConstantDataArray::getString(Host.getContext(), Bytes,
                                               /*AddNull=*/false),
                  Name);
  }

  Constant *text(const std::string &Text) {
    GlobalVariable *&Global = Strings[Text];
    if (!Global) {
      Global = bytes({Text.c_str(), Text.size() + 1}, "string");
      Global->setLinkage(GlobalValue::PrivateLinkage);
      Global->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
      Global->setAlignment(Align(1));
    }
    return Global;
  }

  Range code(const DeviceImage &Image) {
    GlobalVariable *Code = bytes(Image.Code.ref(), "data");
    if (!Image.Target.empty())
      Code->setSection("__CLANG_OFFLOAD_BUNDLE__sycl-" + Image.Target);
    if (Options.Register) {
      uint64_t Size = uncompressedSize(Image.Code.ref());
      keep(global(record({Code, Builder.getInt64(Size)}), "info"), ".tgtimg",
           Align(16));
    }
    return whole(Code);
  }

  Range entries(const DeviceImage &Image) {
    SmallVector<Constant *> Entries;
    for (const std::string &Name : Image.Entries) {
      Constant *Address = Options.AddressOf ? Options.AddressOf(Name) : nullptr;
      Entries.push_back(
          record({Address ? Address : Null, text(Name), Builder.getInt64(0),
                  Builder.getInt32(0), Builder.getInt32(0)}));
    }
    return array(Entries, "entries");
  }

  Constant *property(const std::string &Key, const PropertyValue &Value) {
    if (const auto *Number = std::get_if<uint32_t>(&Value))
      return record({text(Key), Null,
                     Builder.getInt32(uint32_t(PropertyType::Integer)),
                     Builder.getInt64(*Number)});
    std::string Stored = std::get<ByteArray>(Value).stored();
    return record({text(Key), bytes(Stored, "property"),
                   Builder.getInt32(uint32_t(PropertyType::Bytes)),
                   Builder.getInt64(Stored.size())});
  }

  Range propertySets(const DeviceImage &Image) {
    SmallVector<Constant *> Sets;
    for (const auto &[Name, Set] : Image.Properties) {
      SmallVector<Constant *> Properties;
      for (const auto &[Key, Value] : Set)
        Properties.push_back(property(Key, Value));
      auto [Begin, End] = array(Properties, "properties");
      Sets.push_back(record({text(Name), Begin, End}));
    }
    return array(Sets, "property_sets");
  }

  Constant *image(const DeviceImage &Image) {
    Range Manifest = Image.Manifest.ref().empty()
                         ? Range{Null, Null}
                         : whole(bytes(Image.Manifest.ref(), "manifest"));
    Range Code = code(Image);
    Range Entries = entries(Image);
    Range Sets = propertySets(Image);
    return record({Builder.getInt16(ImageVersion),
                   Builder.getInt8(SyclOffloadKind),
                   Builder.getInt8(uint8_t(Image.Format)), text(Image.Target),
                   text(Image.CompileOptions), text(Image.LinkOptions),
                   Manifest.Begin, Manifest.End, Code.Begin, Code.End,
                   Entries.Begin, Entries.End, Sets.Begin, Sets.End});
  }

  Function *caller(StringRef Name, StringRef Callee, Constant *Descriptor) {
    Function *Caller = Function::createWithDefaultAttr(
        FunctionType::get(Builder.getVoidTy(), /*isVarArg=*/false),
        GlobalValue::InternalLinkage, /*AddrSpace=*/0, Name, &Host);
    Caller->setSection(".text.startup");
    Builder.SetInsertPoint(BasicBlock::Create(Host.getContext(), "", Caller));
    Builder.CreateCall(Host.getOrInsertFunction(Callee, Builder.getVoidTy(),
                                                Builder.getPtrTy()),
                       Descriptor);
    Builder.CreateRetVoid();
    return Caller;
  }

  Module &Host;
  const WrapOptions &Options;
  IRBuilder<> Builder;
  Constant *Null;
  StringMap<GlobalVariable *> Strings;
  SmallVector<GlobalValue *> Kept;
};

} // namespace

Expected<GlobalVariable *> wrapImages(Module &Host,
                                      ArrayRef<DeviceImage> Images,
                                      const WrapOptions &Options) {
  if (Error Excess = limits::Images.check(Images.size()))
    return Excess;
  return Wrapper(Host, Options).wrap(Images);
}

Error writeWrappedImages(StringRef Path, StringRef TripleName,
                         ArrayRef<DeviceImage> Images,
                         const WrapOptions &Options) {
  LLVMContext Context;
  Module Host("offload.wrapper.object", Context);
  Host.setTargetTriple(Triple(TripleName));
  // Linkers refuse bitcode that has no data layout.
  if (Host.getTargetTriple().isX86())
    Host.setDataLayout(Host.getTargetTriple().computeDataLayout());
  if (Error Failure = wrapImages(Host, Images, Options).takeError())
    return Failure;
  return writeToOutput(Path, [&](raw_ostream &Out) {
    WriteBitcodeToFile(Host, Out);
    return Error::success();
  });
}

} // namespace lanewise

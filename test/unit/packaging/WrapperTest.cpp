#include "formats/Descriptor.h"
#include "offload-wrapper/Unwrap.h"
#include "offload-wrapper/Wrap.h"
#include "test/unit/packaging/Random.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"

using namespace lanewise;
using namespace llvm;

TEST(Wrapper, ImagesRoundTripThroughBitcode) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    std::vector<DeviceImage> Images = Make.list([&] {
      DeviceImage Image = Make.image();
      Image.Format = ImageFormat(Make.below(4));
      Image.Manifest = SharedBytes(Make.bytes(2));
      return Image;
    });
    LLVMContext Context;
    llvm::Module Host("host", Context);
    valueOf(wrapImages(Host, Images));
    std::string Bitcode;
    raw_string_ostream Out(Bitcode);
    WriteBitcodeToFile(Host, Out);

    std::vector<DeviceImage> Read = valueOf(unwrapBitcode({Bitcode, "host"}));
    ASSERT_EQ(Read.size(), Images.size());
    for (auto [First, Second] : zip(Read, Images))
      expectSame(First, Second);
  }
}

TEST(Wrapper, RefusesMoreImagesThanADescriptorCounts) {
  LLVMContext Context;
  llvm::Module Host("host", Context);
  EXPECT_CONTAINS(errorOf(wrapImages(Host, std::vector<DeviceImage>(65536))),
                  "more than the limit of 65535");
}

TEST(Descriptors, RefuseBadPointersAndVersions) {
  struct {
    uint64_t Pointer = 1008;
    RawDescriptor Descriptor{DescriptorVersion, 1, 1040, {}};
    RawImage Image{};
  } Memory;
  AddressSpace Space{
      {{1000, StringRef(reinterpret_cast<char *>(&Memory), sizeof Memory)}},
      {}};
  auto Read = [&] { return errorOf(readDescriptors(Space, {1000, 1008})); };
  EXPECT_CONTAINS(Read(), "unknown image version 0");
  Memory.Image.Version = ImageVersion;
  EXPECT_EQ(Read(), "");
  Memory.Image.Code = {1000, UINT64_MAX};
  EXPECT_CONTAINS(Read(), "points outside the file");
  Memory.Image.Code = {};
  Memory.Image.Target = 5;
  EXPECT_CONTAINS(Read(), "points outside the file");
}

#include "runtime/opencl/Loader.h"

#include "device-build/Trace.h"
#include "runtime/core/Errors.h"
#include "runtime/program/DeviceGlobals.h"
#include "targets/OpenClOptions.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanewise::opencl {
namespace {

using OwnedProgram = Owned<cl_program>;

constexpr uint32_t IntelVendorId = 0x8086;

void checkBuild(cl_int Status, StringRef Function, const OwnedProgram &Program,
                cl_device_id Id) {
  if (Status == CL_SUCCESS)
    return;
  std::string Log = Program ? askText(Cl.GetProgramBuildInfo, Program.get(), Id,
                                      CL_PROGRAM_BUILD_LOG)
                            : "";
  fail(sycl::errc::build, Function + " failed with OpenCL error " +
                              Twine(Status) + (Log.empty() ? "" : ":\n") + Log);
}

OwnedProgram compileAndLink(Connection &Link, StringRef SpirV,
                            const std::string &CompileOptions,
                            const std::string &LinkOptions) {
  cl_int Status = CL_SUCCESS;
  OwnedProgram Object(Cl.CreateProgramWithIL(Link.context(), SpirV.data(),
                                             SpirV.size(), &Status));
  check(Status, "clCreateProgramWithIL", sycl::errc::build);
  cl_program Input = Object.get();
  trace("clCompileProgram options: " + CompileOptions);
  checkBuild(Cl.CompileProgram(Input, 1, &Link.Id, CompileOptions.c_str(), 0,
                               nullptr, nullptr, nullptr, nullptr),
             "clCompileProgram", Object, Link.Id);

  auto LinkWith = [&](const std::string &Options) {
    trace("clLinkProgram options: " + Options);
    return OwnedProgram(Cl.LinkProgram(Link.context(), 1, &Link.Id,
                                       Options.c_str(), 1, &Input, nullptr,
                                       nullptr, &Status));
  };
  OwnedProgram Linked = LinkWith(LinkOptions);
  // PoCL refuses OpenCL's own link options. They only permit optimisations,
  // and the SPIR-V already carries them as flags.
  if (Status == CL_INVALID_LINKER_OPTIONS && !LinkOptions.empty())
    Linked = LinkWith("");
  checkBuild(Status, "clLinkProgram", Linked, Link.Id);
  return Linked;
}

/// Null if the binary is for another device or driver.
OwnedProgram createFromBinary(Connection &Link, StringRef Binary) {
  size_t Bytes = Binary.size();
  const unsigned char *Start = Binary.bytes_begin();
  return OwnedProgram(Cl.CreateProgramWithBinary(
      Link.context(), 1, &Link.Id, &Bytes, &Start, nullptr, nullptr));
}

OwnedProgram loadBinary(Connection &Link, StringRef Binary) {
  OwnedProgram Program = createFromBinary(Link, Binary);
  check(Program ? CL_SUCCESS : CL_INVALID_BINARY, "clCreateProgramWithBinary",
        sycl::errc::build);
  checkBuild(Cl.BuildProgram(Program.get(), 1, &Link.Id, "", nullptr, nullptr),
             "clBuildProgram", Program, Link.Id);
  return Program;
}

/// Empty if the driver gives none.
std::string binaryOf(const OwnedProgram &Program, cl_device_id Id) {
  auto Devices = askList<cl_device_id>(Cl.GetProgramInfo, Program.get(),
                                       CL_PROGRAM_DEVICES);
  auto Sizes = askList<size_t>(Cl.GetProgramInfo, Program.get(),
                               CL_PROGRAM_BINARY_SIZES);
  size_t Index = find(Devices, Id) - Devices.begin();
  if (Index >= Sizes.size())
    return "";
  std::string Binary(Sizes[Index], '\0');
  std::vector<char *> Places(Sizes.size());
  Places[Index] = Binary.data();
  cl_int Status = Cl.GetProgramInfo(
      Program.get(), CL_PROGRAM_BINARIES, Places.size() * sizeof(char *),
      static_cast<void *>(Places.data()), nullptr);
  return Status == CL_SUCCESS ? Binary : "";
}

/// The driver's compiler takes far longer than ours, so its code is cached too.
OwnedProgram buildSpirv(Connection &Link, const DeviceInfo &Info,
                        StringRef SpirV, const BuildPlan &Plan) {
  std::vector<std::string> OfInputs;
  for (const BuildPlan::Input &Input : Plan.Inputs)
    OfInputs.push_back(Input.CompileOptions);
  std::string CompileOptions = openClCompileOptions(OfInputs);
  std::string LinkOptions = openClLinkOptions(Plan.LinkOptions);
  OwnedProgram Program;
  auto Build = [&] {
    Program = compileAndLink(Link, SpirV, CompileOptions, LinkOptions);
  };
  BuiltCode Binary =
      cachedOr(hashOfParts({Info.name, Info.version, Info.driver_version,
                            CompileOptions, LinkOptions, SpirV.str()}),
               [&] {
                 Build();
                 return binaryOf(Program, Link.Id);
               });
  if (!Program && Binary.Bytes.ref().empty())
    Build();
  return Program ? std::move(Program) : loadBinary(Link, Binary.Bytes.ref());
}

/// The sub-group size of each entry point that has one.
StringMap<uint32_t> readSizes(StringRef SpirV) {
  constexpr uint32_t EntryPoint = 15, ExecutionMode = 16, SubgroupSize = 35;
  constexpr size_t HeaderWords = 5;
  auto Word = [&](size_t Index) -> uint32_t {
    return 4 * Index + 4 <= SpirV.size()
               ? support::endian::read32le(SpirV.data() + 4 * Index)
               : 0;
  };
  std::map<uint32_t, StringRef> Names;
  StringMap<uint32_t> Sizes;
  for (size_t At = HeaderWords; Word(At) >> 16; At += Word(At) >> 16) {
    uint32_t Opcode = Word(At) & 0xffff;
    if (Opcode == EntryPoint)
      Names[Word(At + 2)] = SpirV.substr(4 * (At + 3)).split('\0').first;
    else if (Opcode == ExecutionMode && Word(At + 2) == SubgroupSize)
      Sizes[Names[Word(At + 1)]] = Word(At + 3);
  }
  return Sizes;
}

class Image final : public LoadedImage {
public:
  Image(OwnedProgram Program, cl_device_id Id, void *const *Globals,
        uint32_t PrimarySize, StringMap<uint32_t> Sizes)
      : Program(std::move(Program)), Id(Id), Globals(Globals),
        PrimarySize(PrimarySize), Sizes(std::move(Sizes)) {}

  std::optional<LoadedKernel> kernel(const KernelRecord &Record) override {
    std::lock_guard Guard(Lock);
    auto [Entry, IsNew] = Kernels.try_emplace(Record.Symbol);
    if (IsNew)
      Entry->second = create(Record);
    return Entry->second;
  }

  /// SPIR-V's ids always have 64 bits.
  std::optional<LoadedKernel> wideKernel(const KernelRecord &Record) override {
    return kernel(Record);
  }

private:
  std::optional<LoadedKernel> create(const KernelRecord &Record) const {
    cl_int Status = CL_SUCCESS;
    cl_kernel Handle =
        Cl.CreateKernel(Program.get(), Record.Symbol.c_str(), &Status);
    if (Status == CL_INVALID_KERNEL_NAME)
      return std::nullopt;
    check(Status, "clCreateKernel", sycl::errc::build);

    // The driver cannot see the pointers in a closure.
    const cl_bool Yes = CL_TRUE;
    for (cl_kernel_exec_info Kind :
         {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL})
      check(Cl.SetKernelExecInfo(Handle, Kind, sizeof Yes, &Yes),
            "clSetKernelExecInfo");

    auto MaxItems = ask<size_t>(Cl.GetKernelWorkGroupInfo, Handle, Id,
                                CL_KERNEL_WORK_GROUP_SIZE);
    return LoadedKernel{new KernelCode{Handle, MaxItems, Globals, {}},
                        subGroupSize(Handle, Record, MaxItems), MaxItems,
                        ask<cl_ulong>(Cl.GetKernelWorkGroupInfo, Handle, Id,
                                      CL_KERNEL_PRIVATE_MEM_SIZE)};
  }

  uint32_t subGroupSize(cl_kernel Handle, const KernelRecord &Record,
                        size_t MaxItems) const {
    if (Record.Size.isNumber())
      return Record.Size.Value;
    if (Record.Size.Value == SubGroupSize::Primary ||
        Record.Form != KernelForm::NdRange)
      return PrimarySize;
    // PoCL's answer ignores what the kernel requires.
    if (uint32_t Written = Sizes.lookup(Record.Symbol))
      return Written;
    return ask<size_t>(Cl.GetKernelSubGroupInfo, Handle, Id,
                       CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                       sizeof MaxItems, &MaxItems);
  }

  /// Its kernels keep it alive.
  const OwnedProgram Program;
  const cl_device_id Id;
  void *const *const Globals;
  const uint32_t PrimarySize;
  const StringMap<uint32_t> Sizes;
  std::mutex Lock;
  StringMap<std::optional<LoadedKernel>> Kernels;
};

} // namespace

Loader::Loader(Device &Owner, Connection &Link, const DeviceInfo &Info)
    : Owner(Owner), Link(Link),
      Sizes(Info.sub_group_sizes.begin(), Info.sub_group_sizes.end()),
      Described(openClTarget(Sizes, Info.primary_sub_group_size)) {}

void Loader::describeDevice(CompileJob &Job) const {
  Job.ExtraFlags = {
      formatv("--sub-group-sizes={0:$[,]}", iterator_range(Sizes)),
      formatv("--primary-sub-group-size={0}", Described.PrimarySubGroupSize)};
  if (StringRef(Owner.info().version).contains("PoCL"))
    Job.ExtraFlags.emplace_back("--for-pocl");
}

bool Loader::runs(const NativeCode &Native) const {
  const DeviceImage &Built = Native.Image;
  if (Built.Target == Described.Name)
    return Native.PrimarySubGroupSize == Described.PrimarySubGroupSize;
  const DeviceInfo &Info = Owner.info();
  return StringRef(Built.Target).starts_with("intel_gpu_") &&
         Info.vendor_id == IntelVendorId &&
         Info.device_type == sycl::info::device_type::gpu &&
         createFromBinary(Link, Built.Code.ref());
}

void *const *Loader::makeGlobalTable(const BuildPlan &Plan) {
  std::vector<void *> Addresses;
  for (const BuildPlan::Input &Input : Plan.Inputs)
    for (const DeviceGlobalRecord &Record : Input.Module->DeviceGlobals)
      Addresses.push_back(deviceGlobalOn(Owner, Plan, Record));
  if (Addresses.empty())
    return nullptr;
  size_t Bytes = Addresses.size() * sizeof(void *);
  void *Table = Link.allocate(Bytes, alignof(void *), sycl::usm::alloc::device);
  check(Table ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE,
        "clDeviceMemAllocINTEL");
  Link.transfer(Table, static_cast<const void *>(Addresses.data()), Bytes);
  return static_cast<void *const *>(Table);
}

std::unique_ptr<LoadedImage> Loader::load(const BuiltCode &Code,
                                          const BuildPlan &Plan) {
  StringRef Bytes = Code.Bytes.ref();
  bool IsSpirV = detectFormat(Bytes) == ImageFormat::SpirV;
  OwnedProgram Program = IsSpirV ? buildSpirv(Link, Owner.info(), Bytes, Plan)
                                 : loadBinary(Link, Bytes);
  return std::make_unique<Image>(
      std::move(Program), Link.Id, makeGlobalTable(Plan),
      Described.PrimarySubGroupSize, readSizes(IsSpirV ? Bytes : ""));
}

} // namespace lanewise::opencl

#include "llvm-passes/device/PortableIR.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral KernelAttribute = "lanewise-kernel";
constexpr StringLiteral DimensionsAttribute = "lanewise-dimensions";
constexpr StringLiteral SizeMetadata = "intel_reqd_sub_group_size";
constexpr StringLiteral OriginMetadata = "lanewise.sub_group_size_origin";
constexpr StringLiteral RequiredGroupMetadata = "reqd_work_group_size";
constexpr StringLiteral HintedGroupMetadata = "work_group_size_hint";
constexpr StringLiteral ParametersMetadata = "lanewise.parameters";

// Indexed by KernelForm and SubGroupSizeOrigin.
constexpr StringLiteral FormNames[] = {"single_task", "range", "nd_range"};
constexpr StringLiteral OriginNames[] = {"none", "attribute", "extension",
                                         "flag"};

template <typename Enum>
Enum enumerator(ArrayRef<StringLiteral> Names, StringRef Name) {
  return Enum((find(Names, Name) - Names.begin()) % Names.size());
}

Metadata *number(LLVMContext &Context, uint32_t Value) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(Context), Value));
}

uint32_t numberAt(const MDNode &Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node.getOperand(Index))->getZExtValue();
}

std::optional<WorkGroupSize> groupSize(const Function &F, StringRef Kind) {
  const MDNode *Node = F.getMetadata(Kind);
  if (!Node)
    return std::nullopt;
  return WorkGroupSize{numberAt(*Node, 0), numberAt(*Node, 1),
                       numberAt(*Node, 2)};
}

void setGroupSize(Function &F, StringRef Kind, WorkGroupSize Size) {
  LLVMContext &C = F.getContext();
  F.setMetadata(Kind, MDNode::get(C, {number(C, Size[0]), number(C, Size[1]),
                                      number(C, Size[2])}));
}

} // namespace

void markKernel(Function &F, KernelForm Form, unsigned Dimensions) {
  F.addFnAttr(KernelAttribute, FormNames[unsigned(Form)]);
  F.addFnAttr(DimensionsAttribute, std::to_string(Dimensions));
}

bool isKernel(const Function &F) { return F.hasFnAttribute(KernelAttribute); }

KernelForm kernelForm(const Function &Kernel) {
  return enumerator<KernelForm>(
      FormNames, Kernel.getFnAttribute(KernelAttribute).getValueAsString());
}

unsigned kernelDimensions(const Function &Kernel) {
  return Kernel.getFnAttributeAsParsedInteger(DimensionsAttribute, 1);
}

SmallVector<Function *> kernelsOf(Module &M) {
  SmallVector<Function *> Kernels;
  for (Function &F : M)
    if (isKernel(F))
      Kernels.push_back(&F);
  return Kernels;
}

SubGroupSize subGroupSize(const Function &F) {
  const MDNode *Node = F.getMetadata(SizeMetadata);
  if (!Node)
    return {};
  if (const auto *Name = dyn_cast<MDString>(Node->getOperand(0)))
    return SubGroupSize::parse(Name->getString()).value_or(SubGroupSize{});
  return {numberAt(*Node, 0)};
}

SubGroupSizeOrigin subGroupSizeOrigin(const Function &F) {
  const MDNode *Node = F.getMetadata(OriginMetadata);
  if (!Node)
    return SubGroupSizeOrigin::None;
  return enumerator<SubGroupSizeOrigin>(
      OriginNames, cast<MDString>(Node->getOperand(0))->getString());
}

void setSubGroupSize(Function &F, SubGroupSize Size,
                     SubGroupSizeOrigin Origin) {
  LLVMContext &C = F.getContext();
  Metadata *Operand =
      Size.isNumber() ? number(C, Size.Value) : MDString::get(C, Size.str());
  F.setMetadata(SizeMetadata, MDNode::get(C, Operand));
  F.setMetadata(
      OriginMetadata,
      MDNode::get(C, MDString::get(C, OriginNames[unsigned(Origin)])));
}

std::optional<WorkGroupSize> requiredWorkGroupSize(const Function &F) {
  return groupSize(F, RequiredGroupMetadata);
}

void setRequiredWorkGroupSize(Function &F, WorkGroupSize Size) {
  setGroupSize(F, RequiredGroupMetadata, Size);
}

std::optional<WorkGroupSize> workGroupSizeHint(const Function &F) {
  return groupSize(F, HintedGroupMetadata);
}

void setWorkGroupSizeHint(Function &F, WorkGroupSize Size) {
  setGroupSize(F, HintedGroupMetadata, Size);
}

// Each parameter is its offset, then a constant of its type.
std::optional<SmallVector<KernelParameter>>
kernelParameters(const Function &Kernel) {
  const MDNode *Node = Kernel.getMetadata(ParametersMetadata);
  if (!Node)
    return std::nullopt;
  SmallVector<KernelParameter> Parameters;
  for (unsigned Index = 0; Index + 1 < Node->getNumOperands(); Index += 2)
    Parameters.push_back(
        {numberAt(*Node, Index),
         mdconst::extract<Constant>(Node->getOperand(Index + 1))->getType()});
  return Parameters;
}

void setKernelParameters(Function &Kernel,
                         ArrayRef<KernelParameter> Parameters) {
  SmallVector<Metadata *> Operands;
  for (auto [Offset, Ty] : Parameters)
    Operands.append({number(Kernel.getContext(), Offset),
                     ConstantAsMetadata::get(PoisonValue::get(Ty))});
  Kernel.setMetadata(ParametersMetadata,
                     MDNode::get(Kernel.getContext(), Operands));
}

} // namespace lanewise

#include "llvm-passes/host/FunctionFacts.h"

#include "llvm/IR/Function.h"
#include "llvm/Support/YAMLTraits.h"

using namespace lanewise;
using namespace llvm;

LLVM_YAML_IS_SEQUENCE_VECTOR(ValueLayout)

namespace llvm::yaml {
namespace {

template <typename Enum> void mapEnum(IO &Io, const char *Key, Enum &Value) {
  auto Number = uint32_t(Value);
  Io.mapOptional(Key, Number, 0u);
  Value = Enum(Number);
}

} // namespace

template <> struct MappingTraits<SourcePosition> {
  static constexpr bool flow = true;
  static void mapping(IO &Io, SourcePosition &Position) {
    Io.mapRequired("file", Position.File);
    Io.mapRequired("line", Position.Line);
    Io.mapRequired("column", Position.Column);
  }
};

template <> struct MappingTraits<ValueLayout> {
  static constexpr bool flow = true;
  static void mapping(IO &Io, ValueLayout &Layout) {
    mapEnum(Io, "passing", Layout.How);
    Io.mapOptional("size", Layout.Size, 0u);
    Io.mapOptional("alignment", Layout.Alignment, 1u);
    Io.mapOptional("registers", Layout.Registers, 1u);
    Io.mapOptional("offset", Layout.Offset, 0u);
    Io.mapOptional("closure-offset", Layout.ClosureOffset, 0u);
  }
};

template <> struct MappingTraits<Signature> {
  static void mapping(IO &Io, Signature &Abi) {
    Io.mapRequired("result", Abi.Result);
    Io.mapOptional("parameters", Abi.Parameters);
  }
};

template <> struct MappingTraits<KernelFacts> {
  static constexpr bool flow = true;
  static void mapping(IO &Io, KernelFacts &Kernel) {
    Io.mapRequired("symbol", Kernel.Symbol);
    mapEnum(Io, "form", Kernel.Form);
    Io.mapOptional("dimensions", Kernel.Dimensions, 1u);
    Io.mapOptional("closure-size", Kernel.ClosureSize, 0u);
    Io.mapOptional("closure-alignment", Kernel.ClosureAlignment, 1u);
    Io.mapOptional("free-function", Kernel.IsFreeFunction, false);
    Io.mapOptional("in-main-file", Kernel.IsInMainFile, false);
  }
};

template <> struct MappingTraits<FunctionFacts> {
  static void mapping(IO &Io, FunctionFacts &Facts) {
    Io.mapOptional("name", Facts.Name, "");
    Io.mapOptional("position", Facts.Position);
    Io.mapOptional("kernel", Facts.Kernel);
    Io.mapOptional("external", Facts.IsExternal, false);
    Io.mapOptional("abi", Facts.Abi);
    Io.mapOptional("size", Facts.Size.Value, SubGroupSize::Primary);
    mapEnum(Io, "size-origin", Facts.SizeOrigin);
    Io.mapOptional("any-size", Facts.AllowsAnySize, false);
    Io.mapOptional("group-size", Facts.RequiredGroupSize);
    Io.mapOptional("group-size-hint", Facts.GroupSizeHint);
    Io.mapOptional("device-has", Facts.DeclaredAspects);
    Io.mapOptional("host-symbol", Facts.HostSymbol, "");
    Io.mapOptional("mergeable", Facts.IsMergeable, false);
  }
};

} // namespace llvm::yaml

namespace lanewise {

std::string encodeFacts(const FunctionFacts &Facts) {
  std::string Text;
  raw_string_ostream Stream(Text);
  FunctionFacts Mapped = Facts;
  yaml::Output Output(Stream, nullptr, /*WrapColumn=*/0);
  Output << Mapped;
  return Text;
}

std::optional<FunctionFacts> factsOf(const Function &F) {
  Attribute Text = F.getFnAttribute(FactsAttribute);
  if (!Text.isValid())
    return std::nullopt;
  FunctionFacts Facts;
  yaml::Input Input(Text.getValueAsString());
  Input >> Facts;
  if (Input.error())
    reportFatalUsageError("'" + F.getName() +
                          "' was annotated by another version of Lanewise");
  return Facts;
}

void setFacts(Function &F, const FunctionFacts &Facts) {
  F.addFnAttr(FactsAttribute, encodeFacts(Facts));
}

bool isDeviceRoot(const Function &F) {
  if (F.isDeclarationForLinker())
    return false;
  std::optional<FunctionFacts> Facts = factsOf(F);
  return Facts && (Facts->Kernel || Facts->IsExternal);
}

} // namespace lanewise

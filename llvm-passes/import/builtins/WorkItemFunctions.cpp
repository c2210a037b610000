// Portable IR counts dimensions as OpenCL does, so these map one to one.
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/import/builtins/BuiltinCall.h"

using namespace llvm;

namespace lanewise {
namespace {

struct Query {
  StringLiteral Name;
  Builtin Kind;
  /// The answer for a dimension that no launch has.
  uint64_t Beyond = 0;
};

constexpr Query Queries[] = {
    {"get_global_id", Builtin::GlobalId},
    {"get_global_size", Builtin::GlobalSize, 1},
    {"get_global_offset", Builtin::GlobalOffset},
    {"get_local_id", Builtin::LocalId},
    {"get_local_size", Builtin::LocalSize, 1},
    {"get_enqueued_local_size", Builtin::LocalSize, 1},
    {"get_group_id", Builtin::GroupId},
    {"get_num_groups", Builtin::GroupCount, 1},
    {"get_sub_group_local_id", Builtin::SubGroupLocalId},
    {"get_sub_group_id", Builtin::SubGroupId},
    {"get_num_sub_groups", Builtin::SubGroupCount},
    {"get_enqueued_num_sub_groups", Builtin::SubGroupCount},
    {"get_sub_group_size", Builtin::SubGroupSize},
    {"get_max_sub_group_size", Builtin::SubGroupMaxSize},
};

/// The builtins take only constants; the selects fold if this is one.
Value *queryDimension(BuiltinCall &B, const Query &Row) {
  Value *Dimension = B.CreateZExtOrTrunc(B.Arguments[0], B.getInt32Ty());
  if (auto *Known = dyn_cast<ConstantInt>(Dimension))
    if (Known->getZExtValue() < 3)
      return createQuery(B, Row.Kind, Known->getZExtValue());
  Value *Answer = B.getInt64(Row.Beyond);
  for (unsigned Each : {0, 1, 2})
    Answer = B.CreateSelect(B.CreateICmpEQ(Dimension, B.getInt32(Each)),
                            createQuery(B, Row.Kind, Each), Answer);
  return Answer;
}

} // namespace

Value *lowerWorkItemFunction(BuiltinCall &B) {
  const Query *Row =
      find_if(Queries, [&](const Query &Each) { return Each.Name == B.Name; });
  if (Row == std::end(Queries) || !B.takes(hasDimension(Row->Kind)) ||
      !B.Result->isIntegerTy())
    return nullptr;
  return B.CreateZExtOrTrunc(hasDimension(Row->Kind)
                                 ? queryDimension(B, *Row)
                                 : createQuery(B, Row->Kind),
                             B.Result);
}

} // namespace lanewise

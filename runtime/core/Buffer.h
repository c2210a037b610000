#pragma once

#include "runtime/core/Memory.h"

#include <optional>

namespace lanewise {

/// What the copies and reinterpretations of one sycl::buffer share. When the
/// last goes, it waits and writes back as SYCL's destruction rules say.
class Buffer final : public sycl::detail::ref_counted {
public:
  explicit Buffer(Ref<Memory> Data)
      : Data(std::move(Data)), Begin(0), End(memory().Bytes) {}
  Buffer(Ref<Buffer> Parent, size_t Begin, size_t End)
      : Parent(Parent), Data(impl_of(Parent)->Data), Begin(Begin), End(End) {}
  ~Buffer() override;

  Memory &memory() const { return *impl_of(Data); }
  bool isSubBuffer() const { return impl_of(Parent); }

  /// A null writer sends the results nowhere.
  void setFinalWriter(sycl::detail::final_writer Write);
  void setWriteBack(bool Enabled);

  const Ref<Buffer> Parent;
  const Ref<Memory> Data;
  /// The bytes of the memory that it covers.
  const size_t Begin, End;

private:
  void tellMemory();

  std::optional<sycl::detail::final_writer> FinalWriter;
  /// Unless set, results are written back if there are any.
  std::optional<bool> WriteBack;
};

} // namespace lanewise

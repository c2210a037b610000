// Formats and prints what a kernel wrote to a sycl::stream.
#include "runtime/core/Device.h"

#include <sycl/handler.hpp>
#include <sycl/stream.hpp>

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/MathExtras.h"

#include <atomic>
#include <cstdio>
#include <sstream>

using sycl::detail::handler_access;
using sycl::detail::stream_entry;
using sycl::detail::stream_operand;

namespace {

/// An entry gives at least one character unless it is a manipulator, so this
/// leaves room for several of those around each character.
constexpr size_t EntriesPerCharacter = 4;

/// Keeps one work-item's text until it is flushed, so that the lines of
/// different work-items do not mix.
class WorkItemText {
public:
  void add(const stream_operand &Operand, std::string &Output) {
    switch (Operand.kind) {
    case stream_operand::text:
    case stream_operand::last_text:
      for (uint64_t Bits = Operand.bits; Bits; Bits >>= 8)
        String += static_cast<char>(Bits);
      if (Operand.kind == stream_operand::last_text)
        Text << std::exchange(String, {});
      return;
    case stream_operand::signed_integer:
      if (Text.flags() & std::ios::dec) {
        Text << static_cast<int64_t>(Operand.bits);
        return;
      }
      [[fallthrough]];
    case stream_operand::unsigned_integer:
      Text << (Operand.bits & llvm::maxUIntN(8 * uint64_t{Operand.bytes}));
      return;
    case stream_operand::binary32:
      Text << sycl::bit_cast<float>(static_cast<uint32_t>(Operand.bits));
      return;
    case stream_operand::binary64:
      Text << sycl::bit_cast<double>(Operand.bits);
      return;
    case stream_operand::pointer:
      Text << reinterpret_cast<const void *>(Operand.bits);
      return;
    case stream_operand::precision:
      Text.precision(static_cast<int>(Operand.bits));
      return;
    case stream_operand::width:
      Text.width(static_cast<int>(Operand.bits));
      return;
    case stream_operand::manipulator:
      return apply(static_cast<sycl::stream_manipulator>(Operand.bits), Output);
    }
  }

  void flush(std::string &Output) {
    Output += Text.view();
    Text.str({});
  }

private:
  void apply(sycl::stream_manipulator Manipulator, std::string &Output) {
    switch (Manipulator) {
    case sycl::endl:
      Text.put('\n');
      [[fallthrough]];
    case sycl::flush:
      return flush(Output);
#define FORMAT(Name)                                                           \
  case sycl::Name:                                                             \
    Text << std::Name;                                                         \
    return;
      FORMAT(dec)
      FORMAT(hex)
      FORMAT(oct)
      FORMAT(noshowbase)
      FORMAT(showbase)
      FORMAT(noshowpos)
      FORMAT(showpos)
      FORMAT(fixed)
      FORMAT(scientific)
      FORMAT(hexfloat)
      FORMAT(defaultfloat)
#undef FORMAT
    }
  }

  std::ostringstream Text;
  /// The pieces so far of a long string, to which a width applies as a whole.
  std::string String;
};

void print(const sycl::detail::stream_log &Log, lanewise::Device &Source) {
  size_t Count = 0;
  Source.transfer(&Count, Log.count, sizeof Count);
  std::vector<stream_entry> Entries(std::min(Count, Log.capacity));
  if (Entries.empty())
    return;
  Source.transfer(Entries.data(), Log.entries,
                  Entries.size() * sizeof(stream_entry));

  llvm::MapVector<uint64_t, WorkItemText> WorkItems;
  std::string Output;
  for (const stream_entry &Entry : Entries)
    WorkItems[Entry.work_item].add(Entry.operand, Output);
  for (auto &[Id, Text] : WorkItems)
    Text.flush(Output);
  std::fwrite(Output.data(), 1, Output.size(), stdout);
  std::fflush(stdout);
}

template <typename T> T *allocate(sycl::handler &Handler, size_t Count) {
  return static_cast<T *>(handler_access::temporary(
      Handler, llvm::SaturatingMultiply(Count, sizeof(T)), alignof(T)));
}

} // namespace

sycl::stream::stream(size_t TotalSize, size_t WorkItemSize, handler &Handler,
                     const property_list &)
    : m_size(TotalSize), m_work_item_size(WorkItemSize) {
  static std::atomic<size_t> Streams;
  m_identity = ++Streams;
  m_log.capacity = llvm::SaturatingMultiply(TotalSize, EntriesPerCharacter);
  m_log.entries = allocate<stream_entry>(Handler, m_log.capacity);
  m_log.count = allocate<size_t>(Handler, 1);
  handler_access::zero(Handler, m_log.count, sizeof(size_t));
  lanewise::Device *Source = impl_of(handler_access::device_of(Handler));
  handler_access::after(Handler,
                        [Log = m_log, Source] { print(Log, *Source); });
}

// The library's half of each kind of accessor.
#include "runtime/core/Buffer.h"
#include "runtime/core/CommandGroup.h"
#include "runtime/core/Errors.h"
#include "runtime/core/Extents.h"
#include "runtime/core/Wait.h"

using namespace lanewise;

namespace sycl::detail {
namespace {

/// Accessors are equal if one is a copy of the other.
uint64_t newIdentity() {
  static std::atomic<uint64_t> Last = 0;
  return Last.fetch_add(1, std::memory_order_relaxed) + 1;
}

/// Returns whether the accessor has the no_init property.
bool checkAccess(const window &Part, bool Writes,
                 const property_list &Properties) {
  if (!isInsideArray(Part))
    fail(errc::invalid, "the accessor's offset and range exceed its buffer");
  bool NoInit = Properties.has_property<property::no_init>();
  if (NoInit && !Writes)
    fail(errc::invalid, "a read-only accessor cannot have no_init");
  return NoInit;
}

bool coversArray(const window &Part) {
  return volume(Part.size) == volume(Part.array_size);
}

/// What the copies of a host accessor share.
class HostAccess final : public ref_counted {
public:
  HostAccess(const Ref<Buffer> &Source, bool Writes) : Source(Source) {
    Buffer &Whole = *impl_of(Source);
    Ordering Order;
    Order.Requirements = {{&Whole.memory(), Whole.Begin, Whole.End, Writes}};
    impl_of(Hold)->Holder = std::this_thread::get_id();
    submit(*impl_of(Hold), Order);
    waitForPredecessors(*impl_of(Hold));
  }
  ~HostAccess() override { complete(*impl_of(Hold)); }

private:
  const Ref<Buffer> Source;
  const Ref<Command> Hold = Command::create(nullptr);
};

} // namespace

void open_access(buffer_access &Access, const buffer_base &Source,
                 const window &Part, bool Writes, handler *Handler,
                 const property_list &Properties) {
  const Buffer &Whole = *impl_of(Source);
  Access.no_init = checkAccess(Part, Writes, Properties);
  Access.memory = &Whole.memory();
  Access.begin = Whole.Begin;
  Access.end = Whole.End;
  Access.first = Whole.Begin + byteOffset(Part);
  Access.address = Access.memory->address(Writes && Handler) + Access.first;
  Access.identity = newIdentity();
  Access.writes = Writes;
  Access.discards = Access.no_init && coversArray(Part);
  Access.is_placeholder = !Handler;
  if (Handler)
    handler_access::group_of(*Handler).require(Access);
}

void open_access(host_storage &Access, const buffer_base &Source,
                 const window &Part, bool Writes,
                 const property_list &Properties) {
  const Buffer &Whole = *impl_of(Source);
  Access.no_init = checkAccess(Part, Writes, Properties);
  Access.hold = Ref<HostAccess>(new HostAccess(Source, Writes));
  Access.address =
      Whole.memory().address(Writes) + Whole.Begin + byteOffset(Part);
  Whole.memory().fetch({&Whole.memory(), Whole.Begin, Whole.End, Writes,
                        Access.no_init && coversArray(Part)});
}

void reserve_local(local_block &Block, handler &Handler, const extents &Size,
                   size_t ElementSize, size_t Alignment) {
  Block.identity = newIdentity();
  handler_access::group_of(Handler).Local.declare(
      Block.identity, volume(Size, ElementSize), Alignment);
}

void report_copy(buffer_access &Copy) noexcept {
  if (CommandGroup *Group = CommandGroup::capturing(); Group && Copy.memory)
    Group->capture(Copy);
}

void report_copy(local_block &Copy) noexcept {
  if (CommandGroup *Group = CommandGroup::capturing(); Group && Copy.identity)
    Group->capture(Copy);
}

} // namespace sycl::detail

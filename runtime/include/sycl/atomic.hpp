// The atomic class of SYCL 1.2.1, on top of atomic_ref.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

/// X(name) for each operation that takes an operand and gives the old value.
#define LANEWISE_ATOMIC_UPDATES(X)                                             \
  X(exchange)                                                                  \
  X(fetch_add)                                                                 \
  X(fetch_sub)                                                                 \
  X(fetch_and)                                                                 \
  X(fetch_or)                                                                  \
  X(fetch_xor)                                                                 \
  X(fetch_min)                                                                 \
  X(fetch_max)

namespace sycl {

template <typename T, addrspace AddressSpace = addrspace_global> class atomic {
public:
  template <typename U, access::decorated Decorated>
  atomic(multi_ptr<U, AddressSpace, Decorated> pointer)
      : m_object(reinterpret_cast<T *>(pointer.get())) {
    static_assert(sizeof(U) == sizeof(T), "the pointer has another size");
  }

  void store(T operand, memory_order order = memory_order::relaxed) const {
    reference().store(operand, order);
  }
  T load(memory_order order = memory_order::relaxed) const {
    return reference().load(order);
  }
  bool
  compare_exchange_strong(T &expected, T desired,
                          memory_order success = memory_order::relaxed,
                          memory_order failure = memory_order::relaxed) const {
    return reference().compare_exchange_strong(expected, desired, success,
                                               failure);
  }

#define LANEWISE_UPDATE(NAME)                                                  \
  T NAME(T operand, memory_order order = memory_order::relaxed) const {        \
    return reference().NAME(operand, order);                                   \
  }
  LANEWISE_ATOMIC_UPDATES(LANEWISE_UPDATE)
#undef LANEWISE_UPDATE

private:
  auto reference() const {
    return atomic_ref<T, memory_order::relaxed, memory_scope::device>(
        *m_object);
  }

  T *m_object;
};

template <typename T, addrspace Space>
void atomic_store(atomic<T, Space> object, detail::not_deduced<T> operand,
                  memory_order order = memory_order::relaxed) {
  object.store(operand, order);
}

template <typename T, addrspace Space>
T atomic_load(atomic<T, Space> object,
              memory_order order = memory_order::relaxed) {
  return object.load(order);
}

template <typename T, addrspace Space>
bool atomic_compare_exchange_strong(
    atomic<T, Space> object, T &expected, detail::not_deduced<T> desired,
    memory_order success = memory_order::relaxed,
    memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

#define LANEWISE_UPDATE(NAME)                                                  \
  template <typename T, addrspace Space>                                       \
  T atomic_##NAME(atomic<T, Space> object, detail::not_deduced<T> operand,     \
                  memory_order order = memory_order::relaxed) {                \
    return object.NAME(operand, order);                                        \
  }
LANEWISE_ATOMIC_UPDATES(LANEWISE_UPDATE)
#undef LANEWISE_UPDATE

} // namespace sycl

#undef LANEWISE_ATOMIC_UPDATES

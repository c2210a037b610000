// ThreadSanitizer sees a library's calls to memcpy and malloc but not its
// atomics. Unless told of them, it reports races in correct applications.
#pragma once

#include <tbb/spin_mutex.h>

extern "C" {
[[gnu::weak, gnu::visibility("default")]] void __tsan_acquire(void *);
[[gnu::weak, gnu::visibility("default")]] void __tsan_release(void *);
}

namespace lanewise {

/// Every hand-over between threads is announced on this one address.
inline char HandOverToken;

inline bool needsAnnouncements() {
  return !__has_feature(thread_sanitizer) && __tsan_acquire;
}

/// Goes before an atomic operation that publishes this thread's work.
inline void announceRelease() {
  if (needsAnnouncements())
    __tsan_release(&HandOverToken);
}

/// Goes after an atomic operation that receives another thread's work.
inline void announceAcquire() {
  if (needsAnnouncements())
    __tsan_acquire(&HandOverToken);
}

/// The same for an object that passes through another library's queue, which
/// the sanitizer cannot see even where this library is built with it.
inline void announceSending(void *Object) {
  if (__tsan_release)
    __tsan_release(Object);
}
inline void announceReceipt(void *Object) {
  if (__tsan_acquire)
    __tsan_acquire(Object);
}

/// For short sections on the launch path, where a mutex would make system calls
/// whenever a submitter and a worker meet.
class SpinLock {
public:
  void lock() {
    Mutex.lock();
    announceAcquire();
  }
  void unlock() {
    announceRelease();
    Mutex.unlock();
  }

private:
  tbb::spin_mutex Mutex;
};

} // namespace lanewise

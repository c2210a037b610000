// What a host task throws reaches the right handler, once.
// RUN: %cxx %s -o %t && %t
// RUN: not --crash %t no-handler 2>&1 | FileCheck %s
// CHECK: lanewise: unhandled asynchronous error: lost
#include <sycl/sycl.hpp>

#include "check.h"

sycl::async_handler appendTo(std::string &Log) {
  return [&Log](sycl::exception_list Errors) {
    for (const std::exception_ptr &Error : Errors)
      try {
        std::rethrow_exception(Error);
      } catch (const std::exception &Caught) {
        Log += Caught.what();
      }
  };
}

sycl::event throwIn(sycl::queue &Q, const char *Message) {
  return Q.submit([&](sycl::handler &H) {
    H.host_task([=] { throw std::runtime_error(Message); });
  });
}

void testExceptionClass() {
  sycl::context Context;
  sycl::exception Plain(sycl::errc::build, "text");
  sycl::exception Bound(Context, sycl::errc::nd_range);
  EXPECT(Plain.what() == std::string("text") && !Plain.has_context());
  EXPECT(Plain.category() == sycl::sycl_category());
  EXPECT(Bound.code() == sycl::errc::nd_range &&
         Bound.get_context() == Context);
  EXPECT_THROWS(invalid, Plain.get_context());
}

int main(int ArgumentCount, char **) {
  if (ArgumentCount > 1) {
    sycl::queue Bare;
    throwIn(Bare, "lost").wait_and_throw();
  }
  testExceptionClass();

  std::string ContextLog, QueueLog;
  sycl::context Context(appendTo(ContextLog));
  sycl::queue Inherits(Context, sycl::default_selector_v);
  sycl::queue Own(Context, sycl::default_selector_v, appendTo(QueueLog));

  throwIn(Own, "a").wait();
  EXPECT(QueueLog.empty());
  Own.throw_asynchronous();
  Own.wait_and_throw();
  EXPECT(QueueLog == "a" && ContextLog.empty());

  // An event reports the errors of the commands that it came after.
  Own.prefetch(nullptr, 0, throwIn(Inherits, "b")).wait_and_throw();
  EXPECT(ContextLog == "b" && QueueLog == "a");
}

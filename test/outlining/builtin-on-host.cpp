// A device function that the host can call links, and says what is wrong.
//
// RUN: %cxx %s -o %t && not --crash %t 2>&1 | FileCheck %s
// CHECK: __lanewise_sub_group_id: {{.*}}called from a kernel, not the host
#include <sycl/sycl.hpp>

int main() {
  return sycl::ext::oneapi::this_work_item::get_sub_group()
      .get_group_linear_id();
}

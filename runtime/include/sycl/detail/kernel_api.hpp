// Everything that a kernel's body may use.
#pragma once

#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>

// DPC++ has a header of this name.
#pragma once

#include <sycl/sycl.hpp>

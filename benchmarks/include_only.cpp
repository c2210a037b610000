// The fixed cost of compiling any SYCL file.
#include <sycl/sycl.hpp>

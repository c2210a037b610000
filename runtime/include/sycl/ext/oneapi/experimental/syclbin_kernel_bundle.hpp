// DPC++'s name for the header, which there brings std::filesystem with it.
#pragma once

#include <sycl/ext/oneapi/syclbin.hpp>

#include <filesystem>

// Forward declarations of the host-side classes.
#pragma once

namespace sycl {

class context;
class device;
class event;
class handler;
class interop_handle;
class kernel;
class kernel_handler;
class kernel_id;
class platform;
class queue;

} // namespace sycl

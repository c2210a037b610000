// No device has aspect::image. The image classes can be named, as generic code
// does in its traits, but making one is an error that says why.
#pragma once

#include <sycl/buffer.hpp>

namespace sycl {
namespace detail {

struct unsupported_image {
  template <class... Args> unsupported_image(Args &&...) {
    static_assert(sizeof...(Args) < 0,
                  "Lanewise does not support images; use a buffer or USM");
  }
};

} // namespace detail

enum class image_target { device, host_task };
using image_allocator = std::allocator<std::byte>;

template <int Dimensions = 1, class AllocatorT = image_allocator>
struct unsampled_image : detail::unsupported_image {
  using unsupported_image::unsupported_image;
};
template <int Dimensions = 1, class AllocatorT = image_allocator>
struct sampled_image : detail::unsupported_image {
  using unsupported_image::unsupported_image;
};

template <class DataT, int Dimensions, access_mode AccessMode,
          image_target AccessTarget = image_target::device>
class unsampled_image_accessor;
template <class DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_mode<DataT>>
class host_unsampled_image_accessor;
template <class DataT, int Dimensions,
          image_target AccessTarget = image_target::device>
class sampled_image_accessor;
template <class DataT, int Dimensions> class host_sampled_image_accessor;

namespace property::image {
using buffer::context_bound;
using buffer::use_host_ptr;
using buffer::use_mutex;
} // namespace property::image

template <class Property, int Dims, class AllocatorT>
struct is_property_of<Property, unsampled_image<Dims, AllocatorT>>
    : is_property_of<Property, buffer<std::byte>> {};
template <class Property, int Dims, class AllocatorT>
struct is_property_of<Property, sampled_image<Dims, AllocatorT>>
    : is_property_of<Property, buffer<std::byte>> {};
template <class DataT, int Dims, access_mode Mode, image_target Target>
struct is_property_of<property::no_init,
                      unsampled_image_accessor<DataT, Dims, Mode, Target>>
    : std::true_type {};
template <class DataT, int Dims, access_mode Mode>
struct is_property_of<property::no_init,
                      host_unsampled_image_accessor<DataT, Dims, Mode>>
    : std::true_type {};

} // namespace sycl

#include "runtime/core/Errors.h"

#include "sycl/context.hpp"

namespace {

class SyclCategory final : public std::error_category {
public:
  const char *name() const noexcept override { return "sycl"; }

  std::string message(int Code) const override {
    // Indexed by sycl::errc.
    static constexpr const char *Messages[] = {"success",
                                               "runtime error",
                                               "kernel error",
                                               "accessor error",
                                               "invalid nd_range",
                                               "event error",
                                               "invalid kernel argument",
                                               "build failure",
                                               "invalid argument or object",
                                               "memory allocation failure",
                                               "platform error",
                                               "profiling error",
                                               "feature not supported",
                                               "kernel not supported",
                                               "back end mismatch"};
    return size_t(Code) < std::size(Messages) ? Messages[Code]
                                              : "unknown SYCL error";
  }
};

} // namespace

void lanewise::fail(sycl::errc Code, const llvm::Twine &Message) {
  throw sycl::exception(Code, Message.str());
}

namespace sycl {

const std::error_category &sycl_category() noexcept {
  static const auto *Category = new SyclCategory;
  return *Category;
}

std::error_code make_error_code(errc Code) noexcept {
  return {int(Code), sycl_category()};
}

exception::exception(std::error_code Code, const std::string &Message)
    : m_code(Code), m_message(Message) {}
exception::exception(std::error_code Code, const char *Message)
    : exception(Code, std::string(Message)) {}
exception::exception(std::error_code Code) : exception(Code, Code.message()) {}
exception::exception(int Value, const std::error_category &Category,
                     const std::string &Message)
    : exception(std::error_code(Value, Category), Message) {}
exception::exception(int Value, const std::error_category &Category,
                     const char *Message)
    : exception(std::error_code(Value, Category), Message) {}
exception::exception(int Value, const std::error_category &Category)
    : exception(std::error_code(Value, Category)) {}

exception::exception(context Owner, std::error_code Code,
                     const std::string &Message)
    : m_code(Code), m_message(Message), m_context(std::move(Owner)) {}
exception::exception(context Owner, std::error_code Code, const char *Message)
    : exception(Owner, Code, std::string(Message)) {}
exception::exception(context Owner, std::error_code Code)
    : exception(Owner, Code, Code.message()) {}
exception::exception(context Owner, int Value,
                     const std::error_category &Category,
                     const std::string &Message)
    : exception(Owner, std::error_code(Value, Category), Message) {}
exception::exception(context Owner, int Value,
                     const std::error_category &Category, const char *Message)
    : exception(Owner, std::error_code(Value, Category), Message) {}
exception::exception(context Owner, int Value,
                     const std::error_category &Category)
    : exception(Owner, std::error_code(Value, Category)) {}

const char *exception::what() const noexcept { return m_message.what(); }

context exception::get_context() const {
  if (!has_context())
    lanewise::fail(errc::invalid, "the exception has no context");
  return context(m_context);
}

void detail::throw_error(errc Code, const char *Message) {
  lanewise::fail(Code, Message);
}

} // namespace sycl

#pragma once

#include <aio/base/system.hpp>

#include <utility>

namespace aio::detail {

// Windows closes the two with different calls.
enum class handle_kind : unsigned char { socket, file };

void close_handle(native_handle handle, handle_kind kind);

// Owns one descriptor (on Windows, one socket or file) and closes it.
class unique_handle {
public:
    unique_handle() = default;
    explicit unique_handle(native_handle handle, handle_kind kind = handle_kind::socket)
        : handle_(handle), kind_(kind) {}
    unique_handle(unique_handle&& other) noexcept : handle_(other.release()), kind_(other.kind_) {}

    unique_handle& operator=(unique_handle other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(kind_, other.kind_);
        return *this;
    }

    ~unique_handle() {
        if (*this) {
            close_handle(handle_, kind_);
        }
    }

    explicit operator bool() const { return handle_ != invalid_handle; }
    bool is_file() const { return kind_ == handle_kind::file; }
    native_handle get() const { return handle_; }
    native_handle release() { return std::exchange(handle_, invalid_handle); }

private:
    native_handle handle_ = invalid_handle;
    handle_kind kind_ = handle_kind::socket;
};

// Takes what a call such as epoll_create1() returned, or throws if that call failed.
inline unique_handle own_or_throw(native_handle handle, const char* what) {
    if (handle == invalid_handle) {
        throw_if(last_error(), what);
    }
    return unique_handle(handle);
}

} // namespace aio::detail

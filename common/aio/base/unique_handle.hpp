#pragma once

#include <aio/base/system.hpp>

#include <utility>

namespace aio::detail {

// Owns one descriptor (on Windows, one socket) and closes it.
class unique_handle {
public:
    unique_handle() = default;
    explicit unique_handle(native_handle handle) : handle_(handle) {}
    unique_handle(unique_handle&& other) noexcept : handle_(other.release()) {}

    unique_handle& operator=(unique_handle other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }

    ~unique_handle() {
        if (*this) {
#if defined(_WIN32)
            ::closesocket(handle_);
#else
            ::close(handle_); // Never retried: even after EINTR the number is free again.
#endif
        }
    }

    explicit operator bool() const { return handle_ != invalid_handle; }
    native_handle get() const { return handle_; }
    native_handle release() { return std::exchange(handle_, invalid_handle); }

private:
    native_handle handle_ = invalid_handle;
};

// Takes what a call such as epoll_create1() returned, or throws if that call failed.
inline unique_handle own_or_throw(native_handle handle, const char* what) {
    if (handle == invalid_handle) {
        throw_if(last_error(), what);
    }
    return unique_handle(handle);
}

} // namespace aio::detail

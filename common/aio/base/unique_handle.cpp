#include <aio/base/unique_handle.hpp>

#include <aio/base/socket_setup.hpp>

namespace aio::detail {

#if defined(_WIN32)

void close_handle(native_handle handle, handle_kind kind) {
    if (kind == handle_kind::file) {
        ::CloseHandle(reinterpret_cast<HANDLE>(handle));
    } else if (::closesocket(handle) != 0 && last_error() == error::would_block) {
        // A non-blocking socket that is set to linger is still open. Let it finish in the
        // background.
        set_socket_option(handle, linger_option(false, 0));
        ::closesocket(handle);
    }
}

#else

void close_handle(native_handle handle, handle_kind /*kind*/) {
    ::close(handle); // Never retried: even after EINTR the number is free again.
}

#endif

} // namespace aio::detail

#include <aio/base/system.hpp>

#include <algorithm>
#include <string>

namespace aio::detail {

#if defined(_WIN32)

namespace {

struct translation {
    int windows;
    int posix;
    const char* message;
};

constexpr translation translations[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT, "No such file or directory"},
    {ERROR_PATH_NOT_FOUND, ENOENT, "No such file or directory"},
    {ERROR_FILE_EXISTS, EEXIST, "File exists"},
    {ERROR_DISK_FULL, ENOSPC, "No space left on device"},
    {ERROR_ACCESS_DENIED, EACCES, "Permission denied"},
    {WSAEACCES, EACCES, "Permission denied"},
    {ERROR_INVALID_HANDLE, EBADF, "Bad file descriptor"},
    {WSAEBADF, EBADF, "Bad file descriptor"},
    {ERROR_INVALID_PARAMETER, EINVAL, "Invalid argument"},
    {WSAEINVAL, EINVAL, "Invalid argument"},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM, "Cannot allocate memory"},
    {ERROR_OPERATION_ABORTED, ECANCELED, "Operation canceled"},
    {WSAEADDRINUSE, EADDRINUSE, "Address already in use"},
    {WSAEADDRNOTAVAIL, EADDRNOTAVAIL, "Cannot assign requested address"},
    {WSAEAFNOSUPPORT, EAFNOSUPPORT, "Address family not supported by protocol"},
    {WSAEALREADY, EALREADY, "Operation already in progress"},
    {WSAECONNABORTED, ECONNABORTED, "Software caused connection abort"},
    {WSAECONNREFUSED, ECONNREFUSED, "Connection refused"},
    {WSAECONNRESET, ECONNRESET, "Connection reset by peer"},
    {WSAEHOSTUNREACH, EHOSTUNREACH, "No route to host"},
    {WSAEINPROGRESS, EINPROGRESS, "Operation now in progress"},
    {WSAEINTR, EINTR, "Interrupted system call"},
    {WSAEISCONN, EISCONN, "Transport endpoint is already connected"},
    {WSAEMFILE, EMFILE, "Too many open files"},
    {WSAEMSGSIZE, EMSGSIZE, "Message too long"},
    {WSAENETDOWN, ENETDOWN, "Network is down"},
    {WSAENETRESET, ENETRESET, "Network dropped connection on reset"},
    {WSAENETUNREACH, ENETUNREACH, "Network is unreachable"},
    {WSAENOBUFS, ENOBUFS, "No buffer space available"},
    {WSAENOTCONN, ENOTCONN, "Transport endpoint is not connected"},
    {WSAENOTSOCK, ENOTSOCK, "Socket operation on non-socket"},
    {WSAEOPNOTSUPP, EOPNOTSUPP, "Operation not supported"},
    {WSAESHUTDOWN, EPIPE, "Broken pipe"},
    {WSAETIMEDOUT, ETIMEDOUT, "Connection timed out"},
    {WSAEWOULDBLOCK, EWOULDBLOCK, "Resource temporarily unavailable"},
};

// The generic category, except that the C library here has no messages for socket errors.
class windows_errno_category final : public std::error_category {
public:
    const char* name() const noexcept override { return "system"; }

    std::error_condition default_error_condition(int value) const noexcept override {
        return {value, std::generic_category()};
    }

    std::string message(int value) const override {
        const auto* row = std::ranges::find(translations, value, &translation::posix);
        return row == std::end(translations) ? std::generic_category().message(value)
                                             : row->message;
    }
};

} // namespace

const std::error_category& errno_category() {
    static const windows_errno_category category;
    return category;
}

error_code native_error(int number) {
    if (const auto* row = std::ranges::find(translations, number, &translation::windows);
        row != std::end(translations)) {
        return {row->posix, errno_category()};
    }
    return number == ERROR_HANDLE_EOF ? error::eof : error_code(number, std::system_category());
}

error_code last_error() {
    return native_error(::WSAGetLastError());
}

#else

const std::error_category& errno_category() {
    return std::generic_category();
}

error_code native_error(int number) {
    return number == 0 ? error_code() : error_code(number, std::generic_category());
}

error_code last_error() {
    return native_error(errno);
}

#endif

} // namespace aio::detail

#include <aio/base/system.hpp>

#include <algorithm>
#include <string>

namespace aio::detail {

#if defined(_WIN32)

namespace {

struct translation {
    int windows;
    int posix;
};

constexpr translation translations[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_ACCESS_DENIED, EACCES},
    {WSAEACCES, EACCES},
    {ERROR_INVALID_HANDLE, EBADF},
    {WSAEBADF, EBADF},
    {ERROR_INVALID_PARAMETER, EINVAL},
    {WSAEINVAL, EINVAL},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OPERATION_ABORTED, ECANCELED},
    {WSAEADDRINUSE, EADDRINUSE},
    {WSAEADDRNOTAVAIL, EADDRNOTAVAIL},
    {WSAEAFNOSUPPORT, EAFNOSUPPORT},
    {WSAEALREADY, EALREADY},
    {WSAECONNABORTED, ECONNABORTED},
    {WSAECONNREFUSED, ECONNREFUSED},
    {WSAECONNRESET, ECONNRESET},
    {WSAEHOSTUNREACH, EHOSTUNREACH},
    {WSAEINPROGRESS, EINPROGRESS},
    {WSAEINTR, EINTR},
    {WSAEISCONN, EISCONN},
    {WSAEMFILE, EMFILE},
    {WSAEMSGSIZE, EMSGSIZE},
    {WSAENETDOWN, ENETDOWN},
    {WSAENETRESET, ENETRESET},
    {WSAENETUNREACH, ENETUNREACH},
    {WSAENOBUFS, ENOBUFS},
    {WSAENOTCONN, ENOTCONN},
    {WSAENOTSOCK, ENOTSOCK},
    {WSAEOPNOTSUPP, EOPNOTSUPP},
    {WSAESHUTDOWN, EPIPE},
    {WSAETIMEDOUT, ETIMEDOUT},
    {WSAEWOULDBLOCK, EWOULDBLOCK},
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
                                             : std::system_category().message(row->windows);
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

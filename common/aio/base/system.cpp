#include <aio/base/system.hpp>

namespace aio::detail {

#if defined(_WIN32)

error_code native_error(int number) {
    switch (number) {
        case 0: return {};
        case ERROR_HANDLE_EOF: return error::eof;
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND: return make_error_code(std::errc::no_such_file_or_directory);
        case ERROR_FILE_EXISTS: return make_error_code(std::errc::file_exists);
        case ERROR_DISK_FULL: return make_error_code(std::errc::no_space_on_device);
        case ERROR_ACCESS_DENIED:
        case WSAEACCES: return error::access_denied;
        case ERROR_INVALID_HANDLE:
        case WSAEBADF: return error::bad_descriptor;
        case ERROR_INVALID_PARAMETER:
        case WSAEINVAL: return error::invalid_argument;
        case ERROR_NOT_ENOUGH_MEMORY: return error::no_memory;
        case ERROR_OPERATION_ABORTED: return error::operation_aborted;
        case WSAEADDRINUSE: return error::address_in_use;
        case WSAEADDRNOTAVAIL: return make_error_code(std::errc::address_not_available);
        case WSAEAFNOSUPPORT: return error::address_family_not_supported;
        case WSAEALREADY: return error::already_started;
        case WSAECONNABORTED: return error::connection_aborted;
        case WSAECONNREFUSED: return error::connection_refused;
        case WSAECONNRESET: return error::connection_reset;
        case WSAEHOSTUNREACH: return error::host_unreachable;
        case WSAEINPROGRESS: return error::in_progress;
        case WSAEINTR: return error::interrupted;
        case WSAEISCONN: return error::already_connected;
        case WSAEMFILE: return error::no_descriptors;
        case WSAEMSGSIZE: return error::message_size;
        case WSAENETDOWN: return error::network_down;
        case WSAENETRESET: return error::network_reset;
        case WSAENETUNREACH: return error::network_unreachable;
        case WSAENOBUFS: return error::no_buffer_space;
        case WSAENOTCONN: return error::not_connected;
        case WSAENOTSOCK: return error::not_socket;
        case WSAEOPNOTSUPP: return error::operation_not_supported;
        case WSAESHUTDOWN: return error::broken_pipe;
        case WSAETIMEDOUT: return error::timed_out;
        case WSAEWOULDBLOCK: return error::would_block;
        default: return {number, std::system_category()};
    }
}

error_code last_error() {
    return native_error(::WSAGetLastError());
}

#else

error_code native_error(int number) {
    return number == 0 ? error_code() : error_code(number, std::generic_category());
}

error_code last_error() {
    return native_error(errno);
}

#endif

} // namespace aio::detail

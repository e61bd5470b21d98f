#include <aio/base/socket_setup.hpp>

#if !defined(_WIN32)
#include <fcntl.h>
#include <sys/ioctl.h>
#endif

namespace aio::detail {
namespace {

template <class GetName>
result<ip::tcp::endpoint> endpoint_from(GetName get_name, native_handle socket) {
    ip::tcp::endpoint endpoint;
    socklen_t size = ip::tcp::endpoint::capacity();
    if (get_name(socket, endpoint.data(), &size) != 0) {
        return failure(last_error());
    }
    return endpoint;
}

} // namespace

#if defined(_WIN32)

void start_networking() {
    static const int outcome = [] {
        WSADATA data;
        return ::WSAStartup(MAKEWORD(2, 2), &data);
    }();
    throw_if(native_error(outcome), "WSAStartup");
}

result<unique_handle> open_socket(ip::tcp protocol) {
    start_networking();
    unique_handle socket(::WSASocketW(protocol.family(), SOCK_STREAM, IPPROTO_TCP, nullptr, 0,
                                      WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
    if (!socket) {
        return failure(last_error());
    }
    if (protocol == ip::tcp::v6()) { // Serve IPv4 too, as Linux and macOS do.
        set_socket_option(socket.get(), socket_option<IPPROTO_IPV6, IPV6_V6ONLY, bool>(false));
    }
    return socket;
}

error_code set_non_blocking(native_handle socket) {
    u_long on = 1;
    return error_of(system_call([&] { return ::ioctlsocket(socket, FIONBIO, &on); }));
}

error_code allow_quick_restart(native_handle /*socket*/) {
    return {}; // Windows does by default. There, SO_REUSEADDR would take over a port that is in
               // use.
}

#else

void start_networking() {}

result<unique_handle> open_socket(ip::tcp protocol) {
#if defined(SOCK_CLOEXEC)
    unique_handle socket(::socket(protocol.family(), SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!socket) {
        return failure(last_error());
    }
#else // macOS
    unique_handle socket(::socket(protocol.family(), SOCK_STREAM, 0));
    if (!socket || ::fcntl(socket.get(), F_SETFD, FD_CLOEXEC) != 0) {
        return failure(last_error());
    }
    set_socket_option(socket.get(), socket_option<SOL_SOCKET, SO_NOSIGPIPE, bool>(true));
#endif
    return socket;
}

error_code set_non_blocking(native_handle socket) {
    int on = 1;
    return error_of(system_call([&] { return ::ioctl(socket, FIONBIO, &on); }));
}

error_code allow_quick_restart(native_handle socket) {
    return set_socket_option(socket, socket_options::reuse_address(true));
}

#endif

error_code bind_socket(native_handle socket, const ip::tcp::endpoint& endpoint) {
    return error_of(system_call([&] { return ::bind(socket, endpoint.data(), endpoint.size()); }));
}

error_code listen_on_socket(native_handle socket, int backlog) {
    return error_of(system_call([&] { return ::listen(socket, backlog); }));
}

error_code shut_down_socket(native_handle socket, int how) {
    return error_of(system_call([&] { return ::shutdown(socket, how); }));
}

result<ip::tcp::endpoint> local_endpoint_of(native_handle socket) {
    return endpoint_from(::getsockname, socket);
}

result<ip::tcp::endpoint> remote_endpoint_of(native_handle socket) {
    return endpoint_from(::getpeername, socket);
}

} // namespace aio::detail

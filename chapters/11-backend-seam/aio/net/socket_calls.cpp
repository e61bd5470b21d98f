#include <aio/net/socket_calls.hpp>

#include <aio/base/socket_setup.hpp>

#if defined(__APPLE__)
#include <fcntl.h>
#endif

namespace aio::detail {
namespace {

// accept() also reports what went wrong with a client while it waited in the backlog.
bool concerns_only_that_client(error_code error) {
    return error == error::connection_aborted || error == error::connection_reset ||
           error == std::errc::protocol_error || error == error::network_down ||
           error == error::network_unreachable || error == error::host_unreachable;
}

native_handle accept_non_blocking(native_handle listener) {
#if defined(__APPLE__)
    // No accept4(). The new socket inherits O_NONBLOCK and SO_NOSIGPIPE from the listener.
    const int client = ::accept(listener, nullptr, nullptr);
    if (client != -1) {
        ::fcntl(client, F_SETFD, FD_CLOEXEC);
    }
    return client;
#else
    return ::accept4(listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
#endif
}

} // namespace

error_code connect_to(native_handle socket, const ip::tcp::endpoint& peer) {
    return error_of(system_call([&] { return ::connect(socket, peer.data(), peer.size()); }));
}

error_code connect_outcome(native_handle socket) {
    const auto pending = get_socket_option<socket_option<SOL_SOCKET, SO_ERROR, int>>(socket);
    return pending ? native_error(pending->value()) : pending.error();
}

result<unique_handle> accept_one(native_handle listener) {
    while (true) {
        const auto client = system_call([&] { return accept_non_blocking(listener); });
        if (client) {
            return unique_handle(*client);
        }
        if (!concerns_only_that_client(client.error())) {
            return failure(client.error());
        }
    }
}

result<std::size_t> receive_some(native_handle socket, mutable_buffer space) {
    if (space.size() == 0) {
        return 0; // recv() would return 0 too, which means end of file.
    }
    auto* bytes = static_cast<char*>(space.data());
    const auto count =
        system_call([&] { return ::recv(socket, bytes, transfer_size(space.size()), 0); });
    if (count == 0) {
        return failure(error::eof);
    }
    return count;
}

result<std::size_t> send_some(native_handle socket, const_buffer data) {
    // Without MSG_NOSIGNAL, sending to a peer that has gone raises SIGPIPE and ends the process.
    const auto* bytes = static_cast<const char*>(data.data());
    return system_call(
        [&] { return ::send(socket, bytes, transfer_size(data.size()), MSG_NOSIGNAL); });
}

} // namespace aio::detail

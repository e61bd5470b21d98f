#include <aio/net/socket_calls.hpp>

namespace aio::detail {

error_code connect_to(native_handle socket, const ip::tcp::endpoint& peer) {
    return error_of(system_call([&] { return ::connect(socket, peer.data(), peer.size()); }));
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

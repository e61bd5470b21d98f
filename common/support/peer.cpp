#include <support/peer.hpp>

#include <aio/base/socket_setup.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace support {

using aio::detail::or_throw;
using aio::detail::system_call;
using aio::detail::throw_if;
using aio::ip::tcp;

namespace {

// sendto() and recvfrom() do what send() and recv() do, and are not counted.
auto send_uncounted(aio::detail::native_handle socket, std::string_view bytes, int flags = 0) {
    const auto size = aio::detail::transfer_size(bytes.size());
    return system_call(
        [&] { return ::sendto(socket, &bytes.front(), size, flags | MSG_NOSIGNAL, nullptr, 0); });
}

aio::detail::unique_handle connect_blocking(const tcp::endpoint& server) {
    auto socket = or_throw(aio::detail::open_socket(server.protocol()), "peer: socket");
    or_throw(system_call([&] { return ::connect(socket.get(), server.data(), server.size()); }),
             "peer: connect");
    return socket;
}

} // namespace

tcp::endpoint loopback(std::uint16_t port) {
    return {aio::ip::make_address("127.0.0.1"), port};
}

peer::peer(const tcp::endpoint& server) : peer(connect_blocking(server)) {}

peer::peer(aio::detail::unique_handle connected) : socket_(std::move(connected)) {
    aio::detail::set_socket_option(handle(), tcp::no_delay(true));
}

void peer::send(std::string_view bytes) {
    while (!bytes.empty()) {
        bytes.remove_prefix(or_throw(send_uncounted(handle(), bytes), "peer: send"));
    }
}

void peer::send_urgent(char byte) {
    or_throw(send_uncounted(handle(), {&byte, 1}, MSG_OOB), "peer: send");
}

std::size_t peer::send_until_full() {
    throw_if(aio::detail::set_non_blocking(handle()), "peer: ioctl");
    const std::string chunk(65536, 'x');
    constexpr std::size_t most = std::size_t{256} << 20; // In case the other end keeps up.
    std::size_t total = 0;
    while (total < most) {
        const auto sent = send_uncounted(handle(), chunk);
        if (aio::detail::error_of(sent) == aio::error::would_block) {
            break;
        }
        total += or_throw(sent, "peer: send");
    }
    return total;
}

std::string peer::receive(std::size_t count) {
    std::string bytes;
    std::array<char, 65536> chunk;
    while (bytes.size() < count) {
        const auto size = aio::detail::transfer_size(std::min(chunk.size(), count - bytes.size()));
        const auto receive_some = [&] {
            return ::recvfrom(handle(), chunk.data(), size, 0, nullptr, nullptr);
        };
        const auto received = or_throw(system_call(receive_some), "peer: receive");
        if (received == 0) {
            break;
        }
        bytes.append(chunk.data(), received);
    }
    return bytes;
}

void peer::finish_sending() {
    throw_if(aio::detail::shut_down_socket(handle(), SHUT_WR), "peer: shutdown");
}

tcp::endpoint peer::local_endpoint() const {
    return or_throw(aio::detail::local_endpoint_of(handle()), "peer: getsockname");
}

void peer::reset() {
    aio::detail::set_socket_option(handle(), aio::detail::linger_option(true, 0));
    close();
}

listener::listener(const tcp::endpoint& local, int backlog)
    : socket_(or_throw(aio::detail::open_socket(local.protocol()), "socket")) {
    throw_if(aio::detail::allow_quick_restart(socket_.get()), "setsockopt");
    throw_if(aio::detail::bind_socket(socket_.get(), local), "bind");
    throw_if(aio::detail::listen_on_socket(socket_.get(), backlog), "listen");
}

tcp::endpoint listener::endpoint() const {
    return or_throw(aio::detail::local_endpoint_of(socket_.get()), "getsockname");
}

peer listener::accept() {
    const auto client = system_call([&] { return ::accept(socket_.get(), nullptr, nullptr); });
    return peer(aio::detail::unique_handle(or_throw(client, "accept")));
}

} // namespace support

// The other end of the wire, for demos and tests: plain blocking sockets that owe nothing to the
// runtime. Their reads and writes do not show in the call counters. Failures throw.
#pragma once

#include <aio/base/tcp.hpp>
#include <aio/base/unique_handle.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace support {

// 127.0.0.1. With port 0, binding picks a free port.
aio::ip::tcp::endpoint loopback(std::uint16_t port = 0);

class peer {
public:
    explicit peer(const aio::ip::tcp::endpoint& server);
    explicit peer(aio::detail::unique_handle connected);

    void send(std::string_view bytes);
    void send_urgent(char byte);

    // Sends until nothing more fits, and returns how much that was. The socket is non-blocking
    // after.
    std::size_t send_until_full();

    std::string receive(std::size_t count); // Fewer bytes only if the stream ends first.
    std::string receive_to_end() { return receive(std::string::npos); }

    void finish_sending();
    void close() { socket_ = {}; }
    void reset(); // Closes with RST instead of FIN.

    aio::ip::tcp::endpoint local_endpoint() const;
    aio::detail::native_handle handle() const { return socket_.get(); }

private:
    aio::detail::unique_handle socket_;
};

class listener {
public:
    explicit listener(const aio::ip::tcp::endpoint& local = loopback(), int backlog = SOMAXCONN);

    aio::ip::tcp::endpoint endpoint() const;
    peer accept();

private:
    aio::detail::unique_handle socket_;
};

} // namespace support

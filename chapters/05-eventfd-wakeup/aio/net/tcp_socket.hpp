#pragma once

#include <aio/base/buffer.hpp>
#include <aio/net/socket_base.hpp>

#include <cstddef>
#include <utility>

namespace aio {

// One end of a TCP connection. A call that takes an error_code reports through it; the others
// throw.
class ip::tcp::socket : public socket_base {
public:
    explicit socket(any_io_executor executor) : socket_base(std::move(executor)) {}

    // Opens the socket if need be, and blocks until the attempt has ended.
    void connect(const endpoint& peer);
    void connect(const endpoint& peer, error_code& error);

    // Each moves at least one byte, perhaps fewer than asked, and returns the count.
    std::size_t read_some(mutable_buffer space);
    std::size_t read_some(mutable_buffer space, error_code& error);
    std::size_t write_some(const_buffer data);
    std::size_t write_some(const_buffer data, error_code& error);

    void shutdown(shutdown_type what);
    void shutdown(shutdown_type what, error_code& error);
    endpoint remote_endpoint() const;

private:
    friend acceptor;
};

} // namespace aio

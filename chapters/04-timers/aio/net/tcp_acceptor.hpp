#pragma once

#include <aio/net/tcp_socket.hpp>

#include <utility>

namespace aio {

// A listening socket.
class ip::tcp::acceptor : public socket_base {
public:
    explicit acceptor(io_context& context) : socket_base(context) {}

    // Opens, binds and listens. With port 0 the system picks one; local_endpoint() tells which.
    acceptor(io_context& context, const endpoint& local);

    void listen(int backlog = SOMAXCONN);

    socket accept();
    socket accept(error_code& error);
};

} // namespace aio

#pragma once

#include <aio/net/tcp_socket.hpp>

#include <utility>

namespace aio {

// A listening socket.
class ip::tcp::acceptor : public socket_base {
public:
    explicit acceptor(any_io_executor executor) : socket_base(std::move(executor)) {}

    // Opens, binds and listens. With port 0 the system picks one; local_endpoint() tells which.
    acceptor(any_io_executor executor, const endpoint& local);

    void listen(int backlog = SOMAXCONN);

    socket accept();
    socket accept(error_code& error);
};

} // namespace aio

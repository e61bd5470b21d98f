#pragma once

#include <aio/net/tcp_socket.hpp>

#include <tuple>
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

    // Completes with (error_code, socket).
    template <class Token = deferred_t>
    auto async_accept(Token&& token = {}) {
        auto initiation = [this](auto handler) {
            auto op = make_operation<accept_socket>(std::move(handler));
            op->executor = get_executor();
            start(std::move(op), detail::io_kind::accept, wait_read);
        };
        return async_initiate<void(error_code, socket)>(initiation, std::forward<Token>(token));
    }

private:
    // The backend accepts a bare descriptor. The handler gets a socket.
    struct accept_socket : detail::accept_operation {
        any_io_executor executor;

        std::tuple<error_code, socket> results();
    };
};

} // namespace aio

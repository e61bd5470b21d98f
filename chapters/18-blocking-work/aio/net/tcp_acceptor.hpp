#pragma once

#include <aio/net/tcp_socket.hpp>

#include <concepts>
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
        requires(!std::convertible_to<Token, any_io_executor>)
    auto async_accept(Token&& token = {}) {
        return async_accept(get_executor(), std::forward<Token>(token));
    }

    // The same, with another executor for the new socket: a strand of its own, say.
    template <class Token = deferred_t>
    auto async_accept(any_io_executor for_client, Token&& token = {}) {
        for_client.event_loop(); // Throws now, if it is going to.
        auto initiation = [this, for_client = std::move(for_client)](auto handler) {
            auto op = make_operation<accept_socket>(std::move(handler));
            op->executor = for_client;
            start(std::move(op), detail::io_kind::accept, wait_read);
        };
        return initiate<void(error_code, socket)>(initiation, std::forward<Token>(token));
    }

private:
    // The backend accepts a bare descriptor. The handler gets a socket.
    struct accept_socket : detail::accept_operation {
        any_io_executor executor;

        std::tuple<error_code, socket> results();
    };
};

} // namespace aio

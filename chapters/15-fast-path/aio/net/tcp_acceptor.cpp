#include <aio/net/tcp_acceptor.hpp>

#include <aio/net/socket_calls.hpp>

namespace aio::ip {

tcp::acceptor::acceptor(any_io_executor executor, const endpoint& local)
    : socket_base(std::move(executor)) {
    open(local.protocol());
    detail::throw_if(detail::allow_quick_restart(native_handle()), "set_option");
    bind(local);
    listen();
}

void tcp::acceptor::listen(int backlog) {
    detail::throw_if(detail::listen_on_socket(native_handle(), backlog), "listen");
}

tcp::socket tcp::acceptor::accept() {
    error_code error;
    socket client = accept(error);
    detail::throw_if(error, "accept");
    return client;
}

tcp::socket tcp::acceptor::accept(error_code& error) {
    socket client(get_executor());
    auto handle = try_or_wait(wait_read, [&] { return detail::accept_one(native_handle()); });
    error = handle ? client.adopt(std::move(*handle)) : handle.error();
    return client;
}

std::tuple<error_code, tcp::socket> tcp::acceptor::accept_socket::results() {
    socket client(executor);
    if (!error) {
        error = client.adopt(std::move(accepted));
    }
    return {error, std::move(client)};
}

} // namespace aio::ip

#include <aio/net/tcp_socket.hpp>

#include <aio/net/socket_calls.hpp>

namespace aio::ip {

void tcp::socket::connect(const endpoint& peer) {
    error_code error;
    connect(peer, error);
    detail::throw_if(error, "connect");
}

void tcp::socket::connect(const endpoint& peer, error_code& error) {
    error = is_open() ? error_code() : try_open(peer.protocol());
    if (!error) {
        error = detail::connect_to(native_handle(), peer);
    }
    if (error == error::in_progress) {
        detail::wait_until_ready(native_handle(), wait_write);
        error = detail::connect_outcome(native_handle());
    }
}

void tcp::socket::start_connect(detail::operation_ptr<detail::connect_operation> op,
                                const endpoint& peer) {
    if (const error_code error = is_open() ? error_code() : try_open(peer.protocol())) {
        finish_now(std::move(op), error);
        return;
    }
    op->peer = peer;
    start(std::move(op), detail::io_kind::connect, wait_write);
}

std::size_t tcp::socket::read_some(mutable_buffer space) {
    error_code error;
    const std::size_t count = read_some(space, error);
    detail::throw_if(error, "read_some");
    return count;
}

std::size_t tcp::socket::read_some(mutable_buffer space, error_code& error) {
    const auto receive = [&] { return detail::receive_some(native_handle(), space); };
    return detail::or_report(try_or_wait(wait_read, receive), error);
}

std::size_t tcp::socket::write_some(const_buffer data) {
    error_code error;
    const std::size_t count = write_some(data, error);
    detail::throw_if(error, "write_some");
    return count;
}

std::size_t tcp::socket::write_some(const_buffer data, error_code& error) {
    const auto send = [&] { return detail::send_some(native_handle(), data); };
    return detail::or_report(try_or_wait(wait_write, send), error);
}

void tcp::socket::shutdown(shutdown_type what) {
    detail::throw_if(detail::shut_down_socket(native_handle(), what), "shutdown");
}

void tcp::socket::shutdown(shutdown_type what, error_code& error) {
    error = detail::shut_down_socket(native_handle(), what);
}

tcp::endpoint tcp::socket::remote_endpoint() const {
    return detail::or_throw(detail::remote_endpoint_of(native_handle()), "remote_endpoint");
}

} // namespace aio::ip

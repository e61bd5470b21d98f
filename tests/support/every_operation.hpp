#pragma once

#include <support/loop.hpp>

// Starts each operation of the runtime with `token`, and passes what that returns to `finish`,
// which must see the operation through. Returns what was read.
template <class Token, class Finish>
std::string use_every_operation(aio::io_context& context, const Token& token, Finish finish) {
    support::listener server;
    tcp::acceptor acceptor(context, loopback());
    const peer visitor(acceptor.local_endpoint());
    aio::steady_timer timer(context, 100us);
    tcp::socket socket(context);
    std::string data(4, '?');

    finish(aio::post(context, token));
    finish(timer.async_wait(token));
    finish(acceptor.async_accept(token));
    finish(socket.async_connect(server.endpoint(), token));
    finish(socket.async_write_some(aio::buffer("a", 1), token));
    finish(aio::async_write(socket, aio::buffer("bcd", 3), token));
    peer remote = server.accept();
    remote.send(remote.receive(4));
    finish(socket.async_wait(tcp::socket::wait_read, token));
    finish(socket.async_read_some(aio::buffer(data, 1), token));
    finish(aio::async_read(socket, aio::buffer(data) + 1, token));
    return data;
}

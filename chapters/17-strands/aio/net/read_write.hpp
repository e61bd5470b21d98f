// Reads and writes that go on until the whole buffer is done. Each completes with
// (error_code, std::size_t); after an error, the count says how far it got.
//
// Each is one operation that keeps its place at the front of the socket's queue, not a chain of
// partial ones. So two that overlap cannot interleave their bytes.
#pragma once

#include <aio/net/tcp_socket.hpp>

#include <utility>

namespace aio {

template <class Token = deferred_t>
auto async_read(ip::tcp::socket& socket, mutable_buffer space, Token&& token = {}) {
    return socket.async_transfer(space, ip::tcp::socket::extent::whole, std::forward<Token>(token));
}

template <class Token = deferred_t>
auto async_write(ip::tcp::socket& socket, const_buffer data, Token&& token = {}) {
    return socket.async_transfer(data, ip::tcp::socket::extent::whole, std::forward<Token>(token));
}

} // namespace aio

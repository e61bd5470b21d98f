// Reads and writes that go on until the whole buffer is done. Each completes with
// (error_code, std::size_t); after an error, the count says how far it got.
//
// Each is one operation that keeps its place at the front of the socket's queue, not a chain of
// partial ones. So two that overlap cannot interleave their bytes.
#pragma once

#include <aio/net/tcp_socket.hpp>

#include <utility>

namespace aio {

template <class Handler>
void async_read(ip::tcp::socket& socket, mutable_buffer space, Handler handler) {
    socket.async_transfer(space, ip::tcp::socket::extent::whole, std::move(handler));
}

template <class Handler>
void async_write(ip::tcp::socket& socket, const_buffer data, Handler handler) {
    socket.async_transfer(data, ip::tcp::socket::extent::whole, std::move(handler));
}

} // namespace aio

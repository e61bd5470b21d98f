// An operation of your own. It names no token, and so it takes them all.
#pragma once

#include <aio/aio.hpp>

#include <cstddef>
#include <functional>
#include <utility>

template <class Token = aio::deferred_t>
auto my_async_read_some(aio::ip::tcp::socket& socket, aio::mutable_buffer space, Token token = {}) {
    auto initiation = [](auto handler, aio::ip::tcp::socket& from, aio::mutable_buffer into) {
        from.async_read_some(into, std::move(handler));
    };
    // A lazy token keeps copies of the arguments, and a socket cannot be copied.
    return aio::async_initiate<void(aio::error_code, std::size_t)>(initiation, std::move(token),
                                                                   std::ref(socket), space);
}

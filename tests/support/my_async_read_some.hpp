#pragma once

#include <support/loop.hpp>

#include <functional>

// An operation written outside the runtime, once, for every token.
template <class Token>
auto my_async_read_some(tcp::socket& socket, aio::mutable_buffer space, Token&& token) {
    auto initiation = [](auto handler, tcp::socket& from, aio::mutable_buffer into) {
        from.async_read_some(into, std::move(handler));
    };
    return aio::async_initiate<Token, void(error_code, std::size_t)>(initiation, token,
                                                                     std::ref(socket), space);
}

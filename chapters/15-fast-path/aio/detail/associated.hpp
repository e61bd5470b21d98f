// What a handler may say about itself, besides how to call it.
#pragma once

#include <aio/executor.hpp>

namespace aio::detail {

// A handler that only adapts another, as those of as_tuple and redirect_error do, lets the inner
// one answer for it.
template <class Handler>
concept handler_adapter = requires(const Handler& handler) { handler.inner_handler; };

// Where `handler` must run: on the executor that it names, or else on `fallback`.
template <class Handler>
decltype(auto) associated_executor(const Handler& handler, const any_io_executor& fallback) {
    if constexpr (requires { handler.get_executor(); }) {
        return handler.get_executor();
    } else if constexpr (handler_adapter<Handler>) {
        return associated_executor(handler.inner_handler, fallback);
    } else {
        return (fallback);
    }
}

} // namespace aio::detail

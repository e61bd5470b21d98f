// What a handler may say about itself, besides how to call it.
#pragma once

#include <aio/cancellation/cancellation_signal.hpp>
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

template <class Handler>
consteval bool names_cancellation_slot() {
    if constexpr (requires(const Handler& handler) { handler.get_cancellation_slot(); }) {
        return true;
    } else if constexpr (handler_adapter<Handler>) {
        return names_cancellation_slot<decltype(Handler::inner_handler)>();
    } else {
        return false;
    }
}

} // namespace aio::detail

namespace aio {

// Where the operation that `handler` waits for should listen for a request to cancel.
template <class Handler>
cancellation_slot get_associated_cancellation_slot(const Handler& handler) {
    if constexpr (requires { handler.get_cancellation_slot(); }) {
        return handler.get_cancellation_slot();
    } else if constexpr (detail::handler_adapter<Handler>) {
        return get_associated_cancellation_slot(handler.inner_handler);
    } else {
        return {};
    }
}

} // namespace aio

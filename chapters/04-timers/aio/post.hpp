#pragma once

#include <aio/detail/handler_operation.hpp>
#include <aio/io_context.hpp>

#include <tuple>
#include <utility>

namespace aio {
namespace detail {

struct post_operation : operation {
    static std::tuple<> results() { return {}; }
};

} // namespace detail

// Queues `handler` to be called with no arguments. It never runs inside this call.
template <class Handler>
void post(io_context& context, Handler handler) {
    context.enqueue(detail::make_operation<detail::post_operation>(std::move(handler)));
}

} // namespace aio

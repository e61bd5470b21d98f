#pragma once

#include <aio/detail/handler_operation.hpp>
#include <aio/executor.hpp>

#include <tuple>
#include <utility>

namespace aio {
namespace detail {

struct post_operation : operation {
    static std::tuple<> results() { return {}; }
};

} // namespace detail

// Queues `handler` to be called with no arguments. It never runs inside this call.
// Any thread may post. A pool has no run() to throw from, so there an exception ends the program.
template <class Handler>
void post(const any_io_executor& executor, Handler handler) {
    executor.enqueue(detail::make_operation<detail::post_operation>(std::move(handler)));
}

} // namespace aio

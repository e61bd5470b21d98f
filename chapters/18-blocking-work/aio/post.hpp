#pragma once

#include <aio/async_result.hpp>
#include <aio/detail/handler_operation.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/executor.hpp>
#include <aio/tokens/deferred.hpp>

#include <tuple>
#include <utility>

namespace aio {
namespace detail {

struct post_operation : operation {
    static std::tuple<> results() { return {}; }
};

} // namespace detail

// Queues a handler that takes no arguments. It never runs inside this call.
// Any thread may post. A pool has no run() to throw from, so there an exception ends the program.
template <class Token = deferred_t>
inline auto post(const any_io_executor& executor, Token&& token = {}) {
    auto initiation = [](const any_io_executor& target, auto handler) {
        target.enqueue(detail::make_operation<detail::post_operation>(target, std::move(handler)));
    };
    return async_initiate<void()>(detail::initiation_with(executor, initiation),
                                  std::forward<Token>(token));
}

} // namespace aio

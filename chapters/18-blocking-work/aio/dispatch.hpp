#pragma once

#include <aio/post.hpp>

#include <utility>

namespace aio {
namespace detail {

void run_now_or_enqueue(const any_io_executor& executor, operation_ptr<> op);

} // namespace detail

// Like post(), except that if the caller is already on `executor`, the handler runs inside this
// call.
template <class Token = deferred_t>
auto dispatch(const any_io_executor& executor, Token&& token = {}) {
    auto initiation = [](const any_io_executor& target, auto handler) {
        detail::run_now_or_enqueue(
            target, detail::make_operation<detail::post_operation>(target, std::move(handler)));
    };
    return async_initiate<void()>(detail::initiation_with(executor, initiation),
                                  std::forward<Token>(token));
}

} // namespace aio

#pragma once

#include <aio/async_result.hpp>
#include <aio/coroutines/awaitable.hpp>
#include <aio/detail/handler_operation.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/executor.hpp>
#include <aio/tokens/deferred.hpp>

#include <concepts>
#include <exception>
#include <tuple>
#include <type_traits>
#include <utility>

namespace aio {
namespace detail {

template <class T>
struct spawn_operation : call_stack {
    using signature = void(std::exception_ptr, T);

    std::tuple<std::exception_ptr, T> results() {
        auto& value = static_cast<promise<T>*>(top)->value;
        return {std::move(top->exception), value ? std::move(*value) : T()};
    }
};

template <>
struct spawn_operation<void> : call_stack {
    using signature = void(std::exception_ptr);

    std::tuple<std::exception_ptr> results() { return {std::move(top->exception)}; }
};

// A lambda's captures live in the lambda, not in the frame. As a parameter here, it outlives the
// call.
template <class Function>
std::invoke_result_t<Function&> call_and_keep_alive(Function function) {
    co_return co_await function();
}

} // namespace detail

// Starts a coroutine on `executor`, never inside this call, and keeps that executor running until
// it ends. Completes with (std::exception_ptr) or (std::exception_ptr, T); after an exception, T is
// T().
template <class T, class Token = deferred_t>
auto co_spawn(const any_io_executor& executor, awaitable<T> coroutine, Token&& token = {}) {
    auto initiation = [](const any_io_executor& target, auto handler, awaitable<T> outermost) {
        const cancellation_slot slot = get_associated_cancellation_slot(handler);
        auto stack = detail::make_operation<detail::spawn_operation<T>>(target, std::move(handler));
        stack->cancellation = detail::cancellation_state::under(slot);
        stack->work = make_work_guard(target);
        stack->push(outermost.release());
        detail::post_resume(std::move(stack));
    };
    using signature = detail::spawn_operation<T>::signature;
    return async_initiate<signature>(detail::initiation_with(executor, initiation),
                                     std::forward<Token>(token), std::move(coroutine));
}

// The same for a function that returns an awaitable. Pass a coroutine lambda this way, uncalled.
template <std::invocable Function, class Token = deferred_t>
auto co_spawn(const any_io_executor& executor, Function function, Token&& token = {}) {
    return co_spawn(executor, detail::call_and_keep_alive(std::move(function)),
                    std::forward<Token>(token));
}

} // namespace aio

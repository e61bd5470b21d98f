#pragma once

#include <aio/coroutines/call_stack.hpp>
#include <aio/coroutines/operation_awaiter.hpp>
#include <aio/detail/recycler.hpp>
#include <aio/tokens/deferred.hpp>

#include <coroutine>
#include <exception>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace aio {

namespace this_coro {

// co_await this_coro::executor gives the executor that the coroutine was spawned on.
struct executor_t {};
inline constexpr executor_t executor;

// co_await this_coro::reset_cancellation_state() lets a cancelled coroutine await again, to clean
// up.
struct reset_cancellation_state {};

} // namespace this_coro

namespace detail {

template <class T>
struct promise;

} // namespace detail

// The return type of a coroutine that produces a T. Calling the coroutine only makes its frame:
// the body runs when the awaitable is awaited or spawned, which can be done once.
template <class T = void>
class [[nodiscard("an awaitable does nothing until it is awaited or spawned")]] awaitable {
public:
    using value_type = T;
    using promise_type = detail::promise<T>;

    explicit awaitable(promise_type& promise) : promise_(&promise) {}
    awaitable(awaitable&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}

    awaitable& operator=(awaitable other) noexcept {
        std::swap(promise_, other.promise_);
        return *this;
    }

    ~awaitable() {
        if (promise_ != nullptr) {
            promise_->handle.destroy();
        }
    }

    // For the runtime itself: hands the frame over to a call stack.
    promise_type& release() {
        if (promise_ == nullptr) {
            throw std::logic_error("this awaitable has already been awaited, spawned or moved");
        }
        return *std::exchange(promise_, nullptr);
    }

private:
    promise_type* promise_;
};

namespace detail {

// What co_await does with an awaitable: a call. The callee goes on top of the stack.
template <class T>
struct call_awaiter {
    promise<T>& callee;
    call_stack& stack;

    bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> /*self*/) { stack.push(callee); }

    T await_resume() {
        const awaitable<T> finished(callee); // Destroys the frame, whether it returns or throws.
        if (callee.exception) {
            std::rethrow_exception(callee.exception);
        }
        if constexpr (!std::is_void_v<T>) {
            return std::move(*callee.value);
        }
    }
};

struct executor_awaiter : std::suspend_never {
    call_stack& stack;

    any_io_executor await_resume() const { return stack.work.get_executor(); }
};

// The language allows a promise return_value() or return_void(), never both.
template <class T>
struct returned {
    std::optional<T> value;

    void return_value(T result) { value.emplace(std::move(result)); }
};

template <>
struct returned<void> {
    void return_void() {}
};

template <class T>
struct promise : frame, returned<T>, recycled {
    awaitable<T> get_return_object() {
        handle = std::coroutine_handle<promise>::from_promise(*this);
        return awaitable<T>(*this);
    }

    std::suspend_always initial_suspend() { return {}; }        // Lazy: wait to be awaited.
    std::suspend_always final_suspend() noexcept { return {}; } // Keep the result for the caller.
    void unhandled_exception() { exception = std::current_exception(); }

    // The things that such a coroutine can await.
    template <class U>
    call_awaiter<U> await_transform(awaitable<U> callee) {
        stack->throw_if_cancelled();
        return {callee.release(), *stack};
    }

    template <class... Results, class... Rest>
    auto await_transform(deferred_operation<void(Results...), Rest...> operation) {
        stack->throw_if_cancelled();
        return operation_awaiter<decltype(operation), Results...>(std::move(operation), *stack);
    }

    executor_awaiter await_transform(this_coro::executor_t /*tag*/) { return {{}, *stack}; }

    std::suspend_never await_transform(this_coro::reset_cancellation_state /*tag*/) {
        if (stack->cancellation) {
            stack->cancellation->reset();
        }
        return {};
    }
};

} // namespace detail
} // namespace aio

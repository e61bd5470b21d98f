#pragma once

#include <aio/async_result.hpp>
#include <aio/detail/handler_operation.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/io_context.hpp>
#include <aio/tokens/deferred.hpp>

#include <chrono>
#include <cstddef>
#include <utility>

namespace aio {

// A deadline that can be waited for. Destroying the timer cancels its waits.
class steady_timer {
public:
    using clock_type = detail::clock;
    using duration = clock_type::duration;
    using time_point = clock_type::time_point;

    explicit steady_timer(any_io_executor executor, time_point deadline = {});

    template <class Rep, class Period>
    steady_timer(any_io_executor executor, std::chrono::duration<Rep, Period> delay)
        : steady_timer(std::move(executor), detail::deadline_after(delay)) {}

    steady_timer(steady_timer&& other) noexcept;
    steady_timer& operator=(steady_timer&& other) noexcept;
    ~steady_timer() { cancel(); }

    any_io_executor get_executor() const { return executor_; }
    time_point expiry() const { return state_.deadline; }

    // Completes the pending waits with error::operation_aborted, and returns how many there were.
    // A wait that has already expired is not pending, even if its handler has not run yet.
    std::size_t cancel() { return context_->cancel_timer(state_); }

    // Each cancels, then sets a new deadline.
    std::size_t expires_at(time_point deadline);

    template <class Rep, class Period>
    std::size_t expires_after(std::chrono::duration<Rep, Period> delay) {
        return expires_at(detail::deadline_after(delay));
    }

    // Completes with (error_code), never before the deadline unless it is cancelled.
    template <class Token = deferred_t>
    auto async_wait(Token&& token = {}) {
        auto initiation = [this](auto handler) {
            auto op = detail::make_operation<detail::timer_operation>(*context_, executor_,
                                                                      std::move(handler));
            context_->start_timer(state_, std::move(op));
        };
        return async_initiate<void(error_code)>(detail::initiation_on(*context_, initiation),
                                                std::forward<Token>(token));
    }

private:
    any_io_executor executor_;
    io_context* context_;
    detail::timer_state state_;
};

} // namespace aio

#pragma once

#include <aio/async_result.hpp>
#include <aio/cancellation/timeout.hpp>
#include <aio/detail/associated.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/tokens/deferred.hpp>

#include <chrono>
#include <memory>
#include <utility>

namespace aio {

template <class Duration, class Token>
struct cancel_after_t {
    Duration limit;
    Token inner_token;
};

// Adapts any token: the operation is cancelled if it has not finished `limit` after it started.
// It still completes by itself, with whatever it had done. A limit such as hours::max() is no
// limit.
template <class Rep, class Period, class Token = deferred_t>
cancel_after_t<std::chrono::duration<Rep, Period>, Token>
cancel_after(std::chrono::duration<Rep, Period> limit, Token token = {}) {
    return {limit, std::move(token)};
}

template <class Duration, class Token, class... Results>
struct async_result<cancel_after_t<Duration, Token>, void(Results...)> {
    template <class Handler>
    struct timed_handler {
        std::shared_ptr<detail::timeout> timeout; // Null if there is no limit.
        Handler inner_handler;

        cancellation_slot get_cancellation_slot() const {
            return timeout ? timeout->state.slot()
                           : get_associated_cancellation_slot(inner_handler);
        }

        void operator()(Results... results) { // NOLINT(performance-unnecessary-value-param)
            if (timeout) {
                timeout->state.slot().clear();
                std::exchange(timeout, nullptr)->stop();
            }
            std::move(inner_handler)(std::move(results)...);
        }
    };

    template <class Initiation, class... Args>
    static auto initiate(Initiation initiation, cancel_after_t<Duration, Token> token,
                         Args... args) {
        auto add_timer = [limit = token.limit, executor = detail::executor_of(
                                                   initiation)]<class Handler>(Handler handler) {
            std::shared_ptr<detail::timeout> timeout;
            if (const auto deadline = detail::deadline_after(limit); deadline != detail::never) {
                timeout =
                    detail::timeout::start(executor, detail::associated_executor(handler, executor),
                                           deadline, get_associated_cancellation_slot(handler));
            }
            return timed_handler<Handler>{std::move(timeout), std::move(handler)};
        };
        return async_initiate<void(Results...)>(
            detail::adapted_initiation{std::move(initiation), std::move(add_timer)},
            std::move(token.inner_token), std::move(args)...);
    }
};

} // namespace aio

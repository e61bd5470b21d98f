#pragma once

#include <aio/async_result.hpp>
#include <aio/detail/unpack_results.hpp>

#include <exception>
#include <future>
#include <type_traits>
#include <utility>

namespace aio {

// The token that starts now and returns a std::future. get() blocks until the handler has run, so
// never call it sooner on the thread that is meant to run the loop.
struct use_future_t {};
inline constexpr use_future_t use_future;

template <class... Results>
struct async_result<use_future_t, void(Results...)> {
    using value_type = detail::unpacked_t<Results...>;

    struct handler {
        std::promise<value_type> promise;

        void operator()(Results... results) {
            std::exception_ptr failure;
            try {
                if constexpr (std::is_void_v<value_type>) {
                    detail::unpack_results(std::move(results)...);
                    promise.set_value();
                } else {
                    promise.set_value(detail::unpack_results(std::move(results)...));
                }
                return;
            } catch (...) {
                failure = std::current_exception();
            }
            // Outside the catch block, so that the waiting thread is the exception's only user.
            promise.set_exception(std::move(failure));
        }
    };

    template <class Initiation, class... Args>
    static std::future<value_type> initiate(Initiation&& initiation, use_future_t /*token*/,
                                            Args&&... args) {
        handler keeps_promise;
        auto future = keeps_promise.promise.get_future();
        std::forward<Initiation>(initiation)(std::move(keeps_promise), std::forward<Args>(args)...);
        return future;
    }
};

} // namespace aio

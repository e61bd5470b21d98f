// An initiation may say, with get_executor(), where its operation runs. A token that needs a timer
// has no other way to find a loop for it.
#pragma once

#include <aio/executor.hpp>

#include <utility>

namespace aio::detail {

template <class Initiation>
any_io_executor executor_of(const Initiation& initiation) {
    if constexpr (requires { initiation.get_executor(); }) {
        return initiation.get_executor();
    } else {
        return {};
    }
}

// For an operation on an I/O object: calls function(handler).
template <class Function>
struct initiation_on {
    execution_context& loop;
    Function function;

    any_io_executor get_executor() const { return loop; }
    void operator()(auto handler) { function(std::move(handler)); }
};

// For an operation on an executor: calls function(executor, handler, args...).
template <class Function>
struct initiation_with {
    any_io_executor executor;
    [[no_unique_address]] Function function; // It captures nothing, so it need not be copied.

    const any_io_executor& get_executor() const { return executor; }
    void operator()(auto handler, auto... args) {
        function(executor, std::move(handler), std::move(args)...);
    }
};

// For a token that adapts another: starts the inner operation with adapt(handler).
template <class Initiation, class Adapt>
struct adapted_initiation {
    Initiation inner;
    Adapt adapt;

    any_io_executor get_executor() const { return executor_of(inner); }
    void operator()(auto handler, auto... args) {
        std::move(inner)(adapt(std::move(handler)), std::move(args)...);
    }
};

} // namespace aio::detail

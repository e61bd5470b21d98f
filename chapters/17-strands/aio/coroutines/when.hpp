// Running several awaitables at once. Both functions wait for every branch to end, and give a tuple
// with one std::expected for each: its result, or else its exception. A branch that was cancelled
// in time has a system_error with error::operation_aborted.
#pragma once

#include <aio/coroutines/branch_group.hpp>
#include <aio/coroutines/co_spawn.hpp>
#include <aio/post.hpp>
#include <aio/tokens/bind_cancellation_slot.hpp>

#include <exception>
#include <expected>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

namespace aio {

template <class T>
using branch_result = std::expected<T, std::exception_ptr>;

namespace detail {

template <class T>
awaitable<void> run_branch([[maybe_unused]] std::shared_ptr<branch_group> keep_alive,
                           awaitable<T> branch, branch_result<T>& result) {
    if constexpr (std::is_void_v<T>) {
        co_await std::move(branch);
        result.emplace();
    } else {
        result = branch_result<T>(std::in_place, co_await std::move(branch));
    }
}

template <class T>
void start_branch(const any_io_executor& executor, const std::shared_ptr<branch_group>& group,
                  awaitable<T> branch, branch_result<T>& result) {
    auto ended = [executor, group, &result](std::exception_ptr failure) {
        const bool failed = failure != nullptr;
        if (failed) {
            result.error() = std::move(failure);
        }
        group->branch_ended(failed, executor);
    };
    co_spawn(executor, run_branch(group, std::move(branch), result),
             bind_cancellation_slot(group->state.slot(), std::move(ended)));
}

template <class... T>
awaitable<std::tuple<branch_result<T>...>> run_branches(cancel_the_rest policy,
                                                        awaitable<T>... branches) {
    std::tuple<branch_result<T>...> results{branch_result<T>(std::unexpect)...};
    const any_io_executor executor = co_await this_coro::executor;

    const auto initiation = [&](auto handler) {
        const auto group = std::allocate_shared<branch_group>(
            recycling_allocator<branch_group>(), get_associated_cancellation_slot(handler), policy,
            sizeof...(T));
        group->waiter = make_operation<post_operation>(executor, std::move(handler));
        // A copy: as soon as the last branch has started, this frame may be resumed and gone.
        const auto start_all = [&, on = executor](auto&... result) {
            (start_branch(on, group, std::move(branches), result), ...);
        };
        std::apply(start_all, results);
    };
    co_await async_initiate<void()>(initiation, deferred);
    co_return std::move(results);
}

} // namespace detail

// The first branch to end cancels the others. One that finishes anyway keeps its result.
template <class First, class... Rest>
auto when_any(awaitable<First> first, awaitable<Rest>... rest) {
    return detail::run_branches(detail::cancel_the_rest::when_one_ends, std::move(first),
                                std::move(rest)...);
}

// A branch that throws cancels the others.
template <class First, class... Rest>
auto when_all(awaitable<First> first, awaitable<Rest>... rest) {
    return detail::run_branches(detail::cancel_the_rest::when_one_fails, std::move(first),
                                std::move(rest)...);
}

} // namespace aio

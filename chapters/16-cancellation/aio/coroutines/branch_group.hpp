#pragma once

#include <aio/cancellation/cancellation_state.hpp>
#include <aio/detail/operation.hpp>
#include <aio/executor.hpp>

#include <atomic>
#include <cstddef>
#include <exception>
#include <memory>
#include <utility>

namespace aio::detail {

enum class cancel_the_rest { when_one_ends, when_one_fails };

// What the branches of a when_any or when_all share. They may end on different threads.
//
// The group owns the waiting coroutine, and each branch's frame owns the group. So even if the
// context is destroyed, no branch outlives the variables that it refers to.
struct branch_group {
    branch_group(cancellation_slot parent, cancel_the_rest when, std::size_t branches)
        : policy(when), running(branches), state(parent) {}

    void branch_ended(bool failed, const any_io_executor& executor) {
        if (failed || policy == cancel_the_rest::when_one_ends) {
            state.emit();
        }
        if (--running == 0) {
            state.leave_parent();
            executor.enqueue(std::move(waiter));
        }
    }

    operation_ptr<> waiter;
    cancel_the_rest policy;
    std::atomic<std::size_t> running;
    cancellation_state state;
};

} // namespace aio::detail

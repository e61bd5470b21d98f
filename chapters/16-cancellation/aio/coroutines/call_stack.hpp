#pragma once

#include <aio/base/error.hpp>
#include <aio/cancellation/cancellation_state.hpp>
#include <aio/detail/operation.hpp>
#include <aio/executor.hpp>

#include <coroutine>
#include <exception>
#include <memory>

namespace aio::detail {

struct call_stack;

// What the runtime needs to know about one coroutine frame, whatever it returns.
struct frame {
    std::coroutine_handle<> handle;
    call_stack* stack = nullptr;
    frame* caller = nullptr;
    std::exception_ptr exception;
};

// An operation that a frame has awaited, and that is to start once the frame is suspended.
struct pending_start {
    void (*start)(pending_start*, operation_ptr<call_stack>);
};

// One spawned coroutine and all those that it is awaiting, linked innermost first.
//
// It is an operation that finishes when its outermost frame returns. Until then it is owned by the
// handler of whatever it is waiting for, so dropping that handler destroys every frame.
struct call_stack : operation {
    executor_work_guard<> work; // Also says where the coroutine runs.
    frame* top = nullptr;
    pending_start* awaited = nullptr;
    std::unique_ptr<cancellation_state> cancellation; // Null if nobody can cancel this coroutine.

    call_stack() = default;
    call_stack(const call_stack&) = delete;
    call_stack& operator=(const call_stack&) = delete;
    ~call_stack();

    void push(frame& callee) {
        callee.stack = this;
        callee.caller = std::exchange(top, &callee);
    }

    cancellation_slot slot() const {
        return cancellation ? cancellation->slot() : cancellation_slot();
    }

    // A coroutine that has been cancelled may await nothing more, whatever the token.
    void throw_if_cancelled() const {
        if (cancellation && cancellation->cancelled()) {
            throw_if(error::operation_aborted, "co_await");
        }
    }
};

// Runs the coroutine until it awaits an operation or ends. Call it on the coroutine's executor.
void resume(operation_ptr<call_stack> stack);

// Queues the first resume().
void post_resume(operation_ptr<call_stack> stack);

} // namespace aio::detail

#include <aio/coroutines/call_stack.hpp>

#include <aio/post.hpp>

#include <utility>

namespace aio::detail {

// Innermost first, like a real stack, and in a loop, however deep it is.
call_stack::~call_stack() {
    while (top != nullptr) {
        std::exchange(top, top->caller)->handle.destroy();
    }
}

// The trampoline. Frames never resume one another: each suspends and comes back to this loop, so
// the thread's own stack stays flat at every optimisation level.
void resume(operation_ptr<call_stack> stack) {
    while (true) {
        frame& current = *stack->top;
        current.handle.resume();

        if (pending_start* awaited = std::exchange(stack->awaited, nullptr)) {
            // From here on another thread may be running the coroutine, so touch nothing.
            awaited->start(awaited, std::move(stack));
            return;
        }
        if (current.handle.done()) {
            if (current.caller == nullptr) {
                // The coroutine's work is over, even if its handler has yet to run somewhere else.
                const executor_work_guard<> work = std::move(stack->work);
                if (!work.get_executor().running_in_this_thread()) { // Its last await took it away.
                    work.get_executor().enqueue(std::move(stack));
                    return;
                }
                complete(std::move(stack));
                return;
            }
            stack->top = current.caller; // The caller collects the result and destroys the frame.
        }
    }
}

void post_resume(operation_ptr<call_stack> stack) {
    const any_io_executor executor = stack->work.get_executor();
    post(executor, [stack = std::move(stack)]() mutable { resume(std::move(stack)); });
}

} // namespace aio::detail

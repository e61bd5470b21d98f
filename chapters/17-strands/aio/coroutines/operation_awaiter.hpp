#pragma once

#include <aio/coroutines/call_stack.hpp>
#include <aio/detail/unpack_results.hpp>

#include <coroutine>
#include <optional>
#include <tuple>
#include <utility>

namespace aio::detail {

// What co_await does with a deferred operation: starts it with a handler that resumes the
// coroutine.
template <class Operation, class... Results>
class operation_awaiter : pending_start {
public:
    operation_awaiter(Operation operation, call_stack& stack)
        : pending_start{start_with_handler}, operation_(std::move(operation)), stack_(&stack) {}

    bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> /*self*/) { stack_->awaited = this; }

    auto await_resume() {
        const auto unpack = [](Results&... results) {
            return unpack_results(std::move(results)...);
        };
        return std::apply(unpack, *results_);
    }

private:
    struct resuming_handler {
        operation_awaiter* awaiter;
        operation_ptr<call_stack> stack;

        const any_io_executor& get_executor() const { return stack->work.get_executor(); }
        cancellation_slot get_cancellation_slot() const { return stack->slot(); }

        void operator()(Results... results) {
            stack->slot().clear(); // Of any function that the operation assigned.
            awaiter->results_.emplace(std::move(results)...);
            resume(std::move(stack));
        }
    };

    static void start_with_handler(pending_start* base, operation_ptr<call_stack> stack) {
        auto* self = static_cast<operation_awaiter*>(base);
        // Out of the frame first: the frame may be gone before the starting call has returned.
        Operation operation = std::move(self->operation_);
        std::move(operation)(resuming_handler{self, std::move(stack)});
    }

    Operation operation_;
    call_stack* stack_;
    std::optional<std::tuple<Results...>> results_;
};

} // namespace aio::detail

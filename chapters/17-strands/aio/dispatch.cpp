#include <aio/dispatch.hpp>

#include <aio/detail/at_scope_exit.hpp>

namespace aio::detail {

void run_now_or_enqueue(const any_io_executor& executor, operation_ptr<> op) {
    // A handler that dispatches itself would recurse without end, so past a point it is posted.
    constexpr int max_depth = 16;
    thread_local int depth = 0;

    if (depth == max_depth || !executor.running_in_this_thread()) {
        executor.enqueue(std::move(op));
        return;
    }
    ++depth;
    const at_scope_exit step_out([] { --depth; });
    complete(std::move(op));
}

} // namespace aio::detail

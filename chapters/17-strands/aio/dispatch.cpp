#include <aio/dispatch.hpp>

#include <aio/detail/dispatch_depth.hpp>

namespace aio::detail {

void run_now_or_enqueue(const any_io_executor& executor, operation_ptr<> op) {
    if (dispatch_depth::used_up() || !executor.running_in_this_thread()) {
        executor.enqueue(std::move(op));
        return;
    }
    const dispatch_depth deeper(1);
    complete(std::move(op));
}

} // namespace aio::detail

#include <aio/io_context.hpp>

#include <utility>

namespace aio {
namespace {

bool time_is_up(detail::time_point limit, std::size_t handlers_just_run) {
    if (limit == detail::at_once) {
        return handlers_just_run == 0; // poll() goes on for as long as it finds something.
    }
    return limit != detail::never && detail::clock::now() >= limit;
}

} // namespace

io_context::~io_context() {
    // A handler may own a socket, and destroying that aborts more operations. So go round again.
    while (drop_pending_handlers()) {
    }
}

bool io_context::drop_pending_handlers() {
    detail::op_queue<> dropped;
    backend_.abandon_ops(dropped);
    dropped.append(ready_);
    return !dropped.empty();
}

std::size_t io_context::run_until(detail::time_point limit) {
    std::size_t total = 0;
    while (!stopped_ && has_work()) {
        collect_finished();
        const std::size_t count = run_ready_handlers();
        total += count;

        if (time_is_up(limit, count)) {
            break;
        }
    }
    stopped_ = stopped_ || !has_work();
    return total;
}

void io_context::collect_finished() {
    backend_.run(ready_);
}

std::size_t io_context::run_ready_handlers() {
    // Bounded, so that a handler that keeps posting itself cannot starve everything else.
    constexpr std::size_t max_handlers_per_turn = 128;

    std::size_t count = 0;
    while (count < max_handlers_per_turn && !stopped_ && !ready_.empty()) {
        auto op = ready_.pop();
        detail::complete(std::move(op));
        ++count;
    }
    return count;
}

bool io_context::has_work() const {
    return !ready_.empty() || backend_.has_pending_ops();
}

void io_context::stop() {
    stopped_ = true;
}

void io_context::restart() {
    stopped_ = false;
}

bool io_context::stopped() const {
    return stopped_;
}

void io_context::enqueue(detail::operation_ptr<> op) {
    ready_.push(std::move(op));
}

void io_context::start_op(detail::operation_ptr<detail::io_operation> op) {
    backend_.start_op(std::move(op));
}

void io_context::cancel_ops(detail::native_handle handle) {
    backend_.cancel_ops(handle, ready_);
}

} // namespace aio

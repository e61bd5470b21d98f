// The part of io_context that hands blocking calls to a pool and takes their results back.

#include <aio/io_context.hpp>
#include <aio/thread_pool.hpp>

#include <utility>

namespace aio {

void io_context::start_blocking(const std::shared_ptr<detail::blocking_queue>& queue,
                                detail::operation_ptr<detail::cancellable_operation> op) {
    constexpr std::size_t pool_threads = 4;

    const std::scoped_lock lock(mutex_);
    if (shutting_down_ || op->cancel_requested) {
        op->error = error::operation_aborted;
        ready_.push(std::move(op));
        wake();
        return;
    }
    if (!blocking_pool_) {
        blocking_pool_ = std::make_unique<thread_pool>(pool_threads);
    }
    // The task does not own the operation. That stays in the queue, where cancelling can reach it.
    post(*blocking_pool_, [this, queue] { run_blocking(*queue); });
    op->sent_to = place::pool;
    op->waiting_in = queue.get();
    queue->waiting.push(std::move(op));
    ++blocking_ops_;
}

// On a thread of the pool.
void io_context::run_blocking(detail::blocking_queue& queue) {
    lock_type lock(mutex_);
    if (queue.waiting.empty()) {
        return; // It was cancelled.
    }
    auto op = queue.waiting.pop();
    if (shutting_down_) {
        abort_blocking(std::move(op));
        return;
    }
    op->sent_to = place::nowhere; // Too late to cancel: the call has the buffer until it returns.
    lock.unlock();
    queue.call(*op);
    lock.lock();

    --blocking_ops_;
    ready_.push(std::move(op));
    wake();
}

void io_context::cancel_blocking(detail::blocking_queue& queue) {
    const std::scoped_lock lock(mutex_);
    while (!queue.waiting.empty()) {
        abort_blocking(queue.waiting.pop());
    }
}

void io_context::abort_blocking(detail::operation_ptr<detail::cancellable_operation> op) {
    op->sent_to = place::nowhere;
    op->error = error::operation_aborted;
    --blocking_ops_;
    ready_.push(std::move(op));
    wake();
}

// Waits for the calls that are in progress. The others are not made.
void io_context::end_blocking_work() {
    lock_type lock(mutex_);
    shutting_down_ = true;
    lock.unlock();
    if (blocking_pool_) {
        blocking_pool_->join();
    }
}

} // namespace aio

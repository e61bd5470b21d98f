#pragma once

#include <aio/backend/selection.hpp>
#include <aio/detail/blocking_queue.hpp>
#include <aio/detail/deadline.hpp>
#include <aio/detail/io_operation.hpp>
#include <aio/detail/op_queue.hpp>
#include <aio/detail/recycler.hpp>
#include <aio/detail/timer_heap.hpp>
#include <aio/executor.hpp>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>

namespace aio {

class thread_pool;

// The event loop: it finds the operations that have finished and runs their handlers, on the
// thread that calls run(). It must outlive its I/O objects.
// Any number of threads may run it. Any thread may post, stop, or start and cancel operations.
class io_context final : public execution_context {
public:
    io_context();

    // A hint of 1 promises that only one thread at a time will be in run(). That thread then posts,
    // awaits and spawns without a lock. Other threads may do all that they could before, though
    // what they post may run after something that the running thread posts later.
    explicit io_context(int concurrency_hint);

    // Destroys the handlers that are still pending, without running them.
    ~io_context() override;

    // Each returns the number of handlers that it ran. run() goes on until it is stopped or no
    // work is left, run_for() also ends when its time is up, and poll() as soon as nothing is
    // ready. A handler's exception leaves through them; call again to carry on.
    std::size_t run() { return run_until(detail::never); }
    std::size_t poll() { return run_until(detail::at_once); }

    template <class Rep, class Period>
    std::size_t run_for(std::chrono::duration<Rep, Period> duration) {
        return run_until(detail::deadline_after(duration));
    }

    // A context that was stopped, or ran out of work, runs nothing until restart().
    void stop();
    void restart();
    bool stopped() const;

    // The rest is for the runtime itself.
    void enqueue(detail::operation_ptr<> op) override;
    error_code register_descriptor(detail::native_handle handle);
    void start_op(detail::operation_ptr<detail::io_operation> op);
    void cancel_ops(detail::native_handle handle);
    void close_descriptor(detail::unique_handle handle);
    void start_timer(detail::timer_state& timer, detail::operation_ptr<detail::timer_operation> op);
    std::size_t cancel_timer(detail::timer_state& timer);
    void move_timer(detail::timer_state& from, detail::timer_state& to);
    void cancel_op(detail::cancellable_operation& op);
    void start_blocking(const std::shared_ptr<detail::blocking_queue>& queue,
                        detail::operation_ptr<detail::cancellable_operation> op);
    void cancel_blocking(detail::blocking_queue& queue);

private:
    using lock_type = std::unique_lock<std::mutex>;
    using place = detail::cancellable_operation::place;
    class runner;

    void work_started() override;
    void work_finished() override;
    io_context* as_io_context() override { return this; }

    std::size_t run_until(detail::time_point limit);
    void collect_finished(lock_type& lock, detail::time_point limit);
    std::size_t run_ready_handlers(lock_type& lock);
    std::size_t run_private_handlers(lock_type& lock);
    void run_shared_handler(lock_type& lock);
    bool has_work() const;
    bool caller_runs_alone() const;
    detail::op_queue<>& ready_queue();
    static bool admit(detail::cancellable_operation& op, place where);
    void wake();
    void wake_for_changes();
    void wake_all();
    void interrupt_sleeper();
    void run_blocking(detail::blocking_queue& queue);
    void abort_blocking(detail::operation_ptr<detail::cancellable_operation> op);
    void end_blocking_work();
    bool drop_pending_handlers();

    mutable std::mutex mutex_; // Guards all below. Released while waiting and around handlers.
    detail::backend backend_;
    detail::timer_heap timers_;
    detail::op_queue<> ready_; // Finished operations, whose handlers are yet to run.
    std::size_t work_guards_ = 0;
    bool sleeping_ = false; // The loop is waiting in the backend, and nobody has woken it yet.
    std::atomic<bool> stopped_ = false; // Also read without the mutex, between handlers.

    // One thread at a time is in the backend. The others run handlers, or else wait to be needed.
    bool backend_taken_ = false;
    std::size_t running_handlers_ = 0;
    std::size_t spare_threads_ = 0;
    std::condition_variable needed_;

    std::unique_ptr<thread_pool> blocking_pool_; // Started by the first operation that needs it.
    std::size_t blocking_ops_ = 0;
    bool shutting_down_ = false;

    // These belong to the first thread to enter run(), which uses them without the mutex.
    std::atomic<bool> has_runner_ = false;
    const bool runs_alone_ = false;
    detail::recycler memory_;
    detail::op_queue<> private_ready_; // Used only if it runs alone, and so is the next.
    std::size_t private_guards_ = 0;   // Either count may wrap below zero. Their sum is exact.
};

} // namespace aio

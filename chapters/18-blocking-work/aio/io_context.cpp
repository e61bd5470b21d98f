#include <aio/io_context.hpp>

#include <aio/detail/at_scope_exit.hpp>
#include <aio/thread_pool.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace aio {
namespace {

// The context that this thread is running, if it has the hint of 1.
thread_local const io_context* running_alone = nullptr;

// Bounded, so that a handler that keeps posting itself cannot starve everything else.
constexpr std::size_t max_handlers_per_turn = 128;

bool time_is_up(detail::time_point limit, std::size_t handlers_just_run) {
    if (limit == detail::at_once) {
        return handlers_just_run == 0; // poll() goes on for as long as it finds something.
    }
    return limit != detail::never && detail::clock::now() >= limit;
}

} // namespace

// What a thread holds while it is inside run().
class io_context::runner {
public:
    explicit runner(io_context& context)
        : context_(context),
          first_(!context.has_runner_.exchange(true)),
          outer_(running_alone),
          recycling_(first_ ? &context.memory_ : &own_memory_),
          inside_(context) {
        if (context.runs_alone_ && !first_) {
            throw std::logic_error(
                "this io_context was made with a concurrency hint of 1 and is already running");
        }
        running_alone = context.runs_alone_ ? &context : nullptr;
    }

    runner(const runner&) = delete;
    runner& operator=(const runner&) = delete;

    ~runner() {
        running_alone = outer_;
        if (first_) {
            context_.has_runner_ = false;
        }
    }

private:
    io_context& context_;
    bool first_;
    const io_context* outer_;
    detail::recycler own_memory_;
    detail::recycler::scope recycling_;
    detail::running_scope inside_;
};

io_context::io_context() = default;
io_context::io_context(int concurrency_hint) : runs_alone_(concurrency_hint == 1) {}

io_context::~io_context() {
    end_blocking_work();
    // A handler may own a socket, and destroying that aborts more operations. So go round again.
    while (drop_pending_handlers()) {
    }
}

bool io_context::drop_pending_handlers() {
    detail::op_queue<> dropped;
    const std::scoped_lock lock(mutex_); // Released before `dropped` is destroyed.
    backend_.abandon_ops(dropped);
    timers_.collect_expired(detail::never, dropped);
    dropped.append(private_ready_);
    dropped.append(ready_);
    return !dropped.empty();
}

std::size_t io_context::run_until(detail::time_point limit) {
    const runner this_thread(*this);
    lock_type lock(mutex_);
    std::size_t total = 0;
    while (!stopped_ && has_work()) {
        collect_finished(lock, limit);
        const std::size_t count =
            runs_alone_ ? run_private_handlers(lock) : run_ready_handlers(lock);
        total += count;

        if (time_is_up(limit, count)) {
            break;
        }
    }
    stopped_ = stopped_ || !has_work();
    wake_all(); // The others must leave too, or else one of them must take over the backend.
    return total;
}

void io_context::collect_finished(lock_type& lock, detail::time_point limit) {
    if (backend_taken_) {
        if (ready_.empty() && limit != detail::at_once) {
            ++spare_threads_;
            needed_.wait_for(lock, detail::time_until<detail::clock::duration>(limit));
            --spare_threads_;
        }
        return;
    }

    // Sleep only if no handler is waiting to run.
    const bool idle = ready_.empty() && private_ready_.empty();
    const auto deadline = idle ? std::min(limit, timers_.next_deadline()) : detail::at_once;
    if (deadline != detail::at_once || backend_.has_pending_ops()) {
        backend_taken_ = true;
        const detail::at_scope_exit give_back([this] { backend_taken_ = false; });
        sleeping_ = deadline != detail::at_once;
        backend_.run(lock, deadline, ready_);
        sleeping_ = false;
    }
    if (!timers_.empty()) {
        timers_.collect_expired(detail::clock::now(), ready_);
    }
}

std::size_t io_context::run_ready_handlers(lock_type& lock) {
    std::size_t count = 0;
    while (count < max_handlers_per_turn && !stopped_ && !ready_.empty()) {
        run_shared_handler(lock);
        ++count;
    }
    return count;
}

void io_context::run_shared_handler(lock_type& lock) {
    auto op = ready_.pop();
    // This handler may block. Before it can, call on another thread for whatever it leaves behind.
    if (!ready_.empty() || !backend_taken_) {
        wake();
    }
    ++running_handlers_; // It counts as work, since it may start more.
    lock.unlock();
    const detail::at_scope_exit on_return_or_throw([&] {
        lock.lock();
        if (--running_handlers_ == 0 && !has_work()) {
            wake_all();
        }
    });
    detail::complete(std::move(op));
}

// The fast path. No other thread will want these handlers, so take them all and leave the mutex.
std::size_t io_context::run_private_handlers(lock_type& lock) {
    private_ready_.append(ready_);
    lock.unlock();
    std::size_t count = 0;
    while (count < max_handlers_per_turn && !stopped_ && !private_ready_.empty()) {
        detail::complete(private_ready_.pop());
        ++count;
    }
    lock.lock();
    return count;
}

bool io_context::caller_runs_alone() const {
    return running_alone == this;
}

// Where an operation goes that finishes during the caller's own call.
detail::op_queue<>& io_context::ready_queue() {
    return caller_runs_alone() ? private_ready_ : ready_;
}

bool io_context::has_work() const {
    return !ready_.empty() || !private_ready_.empty() || backend_.has_pending_ops() ||
           !timers_.empty() || work_guards_ + private_guards_ > 0 || running_handlers_ > 0 ||
           blocking_ops_ > 0;
}

// Call with the mutex held. The loop cannot go on, return and be destroyed until it is released,
// so the backend is sure to be there still.
void io_context::wake() {
    if (spare_threads_ > 0) {
        needed_.notify_one();
    } else {
        interrupt_sleeper();
    }
}

// After starting or cancelling something. With several threads, the one that is asleep in the
// backend is disturbed only if it could not find out by itself.
void io_context::wake_for_changes() {
    if (!ready_.empty()) {
        wake();
    }
    if (!detail::backend::sees_changes_while_asleep) {
        interrupt_sleeper();
    }
}

void io_context::wake_all() {
    needed_.notify_all();
    if (stopped_ || !has_work()) {
        interrupt_sleeper();
    }
}

void io_context::interrupt_sleeper() {
    if (std::exchange(sleeping_, false)) {
        backend_.interrupt();
    }
}

void io_context::stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    wake_all();
}

void io_context::restart() {
    const std::scoped_lock lock(mutex_);
    stopped_ = false;
}

bool io_context::stopped() const {
    const std::scoped_lock lock(mutex_);
    return stopped_;
}

void io_context::enqueue(detail::operation_ptr<> op) {
    if (caller_runs_alone()) {
        private_ready_.push(std::move(op));
        return;
    }
    const std::scoped_lock lock(mutex_);
    ready_.push(std::move(op));
    wake();
}

void io_context::work_started() {
    if (caller_runs_alone()) {
        ++private_guards_;
        return;
    }
    const std::scoped_lock lock(mutex_);
    ++work_guards_;
}

void io_context::work_finished() {
    if (caller_runs_alone()) {
        --private_guards_;
        return;
    }
    const std::scoped_lock lock(mutex_);
    --work_guards_;
    if (sleeping_ && !has_work()) { // Only while it sleeps may we look at the runner's own counts.
        wake_all();                 // The loop has nothing left to wait for.
    }
}

error_code io_context::register_descriptor(detail::native_handle handle) {
    const std::scoped_lock lock(mutex_);
    return backend_.register_descriptor(handle);
}

// A request to cancel can overtake the start. The operation then ends without having begun.
bool io_context::admit(detail::cancellable_operation& op, place where) {
    if (op.cancel_requested) {
        op.error = error::operation_aborted;
        return false;
    }
    op.sent_to = where;
    return true;
}

void io_context::cancel_op(detail::cancellable_operation& op) {
    const std::scoped_lock lock(mutex_);
    switch (op.sent_to) {
        case place::nowhere: op.cancel_requested = true; break;
        case place::backend:
            backend_.cancel_op(static_cast<detail::io_operation&>(op), ready_queue());
            break;
        case place::timers:
            timers_.cancel_wait(static_cast<detail::timer_operation&>(op), ready_queue());
            break;
        case place::pool: abort_blocking(op.waiting_in->waiting.remove(op)); break;
    }
    wake_for_changes();
}

void io_context::start_op(detail::operation_ptr<detail::io_operation> op) {
    const std::scoped_lock lock(mutex_);
    if (admit(*op, place::backend)) {
        backend_.start_op(std::move(op), ready_queue());
    } else {
        ready_queue().push(std::move(op));
    }
    wake_for_changes();
}

void io_context::cancel_ops(detail::native_handle handle) {
    const std::scoped_lock lock(mutex_);
    backend_.cancel_ops(handle, ready_queue());
    wake_for_changes();
}

void io_context::close_descriptor(detail::unique_handle handle) {
    lock_type lock(mutex_);
    backend_.close_descriptor(lock, std::move(handle), ready_queue());
    wake_for_changes();
}

void io_context::start_timer(detail::timer_state& timer,
                             detail::operation_ptr<detail::timer_operation> op) {
    const std::scoped_lock lock(mutex_);
    if (!admit(*op, place::timers)) {
        ready_queue().push(std::move(op));
        wake();
        return;
    }
    if (sleeping_ && timer.deadline < timers_.next_deadline()) {
        interrupt_sleeper(); // It is sleeping towards a later deadline.
    }
    timers_.start_wait(timer, std::move(op));
}

std::size_t io_context::cancel_timer(detail::timer_state& timer) {
    const std::scoped_lock lock(mutex_);
    const std::size_t count = timers_.cancel_waits(timer, ready_queue());
    if (count > 0) {
        wake();
    }
    return count;
}

void io_context::move_timer(detail::timer_state& from, detail::timer_state& to) {
    const std::scoped_lock lock(mutex_);
    timers_.move_waits(from, to);
}

} // namespace aio

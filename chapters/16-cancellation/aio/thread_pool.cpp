#include <aio/thread_pool.hpp>

#include <stdexcept>

namespace aio {

thread_pool::thread_pool(std::size_t thread_count) {
    if (thread_count == 0) {
        throw std::invalid_argument("a thread_pool needs at least one thread");
    }
    try {
        while (threads_.size() < thread_count) {
            threads_.emplace_back([this] { run_tasks(); });
        }
    } catch (...) {
        stop(); // The system refused a thread. Those that did start must end.
        throw;
    }
}

thread_pool::~thread_pool() {
    stop();
    threads_.clear(); // While this is still a thread_pool: running tasks may post to it.
}

void thread_pool::join() {
    std::unique_lock lock(mutex_);
    all_finished_.wait(lock, [this] { return stopped_ || unfinished_ == 0; });
    lock.unlock();
    stop();
    threads_.clear();
}

void thread_pool::stop() {
    decltype(queue_) dropped; // Outlives the lock, since a task's destructor may call the pool.
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    dropped.append(queue_);
    task_queued_.notify_all();
    all_finished_.notify_all();
}

void thread_pool::enqueue(detail::operation_ptr<> task) {
    const std::scoped_lock lock(mutex_);
    if (!stopped_) {
        queue_.push(std::move(task));
        ++unfinished_;
        task_queued_.notify_one();
    }
}

void thread_pool::work_started() {
    const std::scoped_lock lock(mutex_);
    ++unfinished_;
}

void thread_pool::work_finished() {
    const std::scoped_lock lock(mutex_);
    if (--unfinished_ == 0) {
        all_finished_.notify_all();
    }
}

void thread_pool::run_tasks() {
    detail::recycler memory;
    const detail::recycler::scope recycling(&memory);

    std::unique_lock lock(mutex_);
    while (true) {
        task_queued_.wait(lock, [this] { return stopped_ || !queue_.empty(); });
        if (stopped_) {
            return;
        }
        auto task = queue_.pop();

        lock.unlock(); // A task may block for as long as it likes. The queue stays open.
        detail::complete(std::move(task));
        lock.lock();

        if (--unfinished_ == 0) {
            all_finished_.notify_all();
        }
    }
}

} // namespace aio

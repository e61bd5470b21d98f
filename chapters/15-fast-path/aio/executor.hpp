#pragma once

#include <aio/detail/operation.hpp>

#include <utility>

namespace aio {

class any_io_executor;
class io_context;

// A place where handlers run: an io_context or a thread_pool.
class execution_context {
public:
    using executor_type = any_io_executor;

    execution_context() = default;
    execution_context(const execution_context&) = delete;
    execution_context& operator=(const execution_context&) = delete;
    virtual ~execution_context() = default;

    any_io_executor get_executor();

private:
    friend any_io_executor;

    // Any thread may call these.
    virtual void enqueue(detail::operation_ptr<> op) = 0;
    virtual void work_started() = 0;
    virtual void work_finished() = 0;
    virtual io_context* as_io_context() { return nullptr; }
};

// A cheap, copyable reference to an execution context, which must outlive it.
class any_io_executor {
public:
    any_io_executor() = default;
    any_io_executor(execution_context& context) : context_(&context) {}

    explicit operator bool() const { return context_ != nullptr; }
    bool operator==(const any_io_executor&) const = default;

    // The rest is for the runtime itself.
    void enqueue(detail::operation_ptr<> op) const { context_->enqueue(std::move(op)); }
    void on_work_started() const { context_->work_started(); }
    void on_work_finished() const { context_->work_finished(); }

    // The loop that can wait on behalf of a socket or a timer. Throws if there is none.
    io_context& event_loop() const;

private:
    execution_context* context_ = nullptr;
};

inline any_io_executor execution_context::get_executor() {
    return *this;
}

// Tells a context that work is still to come, so that run() or join() does not return yet.
template <class Executor = any_io_executor>
class executor_work_guard {
public:
    executor_work_guard() = default;

    explicit executor_work_guard(Executor executor) : executor_(std::move(executor)), owns_(true) {
        executor_.on_work_started();
    }

    executor_work_guard(const executor_work_guard& other)
        : executor_(other.executor_), owns_(other.owns_) {
        if (owns_) {
            executor_.on_work_started();
        }
    }

    executor_work_guard(executor_work_guard&& other) noexcept
        : executor_(std::move(other.executor_)), owns_(std::exchange(other.owns_, false)) {}

    executor_work_guard& operator=(executor_work_guard other) noexcept {
        std::swap(executor_, other.executor_);
        std::swap(owns_, other.owns_);
        return *this;
    }

    ~executor_work_guard() { reset(); }

    const Executor& get_executor() const { return executor_; }
    bool owns_work() const { return owns_; }

    void reset() {
        if (std::exchange(owns_, false)) {
            executor_.on_work_finished();
        }
    }

private:
    Executor executor_;
    bool owns_ = false;
};

inline executor_work_guard<> make_work_guard(const any_io_executor& executor) {
    return executor_work_guard(executor);
}

} // namespace aio

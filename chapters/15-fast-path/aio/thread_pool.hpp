#pragma once

#include <aio/detail/op_queue.hpp>
#include <aio/executor.hpp>
#include <aio/post.hpp>

#include <condition_variable>
#include <cstddef>
#include <future>
#include <mutex>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace aio {

// A fixed number of threads that take tasks from one queue, oldest first.
// Any thread may submit or stop. Only the pool's owner may join or destroy it.
class thread_pool final : public execution_context {
public:
    explicit thread_pool(std::size_t thread_count);

    // Stops, then waits for the tasks that are already running.
    ~thread_pool() override;

    // Queues `function` and returns at once. The future gets its result or its exception, or
    // std::future_errc::broken_promise if the pool stops before its turn comes.
    template <class Function>
    std::future<std::invoke_result_t<Function&>> submit(Function function) {
        std::packaged_task<std::invoke_result_t<Function&>()> task(std::move(function));
        auto future = task.get_future();
        post(*this, [task = std::move(task)]() mutable { task(); });
        return future;
    }

    // Waits until no work is left, then ends the threads.
    void join();

    // Drops the tasks that have not started, and any that are submitted later.
    void stop();

private:
    void enqueue(detail::operation_ptr<> task) override;
    void work_started() override;
    void work_finished() override;

    void run_tasks();

    std::mutex mutex_;
    std::condition_variable task_queued_;
    std::condition_variable all_finished_;
    detail::op_queue<> queue_;
    std::size_t unfinished_ = 0; // Tasks that are queued or running, plus work guards.
    bool stopped_ = false;
    std::vector<std::jthread> threads_; // Last, so that they end before the rest is destroyed.
};

} // namespace aio

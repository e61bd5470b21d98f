#pragma once

#include <aio/detail/operation.hpp>
#include <aio/detail/recycler.hpp>
#include <aio/executor.hpp>

#include <memory>

namespace aio::detail {

// Takes a finished operation to the executor on which its handler must run. Most operations make no
// such trip, so all of this is kept out of their way, and out of line.
struct trip_home : recycled {
    static std::unique_ptr<trip_home> to(const any_io_executor& executor);
    ~trip_home();

    void make(operation_ptr<> op);

    executor_work_guard<> home;
    bool made = false;
};

} // namespace aio::detail

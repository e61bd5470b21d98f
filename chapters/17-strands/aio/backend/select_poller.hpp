#pragma once

#include <aio/backend/poller.hpp>
#include <aio/base/unique_handle.hpp>

#include <array>

#include <sys/select.h>

namespace aio::detail {

// select(), which every POSIX system has. The kernel remembers nothing between calls, so the sets
// live here. A socket leaves a set once reported, which makes a level look like an edge.
class select_poller {
public:
    static constexpr bool sees_changes_while_asleep = false;

    select_poller();

    error_code add(native_handle handle);
    void remove(native_handle handle);
    error_code want(native_handle handle, wait_type what);

    void wait(std::unique_lock<std::mutex>& lock, time_point deadline,
              std::vector<poll_event>& found);
    void interrupt();

private:
    void drain_pipe();

    std::array<fd_set, 3> wanted_{}; // One for each wait_type, in the order that select() takes.
    native_handle highest_ = 0;
    bool removed_meanwhile_ = false;

    // There may be no eventfd here. A byte in a pipe does the same job.
    unique_handle pipe_read_end_;
    unique_handle pipe_write_end_;
};

} // namespace aio::detail

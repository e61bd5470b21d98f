#pragma once

#include <aio/backend/port.hpp>
#include <aio/backend/wakeup_event.hpp>

#include <vector>

#include <liburing.h>

namespace aio::detail {

// io_uring: requests go into one ring of shared memory and results come back in another.
//
// The submission ring is not thread-safe, and the thread in wait() is using it without the mutex.
// So submit() and cancel() only take a note, and prepare() turns the notes into ring entries.
class uring_port {
public:
    static constexpr bool sees_changes_while_asleep = false;

    uring_port();
    uring_port(const uring_port&) = delete;
    uring_port& operator=(const uring_port&) = delete;
    ~uring_port() { ::io_uring_queue_exit(&ring_); }

    static error_code add(native_handle /*handle*/) { return {}; } // Any descriptor will do.
    error_code submit(io_operation& op);
    void cancel(io_operation& op);

    void prepare(time_point deadline);
    error_code wait();
    void reap(std::vector<completion>& completions);
    void interrupt() { wakeup_.signal(); }

private:
    struct note {
        io_operation* op;
        bool cancel; // Then `op` is only a number: the operation may have finished since.
    };

    bool write_notes();
    bool arrange_to_wake(time_point deadline);
    io_uring_sqe* next_entry();

    wakeup_event wakeup_;
    io_uring ring_{};
    std::vector<note> notes_;
    __kernel_timespec deadline_{}; // A member, since the kernel reads it only at the submit.
    bool watching_wakeup_ = false;
    bool may_sleep_ = false;
};

} // namespace aio::detail

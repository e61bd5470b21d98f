#pragma once

#include <aio/backend/poller.hpp>
#include <aio/base/unique_handle.hpp>
#include <aio/detail/deadline.hpp>
#include <aio/detail/io_operation.hpp>
#include <aio/detail/op_queue.hpp>

#include <array>
#include <cstddef>
#include <mutex>
#include <vector>

namespace aio::detail {

// Holds the pending operations, sleeps in a poller, and performs each when its socket is ready.
// seam.hpp says what each member must do.
template <readiness_poller Poller>
class reactor {
public:
    using poller_type = Poller;

    error_code register_descriptor(native_handle handle);
    void close_descriptor(std::unique_lock<std::mutex>& lock, unique_handle handle,
                          op_queue<>& ready);

    void start_op(operation_ptr<io_operation> op, op_queue<>& ready);
    void cancel_op(io_operation& op, op_queue<>& ready);
    void cancel_ops(native_handle handle, op_queue<>& ready);

    void run(std::unique_lock<std::mutex>& lock, time_point deadline, op_queue<>& ready);
    void interrupt() { poller_.interrupt(); }

    bool has_pending_ops() const { return pending_ > 0; }
    void abandon_ops(op_queue<>& dropped);

private:
    struct descriptor_state {
        std::array<op_queue<io_operation>, 3> queues; // One for each wait_type.

        // An edge is reported once, so it is remembered here until a call shows that it is used up.
        std::array<bool, 3> may_be_ready{true, true, true};
        bool short_read_drains = true;
    };

    void handle_event(const poll_event& event, op_queue<>& ready);
    void perform_queued(descriptor_state& state, wait_type what, op_queue<>& ready);
    void fail_ops(descriptor_state& state, error_code error, op_queue<>& ready);

    Poller poller_;
    std::vector<poll_event> events_;
    std::vector<descriptor_state> descriptors_; // Indexed by descriptor number.
    std::size_t pending_ = 0;
};

} // namespace aio::detail

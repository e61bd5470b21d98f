#pragma once

#include <aio/detail/io_operation.hpp>
#include <aio/detail/op_queue.hpp>

namespace aio::detail {

// Holds the pending waits and finds out which sockets are ready, by asking each one in turn.
class reactor {
public:
    void start_op(operation_ptr<io_operation> op);
    void cancel_ops(native_handle handle, op_queue<>& ready);

    // Moves the waits that are over to `ready`. It never sleeps.
    void run(op_queue<>& ready);

    bool has_pending_ops() const { return !waits_.empty(); }
    void abandon_ops(op_queue<>& dropped) { dropped.append(waits_); }

private:
    op_queue<io_operation> waits_;
};

} // namespace aio::detail

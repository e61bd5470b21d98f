#pragma once

#include <aio/base/error.hpp>
#include <aio/cancellation/cancellation_signal.hpp>
#include <aio/detail/operation.hpp>
#include <aio/executor.hpp>

namespace aio::detail {

// An operation that the loop can be asked to end early. The loop's mutex guards these fields.
struct cancellable_operation : operation {
    enum class place : unsigned char { nowhere, backend, timers };

    error_code error;
    place sent_to = place::nowhere;
    bool cancel_requested = false;
};

// Turns a signal into io_context::cancel_op() for one operation.
class operation_canceller {
public:
    void attach(cancellation_slot slot, cancellable_operation& op,
                const any_io_executor& completes_on) {
        if (slot.is_connected()) {
            op_ = &op;
            loop_ = &completes_on.event_loop();
            hook_.attach(slot, cancel, this);
        }
    }

    void detach() { hook_.detach(); }

private:
    static void cancel(void* self, cancellation_type type);

    cancellable_operation* op_ = nullptr;
    io_context* loop_ = nullptr;
    cancellation_hook hook_;
};

} // namespace aio::detail

#pragma once

#include <aio/cancellation/cancellation_state.hpp>
#include <aio/steady_timer.hpp>

#include <memory>

namespace aio::detail {

// A timer that cancels whatever listens to `state`. The timer's handler and the operation's share
// it.
struct timeout {
    timeout(io_context& loop, time_point deadline, cancellation_slot parent)
        : timer(loop, deadline), state(parent) {}

    // The timer goes on the loop of the operation, or failing that of its handler.
    static std::shared_ptr<timeout> start(const any_io_executor& operations,
                                          const any_io_executor& handlers, time_point deadline,
                                          cancellation_slot parent);

    // Call when the operation has finished.
    void stop() {
        state.leave_parent();
        timer.cancel();
    }

    steady_timer timer;
    cancellation_state state;
};

} // namespace aio::detail

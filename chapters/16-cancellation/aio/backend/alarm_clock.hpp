#pragma once

#include <aio/base/unique_handle.hpp>
#include <aio/detail/deadline.hpp>

namespace aio::detail {

// A timerfd: a descriptor that becomes readable at a chosen nanosecond. One serves every timer.
class alarm_clock {
public:
    alarm_clock();

    const unique_handle& handle() const { return timer_; }

    // Sees to it that the alarm rings no later than `deadline`. False if that has already passed.
    bool ring_by(time_point deadline);

    // Call when it has rung.
    void silence();

private:
    unique_handle timer_;
    time_point set_for_ = never;
};

} // namespace aio::detail

#include <aio/backend/alarm_clock.hpp>

#include <cstdint>
#include <tuple>

#include <sys/timerfd.h>

namespace aio::detail {

// On Linux, CLOCK_MONOTONIC is the clock behind std::chrono::steady_clock.
alarm_clock::alarm_clock()
    : timer_(own_or_throw(::timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC),
                          "timerfd_create")) {}

bool alarm_clock::ring_by(time_point deadline) {
    // An alarm that rings too soon costs one idle turn of the loop. Moving it each time a timeout
    // is pushed back would cost a system call on every turn.
    if (deadline >= set_for_) {
        return true;
    }
    if (deadline <= clock::now()) {
        return false;
    }
    const std::chrono::nanoseconds when = deadline.time_since_epoch();
    itimerspec setting{};
    setting.it_value.tv_sec = when.count() / 1'000'000'000;
    setting.it_value.tv_nsec = when.count() % 1'000'000'000;
    if (::timerfd_settime(timer_.get(), TFD_TIMER_ABSTIME, &setting, nullptr) != 0) {
        throw_if(last_error(), "timerfd_settime");
    }
    set_for_ = deadline;
    return true;
}

void alarm_clock::silence() {
    std::uint64_t rings = 0;
    std::ignore = ::read(timer_.get(), &rings, sizeof rings); // Makes it unreadable again.
    set_for_ = never;
}

} // namespace aio::detail

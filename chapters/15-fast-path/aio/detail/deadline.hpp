#pragma once

#include <algorithm>
#include <chrono>

namespace aio::detail {

using clock = std::chrono::steady_clock;
using time_point = clock::time_point;

inline constexpr time_point at_once = time_point::min();
inline constexpr time_point never = time_point::max();

// now() + delay, except that a delay such as hours::max() does not overflow into the past.
template <class Rep, class Period>
time_point deadline_after(std::chrono::duration<Rep, Period> delay) {
    constexpr std::chrono::duration<double> century = std::chrono::years(100);
    if (delay >= century) {
        return never;
    }
    if (delay <= -century) {
        return at_once;
    }
    return clock::now() + std::chrono::ceil<clock::duration>(delay);
}

// For a call that takes a timeout. It is rounded up, so as not to wake early and spin, and capped
// at a day, since some systems refuse a huge one. The loop then simply sleeps again.
template <class Duration>
Duration time_until(time_point deadline) {
    if (deadline == at_once) {
        return Duration::zero();
    }
    const time_point now = clock::now();
    return std::chrono::ceil<Duration>(std::clamp(deadline, now, now + std::chrono::days(1)) - now);
}

} // namespace aio::detail

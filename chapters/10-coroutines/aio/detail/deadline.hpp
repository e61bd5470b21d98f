#pragma once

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

} // namespace aio::detail

#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace support {

// Repeated measurements of one thing. The median ignores the few that another process disturbed.
class timings {
public:
    using clock = std::chrono::steady_clock;

    void add_time_since(clock::time_point start) { samples_.push_back(clock::now() - start); }

    double median_microseconds() {
        std::ranges::sort(samples_);
        return std::chrono::duration<double, std::micro>(samples_.at(samples_.size() / 2)).count();
    }

private:
    std::vector<clock::duration> samples_;
};

} // namespace support

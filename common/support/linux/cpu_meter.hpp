#pragma once

#include <support/linux/resources.hpp>

#include <chrono>

namespace support {

// How much of one core the calling thread has used since this object was made.
class cpu_meter {
public:
    double percent() const {
        const std::chrono::duration<double> used = thread_cpu_time() - used_before_;
        return 100 * used / (std::chrono::steady_clock::now() - start_);
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::nanoseconds used_before_ = thread_cpu_time();
};

} // namespace support

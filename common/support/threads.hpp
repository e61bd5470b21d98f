#pragma once

#include <cstddef>
#include <future>
#include <vector>

namespace support {

// Calls `run` on `count` threads, this one included, and waits for them all. If one throws, or a
// thread cannot be started, it calls `stop` so that the others return, and passes the exception on.
template <class Run, class Stop>
void run_on_threads(std::size_t count, Run run, Stop stop) {
    const auto stop_on_failure = [&](auto action) {
        try {
            action();
        } catch (...) {
            stop();
            throw;
        }
    };
    std::vector<std::future<void>> others;
    others.reserve(count);
    stop_on_failure([&] {
        while (others.size() + 1 < count) {
            others.push_back(std::async(std::launch::async, stop_on_failure, run));
        }
        run();
    });
    for (auto& other : others) {
        other.get();
    }
}

} // namespace support

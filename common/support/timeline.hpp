// Shows the order of events in a demo: when each happened, and on which thread.
#pragma once

#include <chrono>
#include <string_view>

namespace support {

// What a timeline calls this thread. One that has not been named is "main".
void name_this_thread(std::string_view name);

class timeline {
public:
    explicit timeline(std::string_view title); // Prints the title and starts the clock.

    void note(std::string_view event) const; // Prints one line. Any thread may call it.

private:
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

} // namespace support

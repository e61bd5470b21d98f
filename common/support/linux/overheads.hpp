// Counts allocations and locks, in the same way as system_calls.hpp counts system calls. It sees
// what the runtime and the program do themselves, not what happens inside a shared library.
#pragma once

#include <cstddef>

namespace support {

// What any thread has done since this object was made.
class overhead_counter {
public:
    overhead_counter();

    std::size_t allocations() const;
    std::ptrdiff_t blocks_held() const; // Allocations less frees.
    std::size_t locks() const; // Only those of the calling thread, which must be the maker.

private:
    std::size_t allocations_before_;
    std::size_t frees_before_;
    std::size_t locks_before_;
};

} // namespace support

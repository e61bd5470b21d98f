#pragma once

#include <aio/base/system.hpp>

#include <array>

namespace aio::detail {

// The part of an operation that a native proactor needs while the kernel is working on it.
struct kernel_request {
#if defined(_WIN32)
    // Windows knows a request by the address of its OVERLAPPED, and writes the result there.
    OVERLAPPED overlapped{};
#endif

    // What io_uring is doing for it now: the operation itself, or waiting until that is worth
    // trying.
    enum class ring_stage : unsigned char { operate, poll, pause } stage = ring_stage::operate;
};

// Where the kernel puts the addresses of an accepted connection.
struct kernel_addresses {
#if defined(_WIN32)
    static constexpr DWORD room_for_each = sizeof(sockaddr_in6) + 16; // AcceptEx demands the 16.
    std::array<char, 2 * room_for_each> addresses{};
#endif
};

} // namespace aio::detail

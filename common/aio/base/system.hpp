// The system's socket headers, and the few names that differ between POSIX and Windows.
#pragma once

#include <aio/base/error.hpp>

#include <cstddef>

#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <winsock2.h>
#include <ws2tcpip.h>
#define MSG_NOSIGNAL 0 // Windows has no SIGPIPE to suppress.
#define SHUT_RD SD_RECEIVE
#define SHUT_WR SD_SEND
#define SHUT_RDWR SD_BOTH
#else
#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace aio::detail {

#if defined(_WIN32)
using native_handle = SOCKET;
using native_size = int;
#else
using native_handle = int;
using native_size = std::size_t;
#endif

inline constexpr auto invalid_handle = static_cast<native_handle>(-1);

// Some systems refuse to move more than INT_MAX bytes in one call, so ask for a gigabyte at most.
inline native_size transfer_size(std::size_t wanted) {
    constexpr std::size_t gigabyte = std::size_t{1} << 30;
    return static_cast<native_size>(wanted < gigabyte ? wanted : gigabyte);
}

// Turns an errno value, or a Windows or Winsock error number, into a portable error code.
error_code native_error(int number);

// Why the last system call on this thread failed.
error_code last_error();

// Makes a system call that returns -1 on failure, and makes it again if a signal interrupted it.
template <class Call>
auto system_call(Call call) -> result<decltype(call())> {
    while (true) {
        const auto value = call();
        if (value != static_cast<decltype(value)>(-1)) {
            return value;
        }
        if (const error_code error = last_error(); error != error::interrupted) {
            return failure(error);
        }
    }
}

} // namespace aio::detail

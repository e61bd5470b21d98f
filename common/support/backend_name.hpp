// For demos that run on more than one backend. The runtime itself never needs to know the name.
#pragma once

#include <string_view>

namespace support {

// The same choice as aio/backend/selection.hpp makes, in words.
constexpr std::string_view backend_name =
#if defined(_WIN32)
    "IOCP";
#elif defined(__linux__) && defined(AIO_USE_IO_URING)
    "io_uring";
#elif defined(AIO_USE_SELECT)
    "select";
#elif defined(__linux__) && defined(AIO_USE_KQUEUE)
    "kqueue (a stand-in, not a BSD kernel)";
#elif defined(__linux__)
    "epoll";
#elif __has_include(<sys/event.h>)
    "kqueue";
#else
    "select";
#endif

} // namespace support

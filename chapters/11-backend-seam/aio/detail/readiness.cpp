#include <aio/detail/readiness.hpp>

#include <array>

namespace aio::detail {
namespace {

// For the questions that poll() answers wrongly on some system.
[[maybe_unused]] bool select_one(native_handle socket, wait_type what, int timeout_ms) {
    std::array<fd_set, 3> sets{};
    FD_SET(socket, &sets[what]);
    timeval no_time{};
    timeval* timeout = timeout_ms == 0 ? &no_time : nullptr;
    return ::select(static_cast<int>(socket) + 1, &sets[wait_read], &sets[wait_write],
                    &sets[wait_error], timeout) > 0;
}

bool poll_one(native_handle socket, wait_type what, int timeout_ms) {
#if defined(__APPLE__)
    if (what == wait_error && socket < FD_SETSIZE) {
        return select_one(socket, what, timeout_ms); // Its poll() never reports urgent data.
    }
#endif
    constexpr std::array<short, 3> events{POLLIN, POLLOUT, POLLPRI};
    pollfd question{.fd = socket, .events = events[what], .revents = 0};
    return system_call([&] { return ::poll(&question, 1, timeout_ms); }) != 0;
}

} // namespace

bool is_ready(native_handle socket, wait_type what) {
    return poll_one(socket, what, 0);
}

void wait_until_ready(native_handle socket, wait_type what) {
    poll_one(socket, what, -1);
}

} // namespace aio::detail

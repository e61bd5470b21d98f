#include <aio/detail/readiness.hpp>

#include <array>

namespace aio::detail {
namespace {

bool poll_one(native_handle socket, wait_type what, int timeout_ms) {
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

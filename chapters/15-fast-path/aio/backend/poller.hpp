#pragma once

#include <aio/detail/deadline.hpp>
#include <aio/detail/readiness.hpp>

#include <array>
#include <concepts>
#include <mutex>
#include <vector>

namespace aio::detail {

// News about one socket. It is only a hint: the reactor finds out the truth by trying.
struct poll_event {
    native_handle handle;
    std::array<bool, 3> may_be_ready; // One for each wait_type.
    bool short_read_drains;           // After a short read, more input will bring another event.
};

// The thin part of a reactor: one system's way of sleeping until sockets are ready.
template <class Poller>
concept readiness_poller =
    requires(Poller poller, native_handle handle, wait_type what, std::unique_lock<std::mutex> lock,
             time_point deadline, std::vector<poll_event> events) {
        { poller.add(handle) } -> std::same_as<error_code>;
        poller.remove(handle);

        // An operation has had to wait. There must be an event when it can go on.
        { poller.want(handle, what) } -> std::same_as<error_code>;

        poller.wait(lock, deadline, events);
        poller.interrupt();
    };

} // namespace aio::detail

#pragma once

#include <aio/backend/alarm_clock.hpp>
#include <aio/backend/poller.hpp>
#include <aio/backend/wakeup_event.hpp>
#include <aio/base/unique_handle.hpp>

namespace aio::detail {

// Edge-triggered epoll. A socket is added once, for everything, so want() has nothing to do.
class epoll_poller {
public:
    static constexpr bool sees_changes_while_asleep = true;

    epoll_poller();

    error_code add(native_handle handle);
    void remove(native_handle handle);
    static error_code want(native_handle /*handle*/, wait_type /*what*/) { return {}; }

    void wait(std::unique_lock<std::mutex>& lock, time_point deadline,
              std::vector<poll_event>& found);
    void interrupt() { wakeup_.signal(); }

private:
    void watch(const unique_handle& handle);

    unique_handle epoll_;
    alarm_clock alarm_;
    wakeup_event wakeup_;
};

} // namespace aio::detail

#pragma once

#include <aio/backend/poller.hpp>
#include <aio/base/unique_handle.hpp>

#include <cstdint>
#include <vector>

namespace aio::detail {

// kqueue, on macOS and the BSDs. Where epoll has one entry with a mask for each socket, kqueue has
// one entry for each socket and filter. A filter is added the first time that somebody waits on it.
class kqueue_poller {
public:
    static constexpr bool sees_changes_while_asleep = true;

    kqueue_poller();

    error_code add(native_handle handle);
    static void remove(native_handle /*handle*/) {} // close() removes its filters.
    error_code want(native_handle handle, wait_type what);

    void wait(std::unique_lock<std::mutex>& lock, time_point deadline,
              std::vector<poll_event>& found);
    void interrupt();

private:
    struct filters {
        bool read = false;
        bool write = false;
    };

    error_code change(std::uintptr_t ident, short filter, unsigned short flags,
                      unsigned fflags = 0);

    unique_handle queue_;
    std::vector<filters> added_; // Indexed by descriptor number.
};

} // namespace aio::detail

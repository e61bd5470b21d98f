#pragma once

#include <aio/base/unique_handle.hpp>
#include <aio/detail/io_operation.hpp>

#include <array>
#include <map>
#include <mutex>
#include <thread>

namespace aio::detail {

// Serves async_wait, which overlapped I/O has no general way to express. A thread sleeps in
// select() and posts a packet to the port for each wait that is over, so that it arrives like any
// other completion.
class select_thread {
public:
    explicit select_thread(HANDLE port);
    ~select_thread();

    void start_wait(io_operation& op);
    void cancel_wait(io_operation& op);

private:
    void run(const std::stop_token& stop);
    void finish(wait_type what, native_handle socket, error_code error);
    void ring_doorbell();

    HANDLE port_;
    unique_handle doorbell_; // Winsock selects on sockets only: this one sends datagrams to itself.
    std::mutex mutex_;
    std::array<std::map<native_handle, io_operation*>, 3> waits_; // One map for each wait_type.
    std::jthread thread_;
};

} // namespace aio::detail

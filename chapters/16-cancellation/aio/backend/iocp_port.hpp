#pragma once

#include <aio/backend/iocp_select_thread.hpp>
#include <aio/backend/port.hpp>

#include <array>
#include <memory>
#include <vector>

namespace aio::detail {

// A Windows I/O completion port: one queue in the kernel on which finished requests arrive.
class iocp_port {
public:
    iocp_port();

    error_code add(native_handle handle);
    error_code submit(io_operation& op);
    void cancel(io_operation& op);

    void prepare(time_point deadline);
    error_code wait();
    void reap(std::vector<completion>& completions);
    void interrupt();

private:
    std::unique_ptr<void, decltype(&::CloseHandle)> port_;
    std::unique_ptr<select_thread> select_thread_; // Started by the first async_wait.

    DWORD timeout_ms_ = 0;
    std::array<OVERLAPPED_ENTRY, 128> packets_{};
    ULONG packet_count_ = 0;
};

} // namespace aio::detail

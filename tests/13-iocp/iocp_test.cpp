// IOCP's own mechanics.
// Runs on: iocp

#include <support/echo_pair.hpp>

#include <set>

#include <tlhelp32.h>

namespace {

std::set<DWORD> windows_thread_ids() {
    std::set<DWORD> ids;
    const HANDLE snapshot = ::CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread{};
    thread.dwSize = sizeof thread;
    for (BOOL more = ::Thread32First(snapshot, &thread); more;
         more = ::Thread32Next(snapshot, &thread)) {
        if (thread.th32OwnerProcessID == ::GetCurrentProcessId()) {
            ids.insert(thread.th32ThreadID);
        }
    }
    ::CloseHandle(snapshot);
    return ids;
}

} // namespace

TEST_CASE("the select thread starts with the first readiness wait and not before") {
    aio::io_context context;
    connection link(context);
    const auto before = windows_thread_ids();
    const auto new_threads = [&] {
        auto ids = windows_thread_ids();
        std::erase_if(ids, [&](DWORD id) { return before.contains(id); });
        return ids.size();
    };

    echo_pair echo(context);
    echo.round_trip();
    CHECK(new_threads() == 0);

    link.socket.async_wait(tcp::socket::wait_read, aio::detached);
    link.socket.async_wait(tcp::socket::wait_error, aio::detached);
    CHECK(new_threads() == 1);
}

TEST_CASE("Windows error numbers equal their portable names") {
    using aio::detail::native_error;
    CHECK(native_error(WSAECONNRESET) == std::errc::connection_reset);
    CHECK(native_error(ERROR_OPERATION_ABORTED) == aio::error::operation_aborted);
    CHECK(native_error(ERROR_OPERATION_ABORTED) == std::errc::operation_canceled);
    CHECK_FALSE(native_error(0));
    CHECK(native_error(WSAECONNREFUSED).message() == "Connection refused");
}

// Counts the runtime's system calls, and makes them fail on request. The linker's --wrap option
// sends each call through here, so the runtime itself has no hooks.
#pragma once

#include <array>
#include <cstddef>
#include <functional>

namespace support {

enum class call {
    accept,
    connect,
    recv,
    send,
    poll, // Asking one socket.
    wait, // The loop's own wait for all of them, such as epoll_wait().
    epoll_ctl,
    add_filter, // kevent() with a change and no room for events
    submit,     // io_uring_enter() when the submission ring is full
    ring_setup, // Can be failed, and is not counted.
    set_alarm,  // timerfd_settime()
    wake,       // eventfd_write(), or what the backend has in its place
    drain,      // Reading an eventfd, a timerfd or a wake-up pipe.
};

inline constexpr std::size_t call_kinds = static_cast<std::size_t>(call::drain) + 1;

// The calls that any thread has begun since this object was made.
class call_counter {
public:
    call_counter();

    std::size_t operator[](call kind) const;
    std::size_t total() const;

    // Those that came back with nothing: EAGAIN, or no descriptor ready.
    std::size_t wasted(call kind) const;

private:
    std::array<std::size_t, call_kinds> made_before_{};
    std::array<std::size_t, call_kinds> wasted_before_{};
};

// The next `times` such calls fail with `error_number` and never reach the kernel.
void fail_next(call kind, int error_number, int times = 1);

// The next `times` calls to recv() or send() move at most `bytes`.
void shorten_next(call kind, std::size_t bytes, int times = 1);

// Runs `action` just before the next such call, on the thread that makes it.
void before_next(call kind, std::function<void()> action);

// Withdraws whatever the three functions above still have in store.
void forget_planned_faults();

// From now on io_uring refuses the set-up flags that came after Linux 5.10, and answers EAGAIN
// where it would have waited to send or receive.
void imitate_old_kernel();

} // namespace support

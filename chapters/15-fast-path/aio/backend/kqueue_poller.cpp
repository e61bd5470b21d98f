#include <aio/backend/kqueue_poller.hpp>

#include <array>
#include <span>
#include <utility>

#include <fcntl.h>
#include <sys/event.h>

namespace aio::detail {
namespace {

// The user filter watches nothing. It fires when it is told to, so it does the job of an eventfd.
constexpr std::uintptr_t wakeup_ident = 0;

// EV_EOF is not looked at. It can come with data still unread, or after our own shutdown(), so only
// the retried call can say what has happened.
poll_event translate(const struct kevent& event) {
    // There is no portable filter for urgent data. Any input may hold some, and a read stops short
    // where it does, so here a short read proves nothing.
    const bool input = event.filter == EVFILT_READ;
    return {.handle = static_cast<native_handle>(event.ident),
            .may_be_ready = {input, !input, input},
            .short_read_drains = false};
}

} // namespace

kqueue_poller::kqueue_poller() : queue_(own_or_throw(::kqueue(), "kqueue")) {
    ::fcntl(queue_.get(), F_SETFD, FD_CLOEXEC);
    throw_if(change(wakeup_ident, EVFILT_USER, EV_ADD | EV_CLEAR), "kevent");
}

error_code kqueue_poller::change(std::uintptr_t ident, short filter, unsigned short flags,
                                 unsigned fflags) {
    struct kevent request; // Its fields differ between systems, so only EV_SET may fill it.
    EV_SET(&request, ident, filter, flags, fflags, 0, nullptr);

    // With no room for events, kevent() returns at once and reports a failed change through errno.
    return error_of(
        system_call([&] { return ::kevent(queue_.get(), &request, 1, nullptr, 0, nullptr); }));
}

error_code kqueue_poller::add(native_handle handle) {
    if (std::cmp_greater_equal(handle, added_.size())) {
        added_.resize(handle + 1);
    }
    added_[handle] = {};
    return {};
}

error_code kqueue_poller::want(native_handle handle, wait_type what) {
    bool& added = what == wait_write ? added_[handle].write : added_[handle].read;
    if (added) {
        return {};
    }
    // EV_CLEAR makes it edge-triggered. Adding it also reports a condition that already holds.
    const error_code error =
        change(handle, what == wait_write ? EVFILT_WRITE : EVFILT_READ, EV_ADD | EV_CLEAR);
    added = !error;
    return error;
}

void kqueue_poller::wait(std::unique_lock<std::mutex>& lock, time_point deadline,
                         std::vector<poll_event>& found) {
    // kevent() counts nanoseconds, so it needs no timerfd.
    const auto nanoseconds = time_until<std::chrono::nanoseconds>(deadline).count();
    timespec timeout{};
    timeout.tv_sec = nanoseconds / 1'000'000'000;
    timeout.tv_nsec = nanoseconds % 1'000'000'000;

    std::array<struct kevent, 128> events;
    lock.unlock();
    const int count = ::kevent(queue_.get(), nullptr, 0, events.data(), events.size(),
                               deadline == never ? nullptr : &timeout);
    const error_code error = count < 0 ? last_error() : error_code();
    lock.lock();
    if (error == error::interrupted) {
        return;
    }
    throw_if(error, "kevent");

    for (const struct kevent& event : std::span(events).first(count)) {
        if (event.filter != EVFILT_USER) {
            found.push_back(translate(event));
        }
    }
}

void kqueue_poller::interrupt() {
    change(wakeup_ident, EVFILT_USER, 0, NOTE_TRIGGER);
}

} // namespace aio::detail

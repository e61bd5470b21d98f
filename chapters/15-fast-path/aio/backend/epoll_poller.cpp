#include <aio/backend/epoll_poller.hpp>

#include <array>
#include <cstdint>
#include <span>

#include <sys/epoll.h>

namespace aio::detail {
namespace {

error_code control(const unique_handle& epoll, int action, int handle, std::uint32_t events) {
    epoll_event event{};
    event.events = events;
    event.data.fd = handle;
    return error_of(system_call([&] { return ::epoll_ctl(epoll.get(), action, handle, &event); }));
}

poll_event translate(native_handle handle, std::uint32_t events) {
    // A read also stops short at the end of the stream, at an error and at urgent data. The edge
    // for those is this one, and no other will follow.
    const bool short_read_drains = (events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR | EPOLLPRI)) == 0;

    // An error or a hang-up comes unasked, and may come alone. It ends the waiting in every
    // direction.
    if (events & (EPOLLERR | EPOLLHUP)) {
        events |= EPOLLIN | EPOLLOUT | EPOLLPRI;
    }
    const auto has = [&](std::uint32_t event) { return (events & event) != 0; };
    return {handle, {has(EPOLLIN), has(EPOLLOUT), has(EPOLLPRI)}, short_read_drains};
}

} // namespace

epoll_poller::epoll_poller()
    : epoll_(own_or_throw(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1")) {
    watch(alarm_.handle());
    watch(wakeup_.handle());
}

void epoll_poller::watch(const unique_handle& handle) {
    throw_if(control(epoll_, EPOLL_CTL_ADD, handle.get(), EPOLLIN), "epoll_ctl");
}

error_code epoll_poller::add(native_handle handle) {
    return control(epoll_, EPOLL_CTL_ADD, handle,
                   EPOLLIN | EPOLLOUT | EPOLLPRI | EPOLLRDHUP | EPOLLET);
}

void epoll_poller::remove(native_handle handle) {
    // Closing alone would leave the entry in the list if dup() or fork() had copied the descriptor.
    control(epoll_, EPOLL_CTL_DEL, handle, 0);
}

void epoll_poller::wait(std::unique_lock<std::mutex>& lock, time_point deadline,
                        std::vector<poll_event>& found) {
    // epoll_wait() counts whole milliseconds, so it gets no timeout. The alarm ends the sleep.
    const bool sleep = deadline != at_once && alarm_.ring_by(deadline);
    const int timeout_ms = sleep ? -1 : 0;

    std::array<epoll_event, 128> events;
    lock.unlock();
    const int count = ::epoll_wait(epoll_.get(), events.data(), events.size(), timeout_ms);
    const error_code error = count < 0 ? last_error() : error_code();
    lock.lock();
    if (error == error::interrupted) {
        return; // A signal. The loop will come back with a fresh deadline.
    }
    throw_if(error, "epoll_wait");

    for (const epoll_event& event : std::span(events).first(count)) {
        if (event.data.fd == alarm_.handle().get()) {
            alarm_.silence();
        } else if (event.data.fd == wakeup_.handle().get()) {
            wakeup_.reset();
        } else {
            found.push_back(translate(event.data.fd, event.events));
        }
    }
}

} // namespace aio::detail

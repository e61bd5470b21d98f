#pragma once

#include <aio/base/unique_handle.hpp>

#include <sys/eventfd.h>

namespace aio::detail {

// An eventfd: a counter in the kernel whose descriptor is readable while it is above zero.
// A signal that comes before the sleep is not lost, because the counter stays up until reset().
class wakeup_event {
public:
    wakeup_event() : counter_(own_or_throw(::eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), "eventfd")) {}

    const unique_handle& handle() const { return counter_; }

    void signal() { ::eventfd_write(counter_.get(), 1); }

    void reset() {
        eventfd_t signals = 0;
        ::eventfd_read(counter_.get(), &signals);
    }

private:
    unique_handle counter_;
};

} // namespace aio::detail

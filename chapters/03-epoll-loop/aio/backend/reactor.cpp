#include <aio/backend/reactor.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <span>
#include <utility>

#include <sys/epoll.h>

namespace aio::detail {
namespace {

// The epoll event for each wait_type.
constexpr std::array<std::uint32_t, 3> event_for{EPOLLIN, EPOLLOUT, EPOLLPRI};

int milliseconds_until(time_point deadline) {
    if (deadline == never) {
        return -1;
    }
    // Rounded up. Rounded down, the last fraction of a millisecond would be spent spinning.
    const auto now = clock::now();
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(std::max(deadline, now) - now);
    return static_cast<int>(std::min<std::int64_t>(left.count(), INT_MAX));
}

error_code control(const unique_handle& epoll, int action, int handle, std::uint32_t events) {
    epoll_event event{};
    event.events = events;
    event.data.fd = handle;
    return error_of(system_call([&] { return ::epoll_ctl(epoll.get(), action, handle, &event); }));
}

} // namespace

reactor::reactor() : epoll_(own_or_throw(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1")) {}

void reactor::start_op(operation_ptr<io_operation> op, op_queue<>& ready) {
    const native_handle handle = op->handle;
    if (std::cmp_greater_equal(handle, descriptors_.size())) {
        descriptors_.resize(handle + 1);
    }
    descriptor_state& state = descriptors_[handle];
    const std::uint32_t interest = state.interest | event_for[op->waits_for];
    state.waits.push(std::move(op));
    ++pending_;
    update_interest(handle, interest, ready);
}

void reactor::cancel_ops(native_handle handle, op_queue<>& ready) {
    if (std::cmp_less(handle, descriptors_.size())) {
        fail_ops(descriptors_[handle], error::operation_aborted, ready);
        update_interest(handle, 0, ready);
    }
}

void reactor::abandon_ops(op_queue<>& dropped) {
    for (descriptor_state& state : descriptors_) {
        fail_ops(state, error::operation_aborted, dropped);
    }
}

void reactor::run(time_point deadline, op_queue<>& ready) {
    const int timeout_ms = milliseconds_until(deadline);

    std::array<epoll_event, 128> events;
    const int count = ::epoll_wait(epoll_.get(), events.data(), events.size(), timeout_ms);
    const error_code error = count < 0 ? last_error() : error_code();
    if (error == error::interrupted) {
        return; // A signal. The loop will come back with a fresh deadline.
    }
    throw_if(error, "epoll_wait");

    // No handler runs until the whole batch is sorted, so none can close a socket that is in it.
    for (const epoll_event& event : std::span(events).first(count)) {
        handle_events(event.data.fd, event.events, ready);
    }
}

void reactor::handle_events(native_handle handle, std::uint32_t events, op_queue<>& ready) {
    descriptor_state& state = descriptors_[handle];
    // An error or a hang-up comes unasked, and may come alone. It ends the waiting in every
    // direction.
    if (events & (EPOLLERR | EPOLLHUP)) {
        events |= EPOLLIN | EPOLLOUT | EPOLLPRI;
    }
    std::uint32_t interest = 0;
    for (auto all = std::move(state.waits); !all.empty();) {
        auto op = all.pop();
        if (events & event_for[op->waits_for]) {
            ready.push(std::move(op));
            --pending_;
        } else {
            interest |= event_for[op->waits_for];
            state.waits.push(std::move(op));
        }
    }
    update_interest(handle, interest, ready);
}

// Level-triggered epoll reports a ready socket on every call, so it must watch only what somebody
// is waiting for. An idle socket has to leave the list altogether, or its hang-up would be
// reported.
void reactor::update_interest(native_handle handle, std::uint32_t interest, op_queue<>& ready) {
    descriptor_state& state = descriptors_[handle];
    if (interest == state.interest) {
        return;
    }
    int action = EPOLL_CTL_MOD;
    if (state.interest == 0) {
        action = EPOLL_CTL_ADD;
    } else if (interest == 0) {
        action = EPOLL_CTL_DEL;
    }
    if (const error_code error = control(epoll_, action, handle, interest)) {
        fail_ops(state, error, ready);
    } else {
        state.interest = interest;
    }
}

void reactor::fail_ops(descriptor_state& state, error_code error, op_queue<>& ready) {
    for (; !state.waits.empty(); --pending_) {
        auto op = state.waits.pop();
        op->error = error;
        ready.push(std::move(op));
    }
}

} // namespace aio::detail

#include <aio/backend/reactor.hpp>

#include <aio/backend/perform.hpp>

#include <array>
#include <span>
#include <utility>

#include <sys/epoll.h>

namespace aio::detail {
namespace {

// The epoll event for each wait_type.
constexpr std::array<std::uint32_t, 3> event_for{EPOLLIN, EPOLLOUT, EPOLLPRI};

error_code control(const unique_handle& epoll, int action, int handle, std::uint32_t events) {
    epoll_event event{};
    event.events = events;
    event.data.fd = handle;
    return error_of(system_call([&] { return ::epoll_ctl(epoll.get(), action, handle, &event); }));
}

} // namespace

reactor::reactor() : epoll_(own_or_throw(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1")) {
    watch(alarm_.handle());
    watch(wakeup_.handle());
}

void reactor::watch(const unique_handle& handle) {
    throw_if(control(epoll_, EPOLL_CTL_ADD, handle.get(), EPOLLIN), "epoll_ctl");
}

void reactor::start_op(operation_ptr<io_operation> op, op_queue<>& ready) {
    if (op->kind == io_kind::connect && begin_connect(*op) == attempt::finished) {
        ready.push(std::move(op));
        return;
    }
    const native_handle handle = op->handle;
    if (std::cmp_greater_equal(handle, descriptors_.size())) {
        descriptors_.resize(handle + 1);
    }
    descriptor_state& state = descriptors_[handle];
    const wait_type what = op->waits_for;
    const bool first_in_line = state.queues[what].empty();
    state.queues[what].push(std::move(op));
    ++pending_;

    if (what == wait_read) { // A read that passes urgent data discards it, so look for that first.
        perform_queued(state, wait_error, ready);
    }
    // Try at once, and trouble epoll only if the socket says no. Behind an operation that is
    // already waiting, a try would be wasted: that one must go first.
    if (first_in_line) {
        perform_queued(state, what, ready);
    }
    update_interest(handle, ready);
}

void reactor::cancel_ops(native_handle handle, op_queue<>& ready) {
    if (std::cmp_less(handle, descriptors_.size())) {
        fail_ops(descriptors_[handle], error::operation_aborted, ready);
        update_interest(handle, ready);
    }
}

void reactor::abandon_ops(op_queue<>& dropped) {
    for (descriptor_state& state : descriptors_) {
        fail_ops(state, error::operation_aborted, dropped);
    }
}

void reactor::run(std::unique_lock<std::mutex>& lock, time_point deadline, op_queue<>& ready) {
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

    // No handler runs until the whole batch is sorted, so none can close a socket that is in it.
    for (const epoll_event& event : std::span(events).first(count)) {
        if (event.data.fd == alarm_.handle().get()) {
            alarm_.silence();
        } else if (event.data.fd == wakeup_.handle().get()) {
            wakeup_.reset();
        } else {
            handle_events(event.data.fd, event.events, ready);
        }
    }
}

void reactor::handle_events(native_handle handle, std::uint32_t events, op_queue<>& ready) {
    descriptor_state& state = descriptors_[handle];
    // An error or a hang-up comes unasked, and may come alone. It ends the waiting in every
    // direction.
    if (events & (EPOLLERR | EPOLLHUP)) {
        events |= EPOLLIN | EPOLLOUT | EPOLLPRI;
    }
    // Urgent data goes first: a read that passes its place in the stream would discard it.
    for (const wait_type what : {wait_error, wait_read, wait_write}) {
        if (events & event_for[what]) {
            perform_queued(state, what, ready);
        }
    }
    update_interest(handle, ready);
}

// Only the front of a queue touches the socket, so operations take their bytes in the order
// started.
void reactor::perform_queued(descriptor_state& state, wait_type what, op_queue<>& ready) {
    auto& queue = state.queues[what];
    while (!queue.empty() && perform(queue.front()) == attempt::finished) {
        ready.push(queue.pop());
        --pending_;
    }
}

// Level-triggered epoll reports a ready socket on every call, so it must watch only what somebody
// is waiting for. An idle socket has to leave the list altogether, or its hang-up would be
// reported.
void reactor::update_interest(native_handle handle, op_queue<>& ready) {
    descriptor_state& state = descriptors_[handle];
    std::uint32_t interest = 0;
    for (const wait_type what : {wait_read, wait_write, wait_error}) {
        interest |= state.queues[what].empty() ? 0 : event_for[what];
    }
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
    for (auto& queue : state.queues) {
        for (; !queue.empty(); --pending_) {
            queue.front().error = error;
            ready.push(queue.pop());
        }
    }
}

} // namespace aio::detail

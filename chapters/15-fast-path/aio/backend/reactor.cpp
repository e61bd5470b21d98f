#include <aio/backend/reactor.hpp>

#include <aio/backend/perform.hpp>
#include <aio/backend/selection.hpp>

#include <utility>

namespace aio::detail {

template <readiness_poller Poller>
error_code reactor<Poller>::register_descriptor(native_handle handle) {
    if (std::cmp_greater_equal(handle, descriptors_.size())) {
        descriptors_.resize(handle + 1);
    }
    descriptors_[handle].may_be_ready.fill(true);
    descriptors_[handle].short_read_drains = true;
    return poller_.add(handle);
}

template <readiness_poller Poller>
void reactor<Poller>::close_descriptor(std::unique_lock<std::mutex>& /*lock*/, unique_handle handle,
                                       op_queue<>& ready) {
    cancel_ops(handle.get(), ready);
    poller_.remove(handle.get());
}

template <readiness_poller Poller>
void reactor<Poller>::start_op(operation_ptr<io_operation> op, op_queue<>& ready) {
    if (op->kind == io_kind::connect && begin_connect(*op) == attempt::finished) {
        ready.push(std::move(op));
        return;
    }
    descriptor_state& state = descriptors_[op->handle];
    const wait_type what = op->waits_for;
    state.queues[what].push(std::move(op));
    ++pending_;

    if (what == wait_read) { // A read that passes urgent data discards it, so look for that first.
        state.may_be_ready[wait_error] = true;
        perform_queued(state, wait_error, ready);
    }
    // Try at once, unless the socket has said no since its last edge.
    perform_queued(state, what, ready);
}

template <readiness_poller Poller>
void reactor<Poller>::cancel_ops(native_handle handle, op_queue<>& ready) {
    fail_ops(descriptors_[handle], error::operation_aborted, ready);
}

template <readiness_poller Poller>
void reactor<Poller>::abandon_ops(op_queue<>& dropped) {
    for (descriptor_state& state : descriptors_) {
        fail_ops(state, error::operation_aborted, dropped);
    }
}

template <readiness_poller Poller>
void reactor<Poller>::run(std::unique_lock<std::mutex>& lock, time_point deadline,
                          op_queue<>& ready) {
    events_.clear();
    poller_.wait(lock, deadline, events_);

    // No handler runs until the whole batch is sorted, so none can close a socket that is in it.
    // Another thread can, but an event only prompts a try, and a needless try does no harm.
    for (const poll_event& event : events_) {
        handle_event(event, ready);
    }
}

template <readiness_poller Poller>
void reactor<Poller>::handle_event(const poll_event& event, op_queue<>& ready) {
    descriptor_state& state = descriptors_[event.handle];
    state.short_read_drains = event.short_read_drains;

    // Urgent data goes first: a read that passes its place in the stream would discard it.
    for (const wait_type what : {wait_error, wait_read, wait_write}) {
        if (event.may_be_ready[what]) {
            state.may_be_ready[what] = true;
            perform_queued(state, what, ready);
        }
    }
}

// Only the front of a queue touches the socket, so operations take their bytes in the order
// started.
template <readiness_poller Poller>
void reactor<Poller>::perform_queued(descriptor_state& state, wait_type what, op_queue<>& ready) {
    auto& queue = state.queues[what];
    while (!queue.empty() && state.may_be_ready[what]) {
        const attempt outcome = perform(queue.front());
        if (outcome == attempt::would_block) {
            state.may_be_ready[what] = false;
            break;
        }
        if (outcome == attempt::finished_short && state.short_read_drains) {
            state.may_be_ready[what] = false;
        }
        ready.push(queue.pop());
        --pending_;
    }
    if (const error_code error =
            queue.empty() ? error_code() : poller_.want(queue.front().handle, what)) {
        fail_ops(state, error, ready);
    }
}

template <readiness_poller Poller>
void reactor<Poller>::fail_ops(descriptor_state& state, error_code error, op_queue<>& ready) {
    for (auto& queue : state.queues) {
        for (; !queue.empty(); --pending_) {
            queue.front().error = error;
            ready.push(queue.pop());
        }
    }
}

// A build has one poller, so the template is compiled once, here.
template class reactor<backend::poller_type>;

} // namespace aio::detail

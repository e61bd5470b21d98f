#include <aio/backend/proactor.hpp>

#include <aio/backend/selection.hpp>

#include <utility>

namespace aio::detail {

template <completion_port Port>
error_code proactor<Port>::register_descriptor(native_handle handle) {
    const error_code error = port_.add(handle);
    if (!error) {
        descriptors_.try_emplace(handle);
    }
    return error;
}

template <completion_port Port>
void proactor<Port>::close_descriptor(std::unique_lock<std::mutex>& lock, unique_handle handle,
                                      op_queue<>& ready) {
    descriptor_state& state = descriptors_.at(handle.get());
    if (state.idle()) {
        descriptors_.erase(handle.get());
        return;
    }
    cancel_ops(handle.get(), ready);
    state.closing = std::move(handle);
    ++closing_;
    if (waiting_) { // Another thread has the port. It will finish the job when it wakes.
        port_.interrupt();
        all_closed_.wait(lock, [this] { return closing_ == 0; });
    } else {
        wait_until_zero(closing_, ready);
    }
}

template <completion_port Port>
void proactor<Port>::start_op(operation_ptr<io_operation> op, op_queue<>& ready) {
    auto& queue = descriptors_.at(op->handle).queues[op->waits_for];
    const bool first_in_line = queue.empty();
    queue.push(std::move(op));
    ++pending_;
    if (first_in_line) {
        submit_front(queue, ready);
    }
}

// Nothing finishes here. The front of each queue comes back from the kernel, perhaps with a result
// after all, and those behind it are aborted as their turns come.
template <completion_port Port>
void proactor<Port>::cancel_ops(native_handle handle, op_queue<>& /*ready*/) {
    for (auto& queue : descriptors_.at(handle).queues) {
        if (!queue.empty() && !queue.front().cancel_requested) {
            port_.cancel(queue.front());
        }
        queue.for_each([](io_operation& op) { op.cancel_requested = true; });
    }
}

template <completion_port Port>
void proactor<Port>::abandon_ops(op_queue<>& dropped) {
    for (const auto& [handle, state] : descriptors_) {
        cancel_ops(handle, dropped);
    }
    wait_until_zero(pending_, dropped);
}

template <completion_port Port>
void proactor<Port>::run(std::unique_lock<std::mutex>& lock, time_point deadline,
                         op_queue<>& ready) {
    port_.prepare(deadline);
    waiting_ = true;
    lock.unlock();
    const error_code outcome = port_.wait();
    lock.lock();
    waiting_ = false;
    collect(outcome, ready);
    wait_until_zero(closing_, ready);
}

// Waits for cancellations only, which come back promptly, so the mutex stays locked.
template <completion_port Port>
void proactor<Port>::wait_until_zero(const std::size_t& count, op_queue<>& ready) {
    while (count > 0) {
        port_.prepare(never);
        collect(port_.wait(), ready);
    }
}

template <completion_port Port>
void proactor<Port>::collect(error_code wait_outcome, op_queue<>& ready) {
    throw_if(wait_outcome, "waiting for completions");
    completions_.clear();
    port_.reap(completions_);

    for (const auto [op, finished] : completions_) {
        const auto entry = descriptors_.find(op->handle);
        descriptor_state& state = entry->second;
        auto& queue = state.queues[op->waits_for];
        if (finished) {
            ready.push(queue.pop());
            --pending_;
        }
        submit_front(queue, ready);

        if (state.closing && state.idle()) {
            descriptors_.erase(entry);
            --closing_;
            all_closed_.notify_all();
        }
    }
}

// Leaves the queue empty, or with its front in the kernel.
template <completion_port Port>
void proactor<Port>::submit_front(op_queue<io_operation>& queue, op_queue<>& ready) {
    for (; !queue.empty(); --pending_) {
        io_operation& op = queue.front();
        const error_code error = op.cancel_requested ? error::operation_aborted : port_.submit(op);
        if (!error) {
            return;
        }
        op.error = error;
        ready.push(queue.pop());
    }
}

// A build has one port, so the template is compiled once, here.
template class proactor<backend::port_type>;

} // namespace aio::detail

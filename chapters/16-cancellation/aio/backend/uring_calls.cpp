#include <aio/backend/uring_calls.hpp>

#include <aio/net/socket_calls.hpp>

#include <array>
#include <utility>

namespace aio::detail {
namespace {

using stage = kernel_request::ring_stage;

// The ring does not wake for POLLPRI alone.
constexpr std::array<unsigned, 3> poll_event_for{POLLIN, POLLOUT, POLLPRI | POLLRDBAND};

void describe_operation(io_operation& op, io_uring_sqe* entry) {
    switch (op.kind) {
        case io_kind::accept:
            return ::io_uring_prep_accept(entry, op.handle, nullptr, nullptr,
                                          SOCK_NONBLOCK | SOCK_CLOEXEC);
        case io_kind::connect: {
            const ip::tcp::endpoint& peer = static_cast<connect_operation&>(op).peer;
            return ::io_uring_prep_connect(entry, op.handle, peer.data(), peer.size());
        }
        case io_kind::read: {
            const mutable_buffer space = static_cast<read_operation&>(op).rest;
            return ::io_uring_prep_recv(entry, op.handle, space.data(), transfer_size(space.size()),
                                        0);
        }
        case io_kind::write: {
            const const_buffer data = static_cast<write_operation&>(op).rest;
            return ::io_uring_prep_send(entry, op.handle, data.data(), transfer_size(data.size()),
                                        MSG_NOSIGNAL);
        }
        case io_kind::wait: break; // It has only the poll stage.
    }
    std::unreachable();
}

bool operation_ended(io_operation& op, int outcome) {
    if (outcome == -EAGAIN || outcome == -EINPROGRESS || outcome == -EALREADY) {
        op.stage = stage::poll; // An older kernel does not wait for a non-blocking socket.
        return false;
    }
    if (outcome < 0) {
        if (op.kind == io_kind::accept && concerns_only_that_client(native_error(-outcome))) {
            return false;
        }
        op.error = native_error(-outcome);
        return true;
    }
    switch (op.kind) {
        case io_kind::accept:
            static_cast<accept_operation&>(op).accepted = unique_handle(outcome);
            return true;
        case io_kind::read:
            return static_cast<read_operation&>(op).advance(
                outcome > 0 ? result<std::size_t>(outcome) : failure(error::eof));
        case io_kind::write: return static_cast<write_operation&>(op).advance(outcome);
        default: return true;
    }
}

bool poll_ended(io_operation& op, int events) {
    if (events < 0) {
        op.error = native_error(-events);
        return true;
    }
    if ((events & (poll_event_for[op.waits_for] | POLLERR | POLLHUP)) == 0) {
        // The ring reports a peer's half-close whatever it is asked. Asking again at once would
        // spin.
        op.stage = stage::pause;
        return false;
    }
    if (op.kind == io_kind::wait) {
        // Any input may be reported as urgent, since one wake-up in the kernel serves both.
        return op.waits_for != wait_error || is_ready(op.handle, wait_error);
    }
    if (op.kind == io_kind::connect) {
        op.error = connect_outcome(op.handle);
        return true;
    }
    op.stage = stage::operate;
    return false;
}

} // namespace

void describe_to_ring(io_operation& op, io_uring_sqe* entry) {
    if (op.kind == io_kind::wait && op.stage == stage::operate) {
        op.stage = stage::poll;
    }
    static __kernel_timespec moment{.tv_sec = 0, .tv_nsec = 10'000'000};
    switch (op.stage) {
        case stage::operate: return describe_operation(op, entry);
        case stage::poll:
            return ::io_uring_prep_poll_add(entry, op.handle, poll_event_for[op.waits_for]);
        case stage::pause: return ::io_uring_prep_timeout(entry, &moment, 0, 0);
    }
}

bool take_ring_result(io_operation& op, int outcome) {
    // The kernel also cancels a request when the thread that submitted it exits. So it goes in
    // again, unless the proactor finds that the cancellation was ours.
    if (outcome == -ECANCELED || outcome == -EINTR) {
        return false;
    }
    switch (op.stage) {
        case stage::operate: return operation_ended(op, outcome);
        case stage::poll: return poll_ended(op, outcome);
        case stage::pause: op.stage = stage::poll; return false;
    }
    std::unreachable();
}

} // namespace aio::detail

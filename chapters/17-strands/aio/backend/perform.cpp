#include <aio/backend/perform.hpp>

#include <aio/net/socket_calls.hpp>

#include <utility>

namespace aio::detail {
namespace {

// A wait moves no bytes, so it has no call of its own that could say "not yet". It asks poll().
attempt perform_wait(const io_operation& op) {
    return is_ready(op.handle, op.waits_for) ? attempt::finished : attempt::would_block;
}

attempt perform_accept(accept_operation& op) {
    auto client = accept_one(op.handle);
    if (error_of(client) == error::would_block) {
        return attempt::would_block;
    }
    op.accepted = or_report(std::move(client), op.error);
    return attempt::finished;
}

attempt perform_connect(io_operation& op) {
    if (perform_wait(op) == attempt::would_block) {
        return attempt::would_block; // "No error so far" does not mean "connected".
    }
    op.error = connect_outcome(op.handle);
    return attempt::finished;
}

template <class Buffer, class Call>
attempt perform_transfer(transfer_operation<Buffer>& op, Call move_some) {
    while (true) {
        const auto count = move_some(op.handle, op.rest);
        if (!count && count.error() == error::would_block) {
            return attempt::would_block;
        }
        if (op.advance(count)) {
            const bool is_short = op.kind == io_kind::read && !op.error && op.rest.size() > 0;
            return is_short ? attempt::finished_short : attempt::finished;
        }
    }
}

} // namespace

attempt begin_connect(io_operation& op) {
    const error_code error = connect_to(op.handle, static_cast<connect_operation&>(op).peer);
    if (error == error::in_progress) {
        return attempt::would_block;
    }
    op.error = error;
    return attempt::finished;
}

attempt perform(io_operation& op) {
    switch (op.kind) {
        case io_kind::wait: return perform_wait(op);
        case io_kind::accept: return perform_accept(static_cast<accept_operation&>(op));
        case io_kind::connect: return perform_connect(op);
        case io_kind::read: return perform_transfer(static_cast<read_operation&>(op), receive_some);
        case io_kind::write: return perform_transfer(static_cast<write_operation&>(op), send_some);
    }
    std::unreachable();
}

} // namespace aio::detail

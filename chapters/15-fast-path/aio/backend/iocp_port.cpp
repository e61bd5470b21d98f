#include <aio/backend/iocp_port.hpp>

#include <aio/backend/iocp_calls.hpp>

#include <span>

namespace aio::detail {

// A port limits how many threads may be busy with its packets at once. The context's mutex decides
// who waits here, so that limit must never hold one back.
iocp_port::iocp_port()
    : port_(::CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, MAXDWORD), &::CloseHandle) {
    throw_if(port_ ? error_code() : last_error(), "CreateIoCompletionPort");
}

error_code iocp_port::add(native_handle handle) {
    const bool added =
        ::CreateIoCompletionPort(reinterpret_cast<HANDLE>(handle), port_.get(), 0, 0);
    return added ? error_code() : last_error();
}

error_code iocp_port::submit(io_operation& op) {
    op.overlapped = {};
    if (op.kind != io_kind::wait) {
        return begin_overlapped(op);
    }
    try {
        if (!select_thread_) {
            select_thread_ = std::make_unique<select_thread>(port_.get());
        }
    } catch (const system_error& failure) {
        return failure.code();
    }
    select_thread_->start_wait(op);
    return {};
}

void iocp_port::cancel(io_operation& op) {
    if (op.kind == io_kind::wait) {
        select_thread_->cancel_wait(op);
    } else {
        // If this finds nothing to cancel, the request has finished and its packet is on the way.
        ::CancelIoEx(reinterpret_cast<HANDLE>(op.handle), &op.overlapped);
    }
}

// The wait follows the clock tick and may end a little early. The loop checks the time again.
void iocp_port::prepare(time_point deadline) {
    const auto left = time_until<std::chrono::milliseconds>(deadline);
    timeout_ms_ = deadline == never ? INFINITE : static_cast<DWORD>(left.count());
}

error_code iocp_port::wait() {
    // It succeeds if it dequeued anything, even packets of requests that failed.
    if (::GetQueuedCompletionStatusEx(port_.get(), packets_.data(),
                                      static_cast<ULONG>(packets_.size()), &packet_count_,
                                      timeout_ms_, FALSE)) {
        return {};
    }
    packet_count_ = 0;
    return ::GetLastError() == WAIT_TIMEOUT ? error_code() : last_error();
}

void iocp_port::reap(std::vector<completion>& completions) {
    for (const OVERLAPPED_ENTRY& packet : std::span(packets_).first(packet_count_)) {
        if (packet.lpOverlapped != nullptr) {
            // The OVERLAPPED is the first member of kernel_request, so the two share an address.
            auto& op =
                static_cast<io_operation&>(*reinterpret_cast<kernel_request*>(packet.lpOverlapped));
            completions.push_back({&op, op.kind == io_kind::wait || end_overlapped(op)});
        }
    }
}

// A packet that belongs to no request. It waits in the queue, so it cannot be lost.
void iocp_port::interrupt() {
    ::PostQueuedCompletionStatus(port_.get(), 0, 0, nullptr);
}

} // namespace aio::detail

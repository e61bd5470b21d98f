#include <aio/backend/iocp_calls.hpp>

#include <aio/base/socket_setup.hpp>

#include <utility>

#include <mswsock.h>

namespace aio::detail {
namespace {

// Finishing at once and being left pending both lead to one packet, so they are treated alike.
error_code started(bool finished_at_once) {
    return finished_at_once || ::WSAGetLastError() == WSA_IO_PENDING ? error_code() : last_error();
}

// AcceptEx and ConnectEx belong to the socket's provider, which must be asked for them.
template <class Function>
result<Function> find_extension(native_handle socket, GUID id) {
    Function function = nullptr;
    DWORD size = 0;
    if (::WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &id, sizeof id, &function,
                   sizeof function, &size, nullptr, nullptr) != 0) {
        return failure(last_error());
    }
    return function;
}

bool client_has_left(error_code error) {
    return error == error::connection_reset || error == error::connection_aborted ||
           error == error::not_connected;
}

// accept() makes a socket. AcceptEx has to be given one.
error_code begin_one_accept(accept_operation& op) {
    const auto accept_ex = find_extension<LPFN_ACCEPTEX>(op.handle, WSAID_ACCEPTEX);
    auto fresh = local_endpoint_of(op.handle).and_then(
        [](const ip::tcp::endpoint& local) { return open_socket(local.protocol()); });
    if (!accept_ex || !fresh) {
        return accept_ex ? fresh.error() : accept_ex.error();
    }
    op.accepted = std::move(*fresh);
    op.overlapped = {};

    // Ask for no data, or it would not finish until the client had sent some.
    constexpr DWORD room = kernel_addresses::room_for_each;
    DWORD received = 0;
    return started((*accept_ex)(op.handle, op.accepted.get(), op.addresses.data(), 0, room, room,
                                &received, &op.overlapped));
}

error_code begin_accept(accept_operation& op) {
    error_code error = begin_one_accept(op);
    while (client_has_left(error)) {
        error = begin_one_accept(op);
    }
    return error;
}

error_code begin_connect(connect_operation& op) {
    const auto connect_ex = find_extension<LPFN_CONNECTEX>(op.handle, WSAID_CONNECTEX);
    if (!connect_ex) {
        return connect_ex.error();
    }
    // ConnectEx wants a bound socket. Binding one that is bound already is an invalid argument.
    const error_code error = bind_socket(op.handle, {op.peer.protocol(), 0});
    if (error && error != error::invalid_argument) {
        return error;
    }
    return started((*connect_ex)(op.handle, op.peer.data(), op.peer.size(), nullptr, 0, nullptr,
                                 &op.overlapped));
}

// The call copies the WSABUF, so that may be on the stack. The bytes must stay where they are.
WSABUF describe(const_buffer bytes) {
    return {static_cast<ULONG>(transfer_size(bytes.size())),
            static_cast<char*>(const_cast<void*>(bytes.data()))};
}

error_code begin_read(read_operation& op) {
    WSABUF space = describe(op.rest);
    DWORD flags = 0;
    return started(::WSARecv(op.handle, &space, 1, nullptr, &flags, &op.overlapped, nullptr) == 0);
}

error_code begin_write(write_operation& op) {
    WSABUF data = describe(op.rest);
    return started(::WSASend(op.handle, &data, 1, nullptr, 0, &op.overlapped, nullptr) == 0);
}

// A file request carries its position in the OVERLAPPED.
template <class Buffer>
HANDLE position(file_operation<Buffer>& op) {
    op.overlapped.Offset = static_cast<DWORD>(op.offset);
    op.overlapped.OffsetHigh = static_cast<DWORD>(op.offset >> 32);
    return reinterpret_cast<HANDLE>(op.handle);
}

error_code begin_read_at(read_at_operation& op) {
    return started(::ReadFile(position(op), op.rest.data(), transfer_size(op.rest.size()), nullptr,
                              &op.overlapped));
}

error_code begin_write_at(write_at_operation& op) {
    return started(::WriteFile(position(op), op.rest.data(), transfer_size(op.rest.size()), nullptr,
                               &op.overlapped));
}

// Until it is told so, Winsock does not know that such a socket is connected, and refuses
// shutdown() and getpeername().
error_code update_context(native_handle socket, int option,
                          const native_handle* listener = nullptr) {
    const int size = listener ? sizeof *listener : 0;
    const bool updated = ::setsockopt(socket, SOL_SOCKET, option,
                                      reinterpret_cast<const char*>(listener), size) == 0;
    return updated ? error_code() : last_error();
}

bool end_accept(accept_operation& op, error_code error) {
    if (!error) {
        error = update_context(op.accepted.get(), SO_UPDATE_ACCEPT_CONTEXT, &op.handle);
    }
    if (client_has_left(error)) {
        return false; // That is no failure of the listener. Accept again, with a new socket.
    }
    op.error = error ? error : set_non_blocking(op.accepted.get());
    return true;
}

// A request that was cancelled or failed may have moved some bytes first.
template <class Buffer>
bool end_transfer(transfer_operation<Buffer>& op, std::size_t count, error_code error) {
    const bool finished = op.advance(count);
    op.error = error;
    return finished || error;
}

} // namespace

error_code begin_overlapped(io_operation& op) {
    switch (op.kind) {
        case io_kind::accept: return begin_accept(static_cast<accept_operation&>(op));
        case io_kind::connect: return begin_connect(static_cast<connect_operation&>(op));
        case io_kind::read: return begin_read(static_cast<read_operation&>(op));
        case io_kind::write: return begin_write(static_cast<write_operation&>(op));
        case io_kind::read_at: return begin_read_at(static_cast<read_at_operation&>(op));
        case io_kind::write_at: return begin_write_at(static_cast<write_at_operation&>(op));
        case io_kind::wait: break; // The select thread serves these.
    }
    std::unreachable();
}

bool end_overlapped(io_operation& op) {
    // The packet carries a status in which our own close and the peer's reset look the same. This
    // call gives Winsock's error instead. It needs the socket open, and the proactor keeps it so.
    DWORD count = 0;
    DWORD flags = 0;
    const bool succeeded =
        op.kind == io_kind::read_at || op.kind == io_kind::write_at
            ? ::GetOverlappedResult(reinterpret_cast<HANDLE>(op.handle), &op.overlapped, &count,
                                    FALSE)
            : ::WSAGetOverlappedResult(op.handle, &op.overlapped, &count, FALSE, &flags);
    const error_code error = succeeded ? error_code() : last_error();
    count = static_cast<DWORD>(op.overlapped.InternalHigh); // On failure the call leaves it unset.

    switch (op.kind) {
        case io_kind::accept: return end_accept(static_cast<accept_operation&>(op), error);
        case io_kind::connect:
            op.error = error ? error : update_context(op.handle, SO_UPDATE_CONNECT_CONTEXT);
            return true;
        case io_kind::read_at:
        case io_kind::read:
            return end_transfer(static_cast<read_operation&>(op), count,
                                succeeded && count == 0 ? error::eof : error);
        case io_kind::write_at:
        case io_kind::write: return end_transfer(static_cast<write_operation&>(op), count, error);
        case io_kind::wait: break;
    }
    std::unreachable();
}

} // namespace aio::detail

#include <aio/backend/iocp_select_thread.hpp>

#include <aio/base/socket_setup.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace aio::detail {
namespace {

// Winsock's fd_set is a count followed by an array of sockets, with room for only 64. This has the
// same layout and any size.
class socket_set {
public:
    void add(native_handle socket) {
        words_.push_back(socket);
        ++words_.front();
    }

    fd_set* get() { return reinterpret_cast<fd_set*>(words_.data()); }
    std::span<const native_handle> members() const { return {words_.data() + 1, words_.front()}; }

private:
    static_assert(offsetof(fd_set, fd_array) == sizeof(native_handle));
    std::vector<native_handle> words_{0};
};

unique_handle make_doorbell() {
    auto socket = own_or_throw(::WSASocketW(AF_INET, SOCK_DGRAM, 0, nullptr, 0,
                                            WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT),
                               "socket");
    throw_if(bind_socket(socket.get(), {ip::make_address("127.0.0.1"), 0}), "bind");
    const auto self = or_throw(local_endpoint_of(socket.get()), "getsockname");
    or_throw(system_call([&] { return ::connect(socket.get(), self.data(), self.size()); }),
             "connect");
    throw_if(set_non_blocking(socket.get()), "ioctlsocket");
    return socket;
}

} // namespace

select_thread::select_thread(HANDLE port)
    : port_(port),
      doorbell_(make_doorbell()),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

select_thread::~select_thread() {
    thread_.request_stop();
    ring_doorbell();
}

void select_thread::start_wait(io_operation& op) {
    const std::scoped_lock lock(mutex_);
    waits_[op.waits_for][op.handle] = &op;
    if (is_ready(op.handle, op.waits_for)) {
        finish(op.waits_for, op.handle, {});
    } else {
        ring_doorbell();
    }
}

void select_thread::cancel_wait(io_operation& op) {
    const std::scoped_lock lock(mutex_);
    finish(op.waits_for, op.handle, error::operation_aborted);
    ring_doorbell();
}

// Whichever of the two threads takes a wait out of the map posts its one packet.
void select_thread::finish(wait_type what, native_handle socket, error_code error) {
    if (const auto entry = waits_[what].extract(socket)) {
        entry.mapped()->error = error;
        ::PostQueuedCompletionStatus(port_, 0, 0, &entry.mapped()->overlapped);
    }
}

void select_thread::ring_doorbell() {
    ::send(doorbell_.get(), "!", 1, 0);
}

void select_thread::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
        std::array<socket_set, 3> sets;
        sets[wait_read].add(doorbell_.get());
        for (const wait_type what : {wait_read, wait_write, wait_error}) {
            for (const auto& [socket, op] : waits_[what]) {
                sets[what].add(socket);
            }
        }

        lock.unlock();
        ::select(0, sets[wait_read].get(), sets[wait_write].get(), sets[wait_error].get(), nullptr);
        for (char ring = 0; ::recv(doorbell_.get(), &ring, 1, 0) > 0;) {
        }
        lock.lock();

        // Meanwhile a socket may have been closed, which fails the whole call, and its number given
        // to another. So each one that is left in a set is asked again.
        for (const wait_type what : {wait_read, wait_write, wait_error}) {
            for (const native_handle socket : sets[what].members()) {
                if (waits_[what].contains(socket) && is_ready(socket, what)) {
                    finish(what, socket, {});
                }
            }
        }
    }
}

} // namespace aio::detail

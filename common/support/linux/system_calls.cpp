#include <support/linux/system_calls.hpp>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <mutex>
#include <utility>

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#if defined(AIO_USE_KQUEUE)
#include <sys/event.h>
#elif defined(AIO_USE_IO_URING)
#include <liburing.h>
#endif

namespace support {
namespace {

struct plan {
    int times = 0;
    int error_number = 0;
    std::size_t most_bytes = SIZE_MAX;
    std::function<void()> action = nullptr;
};

// The counts are relaxed so that counting orders nothing, which would hide races from TSan.
struct record {
    std::atomic<std::size_t> made;
    std::atomic<std::size_t> wasted;
    std::atomic<bool> has_plan;
    plan planned;
};

std::array<record, call_kinds> records;
std::mutex plans_mutex;
bool old_kernel = false;

record& record_of(call kind) {
    return records[std::to_underlying(kind)];
}

void set_plan(call kind, plan planned) {
    const std::scoped_lock lock(plans_mutex);
    record_of(kind).has_plan = planned.times > 0;
    record_of(kind).planned = std::move(planned);
}

plan take_plan(record& entry) {
    if (!entry.has_plan.load(std::memory_order_relaxed)) {
        return {};
    }
    const std::scoped_lock lock(plans_mutex);
    if (entry.planned.times == 0) {
        return {};
    }
    entry.has_plan = --entry.planned.times > 0;
    return entry.planned;
}

// `real` makes the call, given the most bytes that it may move.
template <class Real>
auto intercept(call kind, Real real) -> decltype(real(0)) {
    record& entry = record_of(kind);
    entry.made.fetch_add(1, std::memory_order_relaxed);
    const plan planned = take_plan(entry);
    if (planned.action) {
        planned.action();
    }
    if (planned.error_number != 0) {
        errno = planned.error_number;
        return -1;
    }
    const auto outcome = real(planned.most_bytes);
    const bool counts_descriptors = kind == call::poll || kind == call::wait;
    if ((outcome < 0 && errno == EAGAIN) || (outcome == 0 && counts_descriptors)) {
        entry.wasted.fetch_add(1, std::memory_order_relaxed);
    }
    return outcome;
}

#if defined(AIO_USE_IO_URING)
// The ring reports failure as a negative errno, and says what it found only in the completion ring.
template <class Real>
int intercept_ring(call kind, io_uring& ring, Real real) {
    for (unsigned at = ring.sq.sqe_head; old_kernel && at != ring.sq.sqe_tail; ++at) {
        io_uring_sqe& entry = ring.sq.sqes[at & ring.sq.ring_mask];
        if (entry.opcode == IORING_OP_RECV || entry.opcode == IORING_OP_SEND) {
            entry.msg_flags |= MSG_DONTWAIT;
        }
    }
    int outcome = 0;
    const auto count_results = [&](auto) {
        outcome = real();
        return static_cast<int>(::io_uring_cq_ready(&ring));
    };
    return intercept(kind, count_results) < 0 ? -errno : outcome;
}
#endif

} // namespace

void imitate_old_kernel() {
    old_kernel = true;
}

call_counter::call_counter() {
    for (std::size_t kind = 0; kind < call_kinds; ++kind) {
        made_before_[kind] = records[kind].made.load(std::memory_order_relaxed);
        wasted_before_[kind] = records[kind].wasted.load(std::memory_order_relaxed);
    }
}

std::size_t call_counter::operator[](call kind) const {
    return record_of(kind).made.load(std::memory_order_relaxed) -
           made_before_[std::to_underlying(kind)];
}

std::size_t call_counter::wasted(call kind) const {
    return record_of(kind).wasted.load(std::memory_order_relaxed) -
           wasted_before_[std::to_underlying(kind)];
}

std::size_t call_counter::total() const {
    std::size_t sum = 0;
    for (std::size_t kind = 0; kind < call_kinds; ++kind) {
        sum += (*this)[static_cast<call>(kind)];
    }
    return sum;
}

void fail_next(call kind, int error_number, int times) {
    set_plan(kind, {.times = times, .error_number = error_number});
}

void shorten_next(call kind, std::size_t bytes, int times) {
    set_plan(kind, {.times = times, .most_bytes = bytes});
}

void before_next(call kind, std::function<void()> action) {
    set_plan(kind, {.times = 1, .action = std::move(action)});
}

void forget_planned_faults() {
    for (std::size_t kind = 0; kind < call_kinds; ++kind) {
        set_plan(static_cast<call>(kind), {});
    }
}

// The make rules pass --wrap for each function below. The linker chooses these reserved names.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

decltype(::accept4) __real_accept4;
int __wrap_accept4(int fd, sockaddr* address, socklen_t* size, int flags) {
    return intercept(call::accept, [&](auto) { return __real_accept4(fd, address, size, flags); });
}

decltype(::connect) __real_connect;
int __wrap_connect(int fd, const sockaddr* address, socklen_t size) {
    return intercept(call::connect, [&](auto) { return __real_connect(fd, address, size); });
}

decltype(::recv) __real_recv;
ssize_t __wrap_recv(int fd, void* data, size_t size, int flags) {
    return intercept(call::recv, [&](size_t most) {
        return __real_recv(fd, data, std::min(size, most), flags);
    });
}

decltype(::send) __real_send;
ssize_t __wrap_send(int fd, const void* data, size_t size, int flags) {
    return intercept(call::send, [&](size_t most) {
        return __real_send(fd, data, std::min(size, most), flags);
    });
}

decltype(::poll) __real_poll;
int __wrap_poll(pollfd* fds, nfds_t count, int timeout) {
    return intercept(call::poll, [&](auto) { return __real_poll(fds, count, timeout); });
}

decltype(::epoll_wait) __real_epoll_wait;
int __wrap_epoll_wait(int fd, epoll_event* events, int room, int timeout) {
    return intercept(call::wait,
                     [&](auto) { return __real_epoll_wait(fd, events, room, timeout); });
}

decltype(::epoll_ctl) __real_epoll_ctl;
int __wrap_epoll_ctl(int fd, int action, int target, epoll_event* event) {
    return intercept(call::epoll_ctl,
                     [&](auto) { return __real_epoll_ctl(fd, action, target, event); });
}

decltype(::timerfd_settime) __real_timerfd_settime;
int __wrap_timerfd_settime(int fd, int flags, const itimerspec* setting, itimerspec* old) {
    return intercept(call::set_alarm,
                     [&](auto) { return __real_timerfd_settime(fd, flags, setting, old); });
}

decltype(::eventfd_write) __real_eventfd_write;
int __wrap_eventfd_write(int fd, eventfd_t value) {
    return intercept(call::wake, [&](auto) { return __real_eventfd_write(fd, value); });
}

decltype(::eventfd_read) __real_eventfd_read;
int __wrap_eventfd_read(int fd, eventfd_t* value) {
    return intercept(call::drain, [&](auto) { return __real_eventfd_read(fd, value); });
}

decltype(::read) __real_read;
ssize_t __wrap_read(int fd, void* data, size_t size) {
    return intercept(call::drain, [&](auto) { return __real_read(fd, data, size); });
}

decltype(::write) __real_write;
ssize_t __wrap_write(int fd, const void* data, size_t size) {
    return intercept(call::wake, [&](auto) { return __real_write(fd, data, size); });
}

decltype(::select) __real_select;
int __wrap_select(int end, fd_set* reads, fd_set* writes, fd_set* urgent, timeval* timeout) {
    return intercept(call::wait,
                     [&](auto) { return __real_select(end, reads, writes, urgent, timeout); });
}

#if defined(AIO_USE_KQUEUE)
decltype(::kevent) __real_kevent;
int __wrap_kevent(int fd, const struct kevent* changes, int count, struct kevent* events, int room,
                  const timespec* timeout) {
    call kind = call::wait;
    if (room == 0) {
        kind = count > 0 && changes != nullptr && changes->filter == EVFILT_USER ? call::wake
                                                                                 : call::add_filter;
    }
    return intercept(
        kind, [&](auto) { return __real_kevent(fd, changes, count, events, room, timeout); });
}
#endif

#if defined(AIO_USE_IO_URING)
// liburing makes its system calls inline, so these count its functions. Each makes one call at
// most.
decltype(::io_uring_submit) __real_io_uring_submit;
int __wrap_io_uring_submit(io_uring* ring) {
    return intercept_ring(call::submit, *ring, [&] { return __real_io_uring_submit(ring); });
}

decltype(::io_uring_submit_and_wait) __real_io_uring_submit_and_wait;
int __wrap_io_uring_submit_and_wait(io_uring* ring, unsigned results) {
    return intercept_ring(call::wait, *ring,
                          [&] { return __real_io_uring_submit_and_wait(ring, results); });
}

decltype(::io_uring_queue_init_params) __real_io_uring_queue_init_params;
int __wrap_io_uring_queue_init_params(unsigned entries, io_uring* ring, io_uring_params* setup) {
    if (const plan planned = take_plan(record_of(call::ring_setup)); planned.error_number != 0) {
        return -planned.error_number;
    }
    const bool too_new = old_kernel && setup->flags >= IORING_SETUP_SUBMIT_ALL;
    return too_new ? -EINVAL : __real_io_uring_queue_init_params(entries, ring, setup);
}
#endif
}
// NOLINTEND(bugprone-reserved-identifier)

} // namespace support

// kqueue() and kevent() on top of epoll. Where macOS and FreeBSD disagree, this follows the
// stricter. It calls syscall(), epoll_pwait() and ppoll(), which the call counters do not see.

#include <sys/event.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" int __real_close(int fd); // NOLINT(bugprone-reserved-identifier): the linker's name.

namespace kqueue_stand_in {
namespace {

using event = struct kevent;
using key = std::pair<std::uintptr_t, std::int16_t>; // An event's ident and filter.
using clock = std::chrono::steady_clock;

int fail(int error_number) {
    errno = error_number;
    return -1;
}

template <class Value>
std::optional<Value> socket_option(int fd, int level, int name) {
    Value value{};
    socklen_t size = sizeof value;
    return ::getsockopt(fd, level, name, &value, &size) == 0 ? std::optional(value) : std::nullopt;
}

bool is_stream_socket(int fd) {
    return socket_option<int>(fd, SOL_SOCKET, SO_TYPE) == SOCK_STREAM;
}

// epoll has no event for one's own shutdown. An empty send would use up a TCP socket's error.
bool has_finished_sending(int fd) {
    if (const auto info = socket_option<tcp_info>(fd, IPPROTO_TCP, TCP_INFO)) {
        return info->tcpi_state != TCP_ESTABLISHED && info->tcpi_state != TCP_CLOSE_WAIT;
    }
    return is_stream_socket(fd) && ::sendto(fd, "", 0, MSG_NOSIGNAL, nullptr, 0) < 0 &&
           errno == EPIPE;
}

std::intptr_t amount_to_read(int fd) {
    if (int bytes = 0; ::ioctl(fd, FIONREAD, &bytes) == 0) {
        return bytes;
    }
    const auto info = socket_option<tcp_info>(fd, IPPROTO_TCP, TCP_INFO);
    return info ? info->tcpi_unacked : 0; // For a listener, the connections that are waiting.
}

// Fills in `result` from what epoll saw. False if a BSD kernel would have nothing to report.
bool translate(std::uint32_t seen, event& result) {
    const int fd = static_cast<int>(result.ident);
    const bool gone = (seen & (EPOLLHUP | EPOLLERR)) != 0;
    if (gone && (seen & (EPOLLRDHUP | EPOLLERR)) == 0 && is_stream_socket(fd)) {
        return false; // Linux says "hung up" of a socket that has yet to connect.
    }
    if (result.filter == EVFILT_READ) {
        result.flags |= gone || (seen & EPOLLRDHUP) != 0 ? EV_EOF : 0;
        result.data = amount_to_read(fd);
        return true;
    }
    result.flags |= gone || has_finished_sending(fd) ? EV_EOF : 0;
    return gone || (seen & EPOLLOUT) != 0;
}

// One kernel queue. Every function but sleep() needs the registry's mutex.
class queue {
public:
    queue() = default;
    queue(const queue&) = delete;
    queue& operator=(const queue&) = delete;

    ~queue() {
        for (const int fd : {bell_, readers_, writers_}) {
            if (fd >= 0) {
                __real_close(fd);
            }
        }
    }

    bool was_created() const { return bell_ >= 0 && readers_ >= 0 && writers_ >= 0; }
    int descriptor() const { return bell_; }
    bool is_closed() const { return closed_; }

    void close() {
        closed_ = true;
        update_bell();
    }

    // Returns 0 or an errno.
    int apply(const event& change) {
        if (!is_implemented(change)) {
            return EINVAL;
        }
        if (change.filter != EVFILT_USER &&
            (change.ident > INT_MAX || ::fcntl(static_cast<int>(change.ident), F_GETFD) < 0)) {
            return EBADF;
        }
        const key name(change.ident, change.filter);
        const bool is_new = !watches_.contains(name);
        if (is_new && (change.flags & EV_ADD) == 0) {
            return ENOENT;
        }
        if ((change.flags & EV_DELETE) != 0) {
            remove(name);
            return 0;
        }
        const bool triggers = change.fflags == NOTE_TRIGGER;
        if (triggers && (is_new || (change.flags & EV_CLEAR) != 0)) {
            return EINVAL; // FreeBSD would lose this trigger without a word.
        }
        if (change.filter != EVFILT_USER &&
            !control(is_new ? EPOLL_CTL_ADD : EPOLL_CTL_MOD, name)) {
            return errno == ENOMEM || errno == ENOSPC ? ENOMEM : EINVAL;
        }

        // As on FreeBSD, only the first EV_ADD decides on EV_CLEAR.
        watches_.try_emplace(name, change).first->second.udata = change.udata;
        seen_.resize(std::max(seen_.size(), watches_.size()));
        if (triggers && std::ranges::count(triggered_, name) == 0) {
            triggered_.push_back(name);
        } else if ((change.flags & EV_CLEAR) != 0) {
            std::erase(triggered_, name); // FreeBSD forgets a pending trigger here.
        }
        update_bell();
        return 0;
    }

    void remove(const key& name) {
        if (watches_.erase(name) == 0) {
            return;
        }
        if (name.second == EVFILT_USER) {
            std::erase(triggered_, name);
            update_bell();
        } else {
            control(EPOLL_CTL_DEL, name);
        }
    }

    // Never blocks. The filters take turns to go first, so that a short list starves none of them.
    int collect(std::span<event> out) {
        std::size_t count = 0;
        for (const std::int16_t filter : turns_) {
            count += filter == EVFILT_USER ? collect_triggered(out.subspan(count))
                                           : collect_ready(filter, out.subspan(count));
        }
        std::ranges::rotate(turns_, turns_.begin() + 1);
        return static_cast<int>(count);
    }

    // Positive when there may be something to collect, 0 at the deadline, -1 after a signal.
    int sleep(std::optional<clock::time_point> deadline) const {
        std::array<pollfd, 3> all{
            {{bell_, POLLIN, 0}, {readers_, POLLIN, 0}, {writers_, POLLIN, 0}}};
        if (!deadline) {
            return ::ppoll(all.data(), all.size(), nullptr, nullptr);
        }
        const std::chrono::nanoseconds left = std::max(*deadline - clock::now(), {});
        const timespec limit{left.count() / std::nano::den, left.count() % std::nano::den};
        return ::ppoll(all.data(), all.size(), &limit, nullptr);
    }

private:
    static bool is_implemented(const event& change) {
        const bool is_user = change.filter == EVFILT_USER;
        return (is_user || change.filter == EVFILT_READ || change.filter == EVFILT_WRITE) &&
               (change.flags & ~(EV_ADD | EV_DELETE | EV_CLEAR | EV_RECEIPT)) == 0 &&
               (change.flags & (EV_ADD | EV_DELETE)) != (EV_ADD | EV_DELETE) &&
               (change.fflags == 0 || (is_user && change.fflags == NOTE_TRIGGER));
    }

    int epoll_for(std::int16_t filter) const { return filter == EVFILT_READ ? readers_ : writers_; }

    // Always edge-triggered, so that what translate() drops does not come straight back. Adding
    // and modifying both make epoll look at the descriptor afresh.
    bool control(int action, const key& name) const {
        const int fd = static_cast<int>(name.first);
        const std::uint32_t wanted = name.second == EVFILT_READ ? EPOLLIN : EPOLLOUT;
        epoll_event interest{.events = wanted | EPOLLRDHUP | EPOLLET, .data = {.fd = fd}};
        return ::syscall(SYS_epoll_ctl, epoll_for(name.second), action, fd, &interest) == 0;
    }

    event result_for(const key& name) const {
        event result = watches_.at(name);
        result.flags &= EV_CLEAR;
        result.data = 0;
        return result;
    }

    std::size_t collect_ready(std::int16_t filter, std::span<event> out) {
        const int room = static_cast<int>(std::min(out.size(), seen_.size()));
        const int ready =
            room > 0 ? ::epoll_pwait(epoll_for(filter), seen_.data(), room, 0, nullptr) : 0;
        std::size_t count = 0;
        for (const epoll_event& seen : std::span(seen_).first(std::max(ready, 0))) {
            const key name(int{seen.data.fd}, filter);
            event result = result_for(name);
            if (translate(seen.events, result)) {
                out[count++] = result;
                if ((result.flags & EV_CLEAR) == 0) {
                    control(EPOLL_CTL_MOD, name); // Report it again if it still holds.
                }
            }
        }
        return count;
    }

    std::size_t collect_triggered(std::span<event> out) {
        const std::size_t count = std::min(out.size(), triggered_.size());
        for (event& result : out.first(count)) {
            const key name = triggered_.front();
            triggered_.erase(triggered_.begin());
            result = result_for(name);
            if ((result.flags & EV_CLEAR) == 0) {
                triggered_.push_back(name);
            }
        }
        update_bell();
        return count;
    }

    // The bell is readable for exactly as long as a sleeper has a reason to wake.
    void update_bell() {
        const bool should_ring = closed_ || !triggered_.empty();
        if (std::exchange(ringing_, should_ring) != should_ring) {
            std::uint64_t value = 1;
            ::syscall(should_ring ? SYS_write : SYS_read, bell_, &value, sizeof value);
        }
    }

    // epoll holds one entry for each descriptor, so each filter needs an epoll of its own.
    const int bell_ = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    const int readers_ = ::epoll_create1(EPOLL_CLOEXEC);
    const int writers_ = ::epoll_create1(EPOLL_CLOEXEC);
    bool ringing_ = false;
    bool closed_ = false;
    std::map<key, event> watches_;
    std::vector<key> triggered_;
    std::vector<epoll_event> seen_; // Grows with the watches, so that waiting never allocates.
    std::array<std::int16_t, 3> turns_{EVFILT_USER, EVFILT_READ, EVFILT_WRITE};
};

struct registry {
    std::mutex mutex;
    std::map<int, std::shared_ptr<queue>> queues; // Shared with the threads that sleep on them.
};

// Never destroyed, because the destructors of other statics may call close().
registry& the_registry() {
    static auto* const instance = new registry;
    return *instance;
}

// A child inherits no queue. If it did, its close() would remove the parent's events.
int install_fork_handlers() noexcept {
    const auto before = [] { the_registry().mutex.lock(); };
    const auto in_parent = [] { the_registry().mutex.unlock(); };
    const auto in_child = [] {
        the_registry().queues.clear();
        the_registry().mutex.unlock();
    };
    return ::pthread_atfork(before, in_parent, in_child);
}

[[maybe_unused]] const int fork_handlers = install_fork_handlers();

// macOS takes no more seconds than fit in 32 bits.
bool is_valid(const timespec& timeout) {
    return timeout.tv_sec >= 0 && timeout.tv_sec <= INT32_MAX && timeout.tv_nsec >= 0 &&
           timeout.tv_nsec < std::nano::den;
}

} // namespace

extern "C" int kqueue() {
    const auto created = std::make_shared<queue>();
    if (!created->was_created()) {
        return -1;
    }
    const std::scoped_lock lock(the_registry().mutex);
    the_registry().queues.emplace(created->descriptor(), created);
    return created->descriptor();
}

extern "C" int kevent(int kq, const event* changes, int change_count, event* events, int room,
                      const timespec* timeout) {
    if (change_count < 0 || room < 0 || (timeout != nullptr && !is_valid(*timeout))) {
        return fail(EINVAL);
    }
    if ((change_count > 0 && changes == nullptr) || (room > 0 && events == nullptr)) {
        return fail(EFAULT);
    }
    std::optional<clock::time_point> deadline;
    if (timeout != nullptr) {
        deadline = clock::now() + std::chrono::seconds(timeout->tv_sec) +
                   std::chrono::nanoseconds(timeout->tv_nsec);
    }

    auto& [mutex, queues] = the_registry();
    std::unique_lock lock(mutex);
    if (!queues.contains(kq)) {
        return fail(EBADF);
    }
    const std::shared_ptr<queue> target = queues.at(kq);

    int answers = 0;
    for (event change : std::span(changes, change_count)) { // A copy: the lists may be one array.
        const bool watches_a_queue = change.filter != EVFILT_USER && change.ident <= INT_MAX &&
                                     queues.contains(static_cast<int>(change.ident));
        const int error_number = watches_a_queue ? EINVAL : target->apply(change);
        if (error_number == 0 && (change.flags & EV_RECEIPT) == 0) {
            continue;
        }
        if (answers == room) { // The remaining changes are skipped.
            return error_number == 0 ? answers : fail(error_number);
        }
        change.flags = EV_ERROR;
        change.data = error_number;
        events[answers++] = change;
    }
    if (answers > 0 || room == 0) {
        return answers;
    }

    while (!target->is_closed()) {
        if (const int count = target->collect(std::span(events, room)); count > 0) {
            return count;
        }
        lock.unlock();
        if (const int woken = target->sleep(deadline); woken <= 0) {
            return woken;
        }
        lock.lock();
    }
    return fail(EBADF);
}

// epoll keeps watching a closed descriptor while a duplicate lives on. kqueue does not.
extern "C" int __wrap_close(int fd) { // NOLINT(bugprone-reserved-identifier): the linker's name.
    auto& [mutex, queues] = the_registry();
    std::unique_lock lock(mutex);
    if (const auto closing = queues.extract(fd)) {
        closing.mapped()->close(); // The descriptors go when the last sleeper has left.
        return 0;
    }
    for (const auto& [kq, each] : queues) {
        each->remove({fd, EVFILT_READ});
        each->remove({fd, EVFILT_WRITE});
    }
    lock.unlock(); // A lingering socket can make close() block.
    return __real_close(fd);
}

} // namespace kqueue_stand_in

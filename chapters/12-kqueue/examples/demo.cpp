// A bare epoll instance and a bare kqueue watch one socket, both edge-triggered, for reading and
// for writing. How does each tell the same news? A build that lacks one says so in its column.

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#if defined(__linux__)
#include <sys/epoll.h>
#endif
#if __has_include(<sys/event.h>)
#include <sys/event.h>
#endif

using aio::detail::own_or_throw;
using aio::detail::unique_handle;
using aio::ip::tcp;

namespace {

struct absent {
    explicit absent(int /*socket*/) {}
    static std::string ask() { return "(not in this build)"; }
};

int checked(int result, const char* call) {
    if (result < 0) {
        throw aio::system_error(aio::detail::last_error(), call);
    }
    return result;
}

#if defined(__linux__)
// One entry for the socket, with a mask.
class epoll_watcher {
public:
    explicit epoll_watcher(int socket) {
        epoll_event entry{.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data = {}};
        checked(::epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, socket, &entry), "epoll_ctl");
    }

    std::string ask() const {
        epoll_event event{};
        if (checked(::epoll_wait(epoll_.get(), &event, 1, 0), "epoll_wait") == 0) {
            return "-";
        }
        std::string mask;
        mask += event.events & EPOLLIN ? " IN" : "";
        mask += event.events & EPOLLOUT ? " OUT" : "";
        mask += event.events & EPOLLRDHUP ? " RDHUP" : "";
        mask += event.events & EPOLLHUP ? " HUP" : "";
        return "[" + mask + " ]";
    }

private:
    unique_handle epoll_ = own_or_throw(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1");
};
#else
using epoll_watcher = absent;
#endif

#if __has_include(<sys/event.h>)
// Two entries for the socket, one for each filter.
class kqueue_watcher {
public:
    explicit kqueue_watcher(int socket) {
        std::array<struct kevent, 2> changes;
        EV_SET(&changes[0], socket, EVFILT_READ, EV_ADD | EV_CLEAR, 0, 0, nullptr);
        EV_SET(&changes[1], socket, EVFILT_WRITE, EV_ADD | EV_CLEAR, 0, 0, nullptr);
        checked(::kevent(queue_.get(), changes.data(), 2, nullptr, 0, nullptr), "kevent");
    }

    std::string ask() const {
        std::array<struct kevent, 2> room;
        const timespec no_wait{};
        const int count = ::kevent(queue_.get(), nullptr, 0, room.data(), 2, &no_wait);
        const auto events = std::span(room).first(checked(count, "kevent"));
        std::ranges::sort(events, std::ranges::greater(), &kevent::filter); // READ first.

        std::string list;
        for (const struct kevent& event : events) {
            list += list.empty() ? "[ " : " [ ";
            list += event.filter == EVFILT_READ ? "READ " + std::to_string(event.data) : "WRITE";
            list += event.flags & EV_EOF ? " EOF ]" : " ]";
        }
        return list.empty() ? "-" : list;
    }

private:
    unique_handle queue_ = own_or_throw(::kqueue(), "kqueue");
};
#else
using kqueue_watcher = absent;
#endif

} // namespace

int main() try {
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    support::peer client(acceptor.local_endpoint());
    tcp::socket socket = acceptor.accept();

    const epoll_watcher masks(socket.native_handle());
    const kqueue_watcher filters(socket.native_handle());
    const auto report = [&](std::string_view step) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20)); // Let the packets land.
        support::println("{:<28}{:<23}{}", step, masks.ask(), filters.ask());
    };

    support::println("Backend: {}\n", support::backend_name);
    support::println("Each [ ] is one event. The number is how many bytes are unread.\n");
    support::println("{:<28}{:<23}{}", "After", "epoll says", "kqueue says");
    report("the socket is added");
    report("nothing happens");
    client.send("hello");
    report("5 bytes arrive");
    client.send("bye");
    report("3 more arrive");
    socket.shutdown(tcp::socket::shutdown_send);
    report("we finish sending");
    client.finish_sending();
    report("the peer finishes sending");

    std::string data(64, '\0');
    aio::async_read(socket, aio::buffer(data), [&](aio::error_code error, std::size_t count) {
        support::println("\nThe runtime's async_read then gets \"{}\" and \"{}\".",
                         data.substr(0, count), error.message());
    });
    context.run();
    support::read_next("12-kqueue");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}

// Two bare epoll instances watch one socket, one level-triggered and one edge-triggered. Then:
// what does an echo cost a runtime that listens for edges?

#include <aio/aio.hpp>
#include <support/linux/echo_calls.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <system_error>

#include <sys/epoll.h>

using aio::ip::tcp;

namespace {

class watcher {
public:
    watcher(int socket, std::uint32_t events)
        : epoll_(aio::detail::own_or_throw(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1")) {
        epoll_event event{.events = events, .data = {}};
        if (::epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, socket, &event) != 0) {
            throw std::system_error(aio::detail::last_error(), "epoll_ctl");
        }
    }

    std::string_view ask() const {
        constexpr int patience_ms = 20;
        epoll_event event{};
        return ::epoll_wait(epoll_.get(), &event, 1, patience_ms) == 1 ? "EPOLLIN" : "-";
    }

private:
    aio::detail::unique_handle epoll_;
};

void compare_level_and_edge() {
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    support::peer client(acceptor.local_endpoint());
    tcp::socket socket = acceptor.accept();

    const watcher level(socket.native_handle(), EPOLLIN);
    const watcher edge(socket.native_handle(), EPOLLIN | EPOLLET);
    const auto report = [&](std::string_view step) {
        support::println("{:<30}{:<10}{}", step, level.ask(), edge.ask());
    };
    std::array<char, 16> data{};

    support::println("{:<30}{:<10}{}", "What epoll_wait says after", "level", "edge");
    client.send("abcd");
    report("4 bytes arrive");
    report("nothing happens");
    socket.read_some(aio::buffer(data, 2));
    report("we read 2 of them");
    client.send("e");
    report("1 more arrives");
    socket.read_some(aio::buffer(data));
    report("we read the rest");
    support::println();
}

} // namespace

int main() try {
    compare_level_and_edge();
    support::print_echo_calls();
    support::print_echo_row("waits, and fills the buffer", {.message_size = 16, .buffer_size = 16});
    support::println("\nFor the same table on level-triggered epoll: make run CH=07");
    support::read_next("08-edge-triggering");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}

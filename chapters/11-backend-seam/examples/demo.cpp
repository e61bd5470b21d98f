// One program for every backend: what does an echo cost as silent connections pile up, and how
// many sockets can the loop hold? Nothing here asks which backend it has, except to print the name.

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#include <support/timings.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <deque>
#include <utility>

#include <sys/resource.h>

using aio::ip::tcp;

namespace {

constexpr std::size_t many_sockets = 2000;
constexpr rlim_t descriptors_needed = many_sockets + 64;

// Raises the limit on open descriptors as far as this demo needs, or as far as it goes.
rlim_t raise_descriptor_limit() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::clamp(descriptors_needed, limit.rlim_cur, limit.rlim_max);
    ::setrlimit(RLIMIT_NOFILE, &limit);
    ::getrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur;
}

aio::awaitable<void> echo(tcp::socket socket, std::size_t& echoes) {
    std::array<char, 64> data{};
    while (true) {
        const std::size_t count = co_await socket.async_read_some(aio::buffer(data));
        co_await aio::async_write(socket, aio::buffer(data, count));
        ++echoes;
    }
}

double microseconds_for_an_echo(std::size_t connections) {
    std::size_t echoes = 0;
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    std::deque<support::peer> clients;
    while (clients.size() < connections) {
        clients.emplace_back(acceptor.local_endpoint());
        aio::co_spawn(context, echo(acceptor.accept(), echoes), aio::detached);
    }
    context.poll(); // Now every session is waiting to read.

    support::timings serving;
    for (std::size_t sent = 1; sent <= 1000; ++sent) {
        clients.front().send("hello");
        const auto start = std::chrono::steady_clock::now();
        while (echoes < sent) { // NOLINT(bugprone-infinite-loop): the session counts them.
            context.poll();
        }
        serving.add_time_since(start);
        clients.front().receive(5);
    }
    return serving.median_microseconds();
}

void open_many_sockets() {
    aio::io_context context;
    std::deque<tcp::socket> sockets;
    try {
        while (sockets.size() < many_sockets) {
            tcp::socket socket(context);
            socket.open(tcp::v4());
            sockets.push_back(std::move(socket));
        }
        support::println("All {} sockets opened.", sockets.size());
    } catch (const aio::system_error& failure) {
        support::println("{} of {} sockets opened, the last as descriptor {}. Then:\n  {}",
                         sockets.size(), many_sockets, sockets.back().native_handle(),
                         failure.code().message());
    }
}

} // namespace

int main() try {
    const rlim_t limit = raise_descriptor_limit();

    support::println("Backend: {}\n", support::backend_name);
    support::println("One connection talks and the rest are silent.");
    support::println("  connections   time to serve one echo");
    for (const std::size_t connections : {1, 10, 100, 500}) {
        support::println("  {:11} {:21.1f} us", connections, microseconds_for_an_echo(connections));
    }

    support::println();
    if (limit >= descriptors_needed) {
        open_many_sockets();
    } else {
        support::println("Opening {} sockets is skipped: ulimit -n allows {} descriptors.",
                         many_sockets, limit);
    }
    support::println("\nCompare make run CH=11 with make run CH=11 BACKEND=epoll");
    support::read_next("11-backend-seam");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}

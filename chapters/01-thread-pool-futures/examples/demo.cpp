// Sends requests to a slow server through a thread pool, and measures what the waiting costs.

#include <aio/aio.hpp>
#include <support/linux/resources.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <future>
#include <string>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include <sys/prctl.h>
#include <unistd.h>

using aio::ip::tcp;
using std::chrono::steady_clock;

constexpr std::chrono::milliseconds server_delay(200);
constexpr std::size_t request_count = 200;

// Echoes each request after server_delay, however many there are. It runs in a child process, so
// none of its threads or memory show in our figures.
tcp::endpoint start_slow_server() {
    support::listener listener;
    const pid_t parent = ::getpid();
    const pid_t child = ::fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "fork");
    }
    if (child > 0) {
        return listener.endpoint();
    }
    ::prctl(PR_SET_PDEATHSIG, SIGKILL); // End when the demo does.
    aio::thread_pool replier(1);        // One is enough: replies fall due in order of arrival.
    while (::getppid() == parent) {
        support::peer client = listener.accept();
        const auto due = steady_clock::now() + server_delay;
        replier.submit([client = std::move(client), due]() mutable {
            std::this_thread::sleep_until(due);
            client.send(client.receive_to_end());
        });
    }
    ::_exit(0);
}

double milliseconds_since(steady_clock::time_point start) {
    return std::chrono::duration<double, std::milli>(steady_clock::now() - start).count();
}

void one_request(aio::thread_pool& pool, const tcp::endpoint& server) {
    const auto start = steady_clock::now();
    std::future<std::string> reply = aio::async_request(pool, server, "hello");
    support::println("  async_request() returned  after {:6.2f} ms", milliseconds_since(start));
    const std::string text = reply.get();
    support::println("  get() returned \"{}\"    after {:6.2f} ms", text,
                     milliseconds_since(start));
}

void many_requests(aio::thread_pool& pool, std::size_t threads, const tcp::endpoint& server) {
    const std::size_t switches_before = support::context_switches();
    const auto start = steady_clock::now();

    std::vector<std::future<std::string>> replies;
    while (replies.size() < request_count) {
        replies.push_back(aio::async_request(pool, server, "hello"));
    }
    const double returned = milliseconds_since(start);
    for (auto& reply : replies) {
        std::ignore = reply.get();
    }
    support::println("  {:7} {:15.1f} ms {:11.0f} ms {:18}", threads, returned,
                     milliseconds_since(start), support::context_switches() - switches_before);
}

int main() try {
    const tcp::endpoint server = start_slow_server();

    const std::size_t threads_before = support::thread_count();
    const std::size_t reserved_before = support::reserved_kib();
    const std::size_t resident_before = support::resident_kib();
    aio::thread_pool pool(request_count);
    const std::size_t threads = support::thread_count() - threads_before;
    const std::size_t reserved = support::reserved_kib() - reserved_before;
    const std::size_t resident = support::resident_kib() - resident_before;

    support::println("One request to a server that takes {} ms to answer:", server_delay.count());
    one_request(pool, server);

    support::println("\n{} requests at once:", request_count);
    support::println("  threads   all calls return   all answered   context switches");
    for (const std::size_t fewer : {request_count / 4, request_count / 2}) {
        aio::thread_pool small_pool(fewer);
        many_requests(small_pool, fewer, server);
    }
    many_requests(pool, request_count, server);

    support::println("\nThe largest pool, before it had done anything:");
    support::println("  {} threads, {} MiB reserved for stacks, {} KiB of memory in use", threads,
                     reserved / 1024, resident);
    support::read_next("01-thread-pool-futures");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}

// The same loop, spinning and sleeping: what each costs while idle, and how soon each reacts.

#include <aio/aio.hpp>
#include <support/linux/cpu_meter.hpp>
#include <support/linux/system_calls.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#include <support/timings.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <deque>
#include <string_view>
#include <thread>

using aio::ip::tcp;
using std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto silence = 400ms;
constexpr std::size_t most_connections = 400;
constexpr int repeats = 200;

// A loop that reads whatever its clients send, and notes how long after `sent` it did.
struct server {
    explicit server(std::size_t connections) {
        tcp::acceptor acceptor(context, support::loopback());
        while (sockets.size() < connections) {
            clients.emplace_back(acceptor.local_endpoint());
            watch(sockets.emplace_back(acceptor.accept()));
        }
    }

    void watch(tcp::socket& socket) {
        socket.async_wait(tcp::socket::wait_read, [this, &socket](aio::error_code error) {
            if (!error) {
                reaction.add_time_since(sent);
                std::array<char, 256> bytes{};
                socket.read_some(aio::buffer(bytes));
                watch(socket);
            }
        });
    }

    aio::io_context context;
    std::deque<support::peer> clients;
    std::deque<tcp::socket> sockets;
    std::atomic<steady_clock::time_point> sent;
    support::timings reaction;
};

void spin_for(aio::io_context& context, steady_clock::duration duration) {
    for (const auto end = steady_clock::now() + duration; steady_clock::now() < end;) {
        context.poll();
    }
}

void sleep_for(aio::io_context& context, steady_clock::duration duration) {
    context.run_for(duration);
}

void measure_waiting(std::string_view name, auto drive) {
    server loop(most_connections);

    const support::call_counter calls;
    const support::cpu_meter cpu;
    drive(loop.context, silence);
    const double idle_cpu = cpu.percent();
    const std::size_t idle_calls = calls.total();

    // The bytes come from another thread, so that they find the loop already waiting.
    std::jthread sender([&] {
        for (int i = 0; i < repeats; ++i) {
            std::this_thread::sleep_for(2ms);
            loop.sent = steady_clock::now();
            loop.clients.front().send("!");
        }
    });
    drive(loop.context, repeats * 3ms);
    sender.join();
    loop.context.poll();

    support::println("  {:20} {:9.1f}% {:14} {:14.1f} us", name, idle_cpu, idle_calls,
                     loop.reaction.median_microseconds());
}

void measure_serving(std::size_t open, std::size_t active) {
    server loop(open);
    const support::call_counter calls;
    support::timings serving;
    for (int i = 0; i < repeats; ++i) {
        for (std::size_t client = 0; client < active; ++client) {
            loop.clients[client].send("!");
        }
        const auto start = steady_clock::now();
        loop.context.poll();
        serving.add_time_since(start);
    }
    support::println("  {:4} {:8} {:14} {:8.1f} us", open, active, calls.total() / repeats,
                     serving.median_microseconds());
}

int main() try {
    support::println("{} connections are silent for {} ms. Then one sends a byte now and again.",
                     most_connections, silence.count());
    support::println("                         idle CPU   system calls   send to handler");
    measure_waiting("spinning on poll()", spin_for);
    measure_waiting("asleep in run_for()", sleep_for);

    support::println("\nReading one byte from each active connection:");
    support::println("  open   active   system calls        time");
    measure_serving(1, 1);
    for (const std::size_t active : {1, 10, 100}) {
        measure_serving(most_connections, active);
    }
    support::read_next("03-epoll-loop");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}

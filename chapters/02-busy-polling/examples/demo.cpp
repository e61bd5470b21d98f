// One thread watches many connections. What does it do while none of them has anything to say?

#include <aio/aio.hpp>
#include <support/linux/cpu_meter.hpp>
#include <support/linux/resources.hpp>
#include <support/linux/system_calls.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#include <support/timings.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <deque>

using aio::ip::tcp;
using std::chrono::steady_clock;

constexpr std::chrono::milliseconds silence(400);

// Reads a byte whenever there is one, and stops the loop to say so.
void watch(aio::io_context& context, tcp::socket& socket) {
    socket.async_wait(tcp::socket::wait_read, [&](aio::error_code error) {
        if (!error) {
            std::array<char, 1> byte{};
            socket.read_some(aio::buffer(byte));
            watch(context, socket);
            context.stop();
        }
    });
}

void measure(std::size_t connections) {
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    std::deque<support::peer> clients;
    std::deque<tcp::socket>
        sockets; // A deque never moves its elements, and handlers refer to them.
    while (sockets.size() < connections) {
        clients.emplace_back(acceptor.local_endpoint());
        watch(context, sockets.emplace_back(acceptor.accept()));
    }

    // First nobody speaks.
    const support::call_counter calls;
    const support::cpu_meter cpu;
    context.run_for(silence);
    const double idle_cpu = cpu.percent();
    const std::size_t asked = calls[support::call::poll];
    const std::size_t wasted = calls.wasted(support::call::poll);

    // Then the clients take turns to send one byte.
    support::timings reaction;
    for (std::size_t turn = 0; turn < 400; ++turn) {
        clients[turn % connections].send("!");
        const auto sent = steady_clock::now();
        context.run();
        reaction.add_time_since(sent);
        context.restart();
    }

    support::println("{:13} {:9} {:9.0f}% {:14} {:9} {:11.1f} us", connections,
                     support::thread_count(), idle_cpu, asked, wasted,
                     reaction.median_microseconds());
}

int main() try {
    support::println(
        "Every connection is silent for {} ms. Then they send a byte, one at a time.\n",
        silence.count());
    support::println("  connections   threads   idle CPU   system calls    wasted   byte read in");
    for (const std::size_t connections : {1, 10, 100, 400}) {
        measure(connections);
    }
    support::read_next("02-busy-polling");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}

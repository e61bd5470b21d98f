// What does one echo cost, in system calls and in processor time, as more clients speak at once?

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#if defined(__linux__)
#include <support/linux/resources.hpp>
#include <support/linux/system_calls.hpp>
#endif

#include <array>
#include <chrono>
#include <cstddef>
#include <string_view>
#include <vector>

using aio::ip::tcp;
using namespace std::chrono_literals;

namespace {

// The clients have no thread. They move in lock-step with the server, so that the counts do not
// depend on who wins a race.
class experiment {
public:
    explicit experiment(std::size_t client_count) {
        tcp::acceptor acceptor(context_, support::loopback());
        while (clients_.size() < client_count) {
            clients_.emplace_back(acceptor.local_endpoint());
            aio::co_spawn(context_, echo(acceptor.accept()), [](const std::exception_ptr& failure) {
                std::rethrow_exception(failure);
            });
        }
        play_round(); // The first round pays for setting up, so it is not measured.
    }

    // Returns the number of echoes.
    std::size_t play_for(std::chrono::milliseconds time) {
        std::size_t echoes = 0;
        const auto end = std::chrono::steady_clock::now() + time;
        while (std::chrono::steady_clock::now() < end) {
            play_round();
            echoes += clients_.size();
        }
        return echoes;
    }

private:
    void play_round() {
        constexpr std::string_view message = "hello";
        for (support::peer& client : clients_) {
            client.send(message);
        }
        unanswered_ = clients_.size();
        context_.restart();
        context_.run();
        for (support::peer& client : clients_) {
            client.receive(message.size());
        }
    }

    aio::awaitable<void> echo(tcp::socket socket) {
        std::array<char, 4096> data{};
        while (true) {
            const std::size_t count = co_await socket.async_read_some(aio::buffer(data));
            co_await aio::async_write(socket, aio::buffer(data, count));
            if (--unanswered_ == 0) {
                context_.stop();
            }
        }
    }

    aio::io_context context_;
    std::vector<support::peer> clients_;
    std::size_t unanswered_ = 0;
};

void print_row(std::size_t client_count) {
    experiment server(client_count);
#if defined(__linux__)
    const support::call_counter calls;
    const auto cpu_before = support::thread_cpu_time();
    const std::size_t echoes = server.play_for(500ms);
    const std::chrono::duration<double, std::micro> cpu = support::thread_cpu_time() - cpu_before;

    const auto each = [&](auto total) {
        return static_cast<double>(total) / static_cast<double>(echoes);
    };
    support::println("{:>7}{:>10}{:>18.2f}{:>15.1f} us", client_count, echoes, each(calls.total()),
                     each(cpu.count()));
#else
    support::println("{:>7}{:>10}    measured on Linux only", client_count, server.play_for(500ms));
#endif
}

} // namespace

int main() try {
    support::println("Backend: {}", support::backend_name);
    support::println("System calls are the server's. Processor time includes the clients'.\n");
    support::println("{:>7}{:>10}{:>18}{:>18}", "Clients", "echoes", "calls for each",
                     "CPU for each");
    for (const std::size_t client_count : {1U, 10U, 100U}) {
        print_row(client_count);
    }
    support::println("\nCompare make run CH=14 with make run CH=14 BACKEND=epoll");
    support::read_next("14-io-uring");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
